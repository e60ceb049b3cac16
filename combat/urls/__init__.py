from combat.urls import battles, missions, schedules

app_name = "combat"
urlpatterns = [*battles.urlpatterns, *missions.urlpatterns, *schedules.urlpatterns]
