"""What Red builds and researches out of sight changes no byte that anyone else can get."""

import pytest
from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction

from tests.fulda.test_fog import pages
from tests.fulda.test_secrecy import TOKEN
from tests.orders.national.arsenal import buy, industrial_war
from tests.orders.national.cabinet import submit
from tests.orders.sandboxes import Sandbox
from tests.war import MONDAY
from umpire.clock import stages

pytestmark = pytest.mark.usefixtures("db", "quick_pictures")
SEEN = ("Tank Corps", "guards", "F2")
"""Blue sees as far as column F, so this one is sighted in both worlds."""
PRODUCTION = {"cities": ["F2", "I2", "I6", "B4"], "every": 9}
RESEARCH = {"every": 1, "chances": [{"points": 1, "percent": 100}]}


def world(travel, hidden, options, **more):
    travel(MONDAY)
    with transaction.atomic():
        for statement in connection.ops.sequence_reset_sql(no_style(), apps.get_models()):
            connection.cursor().execute(statement)
        war = industrial_war(travel, production=PRODUCTION, research=RESEARCH, **options)
        buy(war, *hidden, SEEN, **more)
        submit(war)
        war.pass_deadline()
        war.pass_deadline()
        war.draft("armor", a1="move-E")
        seen = {(who, u): a for who in ("enemy", "webmaster") for u, a in pages(war, who).items()}
        urls = [war.url("campaign:search", war.stage.pk) + f"?q={q}" for q in ("corps", "wing")]
        urls += [war.url("campaign:formation", id) for id in ("gov-red", "guards")]
        urls += [war.url("orders:sheet", war.stage.pk, id) for id in ("gov-blue", "armor")]
        seen |= {url: TOKEN.sub(b"", war.client("enemy-head").get(url).content) for url in urls}
        seen["download"] = Sandbox(war, "enemy").download().content
        seen["sandbox"] = TOKEN.sub(b"", Sandbox(war, "enemy").send(go="outcome").text.encode())
        assert b"Tank Corps" in seen[urls[0]]
        enrolled = len(war.campaign.scenario.insignia)
        transaction.set_rollback(True)
    return seen, enrolled


@pytest.mark.parametrize(
    ("options", "hidden", "placed"),
    [
        ({"fog": {}}, [("Tank Corps", "tanks", "I6"), ("Wing", "guards", "I2")], 2),
        ({}, [("Rifle Corps", "guards", "I2")], 0),
    ],
)
def test_units_in_production_or_out_of_sight_and_research_reach_no_one_else(
    travel, monkeypatch, options, hidden, placed
):
    monkeypatch.setattr(stages, "new_seed", lambda: "the same dice")
    quiet, few = world(travel, [], options)
    busy, many = world(travel, hidden, options, production_bombers=1, research_points_7=10)
    assert many == few + placed
    assert [key for key in quiet if quiet[key] != busy[key]] == []
