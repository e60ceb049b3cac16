from django.urls import include, path, re_path

from campaign.views import colors
from fulda.healthz import healthz

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("", include("umpire.urls")),
    path("accounts/", include("accounts.urls")),
    path("", include("notices.urls")),
    path("", include("recruiting.urls")),
    path("", include("api.urls")),
    path("scenarios/", include("scenarios.urls")),
    re_path(rf"^colors/{colors.COLORS}\.css$", colors.stylesheet, name="side-colors"),
    path("diary/", include("combat.urls.diary")),
    path("c/<slug:slug>/", include("orders.urls")),
    path("c/<slug:slug>/", include("combat.urls")),
    path("c/<slug:slug>/", include("campaign.urls")),
]

handler400 = "fulda.errors.bad_request"
handler500 = "fulda.errors.server_error"
