from combat.battles import urls as battles
from combat.exchanges import urls as exchanges
from combat.games import urls as games
from combat.losses import urls as losses
from combat.missions import urls as missions
from combat.scheduling import urls as schedules

app_name = "combat"
urlpatterns = [
    *battles.urlpatterns,
    *exchanges.urlpatterns,
    *games.urlpatterns,
    *losses.urlpatterns,
    *missions.urlpatterns,
    *schedules.urlpatterns,
]
