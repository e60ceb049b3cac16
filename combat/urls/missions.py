from django.urls import path

from combat.urls.battles import BATTLE
from combat.views.battles import battle

urlpatterns = [
    path(f"{BATTLE}briefing/", battle, name="briefing"),
    path(f"{BATTLE}mission/", battle, name="mission"),
    path(f"{BATTLE}mission/file/", battle, name="mission-file"),
    path("missions/", battle, name="library"),
]
