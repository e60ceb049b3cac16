from django.urls import path

from umpire.home import catching_up_views
from umpire.setup import views

patterns = [
    path("campaigns/new/", views.new_campaign, name="new-campaign"),
    path("c/<slug:slug>/begin/", views.begin, name="begin"),
    path("c/<slug:slug>/catch-up/", catching_up_views.catch_up, name="catch-up"),
]
