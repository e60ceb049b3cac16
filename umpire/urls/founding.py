from django.urls import path

from umpire.views import catching_up, founding

patterns = [
    path("campaigns/new/", founding.new_campaign, name="new-campaign"),
    path("c/<slug:slug>/begin/", founding.begin, name="begin"),
    path("c/<slug:slug>/catch-up/", catching_up.catch_up, name="catch-up"),
]
