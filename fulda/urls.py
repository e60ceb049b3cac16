from django.urls import include, path, re_path

from campaign import urls as campaign_urls
from campaign.maps import colors
from fulda.web.healthz import healthz
from orders.command_map.views import campaign_map

CAMPAIGN = [path("", campaign_map, name="map"), *campaign_urls.urlpatterns]

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("", include("umpire.urls")),
    path("accounts/", include("accounts.urls")),
    path("", include("notices.urls")),
    path("", include("recruiting.urls")),
    path("", include("personnel.urls")),
    path("", include("api.urls")),
    path("scenarios/", include("scenarios.urls")),
    re_path(rf"^colors/{colors.COLORS}\.css$", colors.stylesheet, name="side-colors"),
    path("diary/", include("combat.diary.urls")),
    path("c/<slug:slug>/", include("orders.urls")),
    path("c/<slug:slug>/", include("combat.urls")),
    path("c/<slug:slug>/", include((CAMPAIGN, campaign_urls.app_name))),
]

handler400 = "fulda.web.errors.bad_request"
handler500 = "fulda.web.errors.server_error"
