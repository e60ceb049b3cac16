from django.urls import path

from combat.urls.battles import BATTLE
from combat.views.battles import battle

urlpatterns = [path(f"{BATTLE}schedule/", battle, name="schedule")]
