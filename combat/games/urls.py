from django.urls import path

from combat.battles.urls import BATTLE
from combat.games import views

urlpatterns = [
    path(f"{BATTLE}game/", views.choose, name="choose-game"),
    path(f"{BATTLE}mission/generate/", views.generate, name="generate-mission"),
]
