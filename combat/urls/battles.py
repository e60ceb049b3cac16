from django.urls import path

from combat.views import battles, reports

BATTLE = "battles/<int:stage_id>/<slug:place>/"

urlpatterns = [
    path("battles/", battles.battles, name="battles"),
    path(BATTLE, battles.battle, name="battle"),
    path(f"{BATTLE}pick/", battles.pick, name="pick"),
    path(f"{BATTLE}waive/", battles.waive, name="waive"),
    path(f"{BATTLE}leader/", battles.leader, name="leader"),
    path(f"{BATTLE}volunteer/", battles.volunteer, name="volunteer"),
    path(f"{BATTLE}report/", reports.report, name="report"),
    path(f"{BATTLE}accept/", reports.accept, name="accept"),
    path(f"{BATTLE}withdraw/", reports.withdraw, name="withdraw"),
    path(f"{BATTLE}unplayed/", reports.unplayed, name="unplayed"),
    path(f"{BATTLE}screenshots/<slug:digest>/", reports.screenshot, name="screenshot"),
]
