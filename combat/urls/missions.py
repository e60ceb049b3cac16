from django.urls import path

from combat.urls.battles import BATTLE
from combat.views import briefings, library, missions, set_ups

urlpatterns = [
    path(f"{BATTLE}briefing/", briefings.briefing, name="briefing"),
    path(f"{BATTLE}forces/", briefings.forces, name="forces"),
    path(f"{BATTLE}mission/", missions.mission, name="mission"),
    path(f"{BATTLE}mission/file/", missions.mission_file, name="mission-file"),
    path(f"{BATTLE}mission/set-up/", set_ups.send, name="set-up"),
    path(f"{BATTLE}mission/set-up/file/", set_ups.file, name="set-up-file"),
    path(f"{BATTLE}mission/builder/", missions.builder, name="builder"),
    path(f"{BATTLE}mission/use/<int:number>/", missions.use, name="use-mission"),
    path("missions/", library.shelves, name="library"),
    path("missions/new/", library.entry, name="library-add"),
    path("missions/<int:number>/", library.entry, name="library-edit"),
    path("missions/<int:number>/remove/", library.remove, name="library-remove"),
    path("missions/<int:number>/file/", library.file, name="library-file"),
]
