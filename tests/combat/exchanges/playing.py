"""Short ways to play a battle by turn file. `co` attacks D4 for Red, and `enemy` defends it."""

from datetime import timedelta
from html import unescape

from django.core.files.uploadedfile import SimpleUploadedFile

from campaign import clock
from campaign.models import ConductMark
from combat.exchanges import moving
from combat.uploads import Sent
from tests.war import SCENARIO, War


def by_file(travel, *others, mission=True, **settings):
    """Moves close 108 hours after it opens, and each has 20 hours unless the settings say."""
    numbers = {"game_turns": 2, "move_hours": 20} | settings
    options = {"correspondence": numbers} | {name: {} for name in others}
    war = War(travel, SCENARIO | {"rules": {"options": options}}, public=True)
    war.to_battle()
    if mission:
        war.give_a_mission()
    return war


def wait(war, hours):
    war.travel(clock.now() + timedelta(hours=hours))


def exchange(war):
    return war.dossier().exchange


def move(war, after=0):
    """The side to move does so, after so many hours."""
    wait(war, after)
    now = exchange(war)
    who, content = "co" if now.to_move == "red" else "enemy", f"file {len(now.files)}".encode()
    moving.send(war.dossier(who), Sent(f"{now.move}.bte", content), now.move, arrived=clock.now())


def press(war, who, action, **data):
    """The page that answers a button, or None if it is forbidden."""
    response = war.client(who).post(_url(war), {"do": action, **data}, follow=True)
    assert response.status_code in (200, 403, 409)
    return None if response.status_code == 403 else unescape(response.text)


def upload(war, who, number, content, name="tata.bte", action="send", **data):
    return press(war, who, action, move=number, turn_file=SimpleUploadedFile(name, content), **data)


def download(war, who, number):
    return war.client(who).get(war.battle_url("combat:turn-file", number))


def look(war, who):
    return unescape(war.client(who).get(_url(war)).text)


def marks():
    bad = ConductMark.objects.filter(kind__in=("no_show", "missed_report"))
    return sorted(bad.values_list("user__username", "kind"))


def _url(war):
    return war.battle_url("combat:moves")
