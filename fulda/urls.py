from django.urls import include, path

urlpatterns = [
    path("", include("umpire.urls")),
    path("accounts/", include("accounts.urls")),
    path("", include("notices.urls")),
    path("", include("recruiting.urls")),
    path("", include("api.urls")),
    path("scenarios/", include("scenarios.urls")),
    path("diary/", include("combat.urls.diary")),
    path("c/<slug:slug>/", include("orders.urls")),
    path("c/<slug:slug>/", include("combat.urls")),
    path("c/<slug:slug>/", include("campaign.urls")),
]
