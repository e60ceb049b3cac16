from django.urls import path

from combat.urls.battles import BATTLE
from combat.views.schedules import schedule

urlpatterns = [path(f"{BATTLE}schedule/", schedule, name="schedule")]
