from django.urls import path

from combat.battles.urls import BATTLE
from combat.scheduling.views import schedule

urlpatterns = [path(f"{BATTLE}schedule/", schedule, name="schedule")]
