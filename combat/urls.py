from combat.battles import urls as battles
from combat.games import urls as games
from combat.losses import urls as losses
from combat.missions import urls as missions
from combat.scheduling import urls as schedules

app_name = "combat"
urlpatterns = [
    *battles.urlpatterns,
    *games.urlpatterns,
    *losses.urlpatterns,
    *missions.urlpatterns,
    *schedules.urlpatterns,
]
