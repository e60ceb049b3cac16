from django.urls import path

from combat.battles.urls import BATTLE
from combat.exchanges import views

urlpatterns = [
    path(f"{BATTLE}moves/", views.moves, name="moves"),
    path(f"{BATTLE}moves/files/<int:number>/", views.turn_file, name="turn-file"),
]
