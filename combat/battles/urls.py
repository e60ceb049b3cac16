from django.urls import path

from combat.battles import views
from combat.reports import views as reports
from combat.rolls import views as rolls

BATTLE = "battles/<int:stage_id>/<str:place>/"

urlpatterns = [
    path("battles/", views.battles, name="battles"),
    path(BATTLE, views.battle, name="battle"),
    path(f"{BATTLE}pick/", views.pick, name="pick"),
    path(f"{BATTLE}waive/", views.waive, name="waive"),
    path(f"{BATTLE}players/", views.player_count, name="players"),
    path(f"{BATTLE}leader/", views.leader, name="leader"),
    path(f"{BATTLE}volunteer/", views.volunteer, name="volunteer"),
    path(f"{BATTLE}report/", reports.report, name="report"),
    path(f"{BATTLE}accept/", reports.accept, name="accept"),
    path(f"{BATTLE}withdraw/", reports.withdraw, name="withdraw"),
    path(f"{BATTLE}unplayed/", reports.unplayed, name="unplayed"),
    path(f"{BATTLE}roll/", rolls.correct, name="roll"),
    path(f"{BATTLE}screenshots/<slug:digest>/", reports.screenshot, name="screenshot"),
]
