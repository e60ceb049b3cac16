from django.urls import path

from umpire.views import founding

patterns = [path("campaigns/new/", founding.new_campaign, name="new-campaign")]
