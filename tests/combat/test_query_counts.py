"""A battle's pages make as many queries in a busy week as in a quiet one."""

from datetime import time

from django.db import connection
from django.test.utils import CaptureQueriesContext

from combat.scheduling import seating
from tests.combat.fronts import THREE_FRONTS, settle, three_battles
from tests.war import War

VIEWS = ("battle", "briefing", "schedule", "mission", "report")


def counts(war, places):
    settle(war, slot_day=5, slot_time=time(13))
    for place in places:
        war.give_a_mission(place)
        seating.take(war.dossier("player", place), "Reserve")
    urls = [war.url("combat:battles"), *(war.battle_url(f"combat:{view}") for view in VIEWS)]
    client, found = war.client("co"), []
    for url in urls:
        with CaptureQueriesContext(connection) as made:
            assert client.get(url).status_code == 200
        found.append(len(made))
    return found


def test_three_battles_take_as_many_queries_as_one(db, travel):
    quiet = War(travel, THREE_FRONTS)
    quiet.to_battle()
    one = counts(quiet, ["D4"])
    quiet.campaign.posts.update(ended_at=quiet.stage.opened_at)
    assert counts(three_battles(travel, cap=None), ["D4", "D6", "D2"]) == one
