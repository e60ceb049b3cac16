from django.urls import path

from combat import views

app_name = "combat"
urlpatterns = [
    path("battles/", views.battles, name="battles"),
    path("battles/<int:stage_id>/<slug:place>/", views.battle, name="battle"),
    path("battles/<int:stage_id>/<slug:place>/report/", views.report, name="report"),
    path("battles/<int:stage_id>/<slug:place>/leader/", views.leader, name="leader"),
]
