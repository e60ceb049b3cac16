from combat.battles import urls as battles
from combat.missions import urls as missions
from combat.scheduling import urls as schedules

app_name = "combat"
urlpatterns = [*battles.urlpatterns, *missions.urlpatterns, *schedules.urlpatterns]
