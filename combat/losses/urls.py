from django.urls import path

from combat.battles.urls import BATTLE
from combat.losses import views

urlpatterns = [
    path(f"{BATTLE}logs/<slug:digest>/", views.meanings, name="log"),
    path(f"{BATTLE}logs/<slug:digest>/file/", views.log_file, name="log-file"),
    path(f"{BATTLE}replays/<slug:digest>/", views.replay, name="replay"),
]
