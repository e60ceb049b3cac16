from umpire.corrections import urls as revisions
from umpire.desk import discord_urls
from umpire.desk import urls as desk
from umpire.exports import urls as archives
from umpire.setup import urls as founding
from umpire.solo import urls as solo

app_name = "umpire"
urlpatterns = [
    *founding.patterns,
    *solo.patterns,
    *desk.patterns,
    *revisions.patterns,
    *archives.patterns,
    *discord_urls.patterns,
]
