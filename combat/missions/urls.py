from django.urls import path

from combat.battles.urls import BATTLE
from combat.missions import briefing_views, library_views, set_up_views, views

urlpatterns = [
    path(f"{BATTLE}briefing/", briefing_views.briefing, name="briefing"),
    path(f"{BATTLE}briefing/sheet.zip", briefing_views.sheet_files, name="sheet-files"),
    path(f"{BATTLE}forces/", briefing_views.forces, name="forces"),
    path(f"{BATTLE}mission/", views.mission, name="mission"),
    path(f"{BATTLE}mission/file/", views.mission_file, name="mission-file"),
    path(f"{BATTLE}mission/set-up/", set_up_views.send, name="set-up"),
    path(f"{BATTLE}mission/set-up/file/", set_up_views.file, name="set-up-file"),
    path(f"{BATTLE}mission/builder/", views.builder, name="builder"),
    path(f"{BATTLE}mission/use/<int:number>/", views.use, name="use-mission"),
    path("missions/", library_views.shelves, name="library"),
    path("missions/new/", library_views.entry, name="library-add"),
    path("missions/<int:number>/", library_views.entry, name="library-edit"),
    path("missions/<int:number>/remove/", library_views.remove, name="library-remove"),
    path("missions/<int:number>/file/", library_views.file, name="library-file"),
]
