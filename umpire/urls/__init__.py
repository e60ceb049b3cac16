from umpire.urls import archives, desk, discord, founding, revisions

app_name = "umpire"
urlpatterns = [
    *founding.patterns,
    *desk.patterns,
    *revisions.patterns,
    *archives.patterns,
    *discord.patterns,
]
