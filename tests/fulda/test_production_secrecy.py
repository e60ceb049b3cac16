"""What Red builds and researches out of sight changes no byte that anyone else can get."""

# ruff: noqa: F811

import pytest
from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction

from orders.computer import plans
from tests.fulda.test_fog import pages
from tests.fulda.test_national_secrecy import listen, notices
from tests.fulda.test_secrecy import TOKEN
from tests.notices.conftest import discord, smtp  # noqa: F401
from tests.orders.national.arsenal import buy, industrial_war
from tests.orders.national.cabinet import submit
from tests.orders.sandboxes import Sandbox
from tests.war import MONDAY
from umpire.clock import stages
from wargame.rulebook.options.theater.research.records import Discoveries
from wargame.rulebook.sides import Side

pytestmark = pytest.mark.usefixtures("db", "quick_pictures")
SEEN = ("Tank Corps", "guards", "F2")
"""Blue sees as far as column F, so this one is sighted in both worlds."""
PRODUCTION = {"cities": ["F2", "I2", "I6", "B4"], "every": 9}
RESEARCH = {"every": 1, "chances": [{"points": 1, "percent": 100}]}


def world(travel, smtp, discord, hidden, options, **more):
    travel(MONDAY)
    with transaction.atomic():
        for statement in connection.ops.sequence_reset_sql(no_style(), apps.get_models()):
            connection.cursor().execute(statement)
        war = industrial_war(travel, production=PRODUCTION, research=RESEARCH, **options)
        listen(war, smtp, discord)
        buy(war, *hidden, SEEN, **more)
        submit(war)
        war.pass_deadline()
        war.pass_deadline()
        war.draft("armor", a1="move-E")
        seen = {(who, u): a for who in ("enemy", "webmaster") for u, a in pages(war, who).items()}
        urls = [war.url("campaign:search", war.stage.pk) + f"?q={q}" for q in ("corps", "wing")]
        urls += [war.url("campaign:formation", id) for id in ("gov-red", "guards")]
        urls += [war.url("orders:sheet", war.stage.pk, id) for id in ("gov-blue", "armor")]
        urls += [war.url("umpire:spreadsheet", "ledger", "csv"), war.url("campaign:turn", 1)]
        seen |= {url: TOKEN.sub(b"", war.client("enemy-head").get(url).content) for url in urls}
        seen["download"] = Sandbox(war, "enemy").download().content
        seen["sandbox"] = TOKEN.sub(b"", Sandbox(war, "enemy").send(go="outcome").text.encode())
        seen["computer"] = plans.known_to(Side.BLUE, war.campaign, war.stage)
        seen |= notices(smtp, discord)
        assert b"Tank Corps" in seen[urls[0]]
        levels = war.position.state(Discoveries).levels
        assert bool(levels) == bool(more), "the research should have found something"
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
    travel, smtp, discord, monkeypatch, options, hidden, placed
):
    monkeypatch.setattr(stages, "new_seed", lambda: "the same dice")
    quiet, few = world(travel, smtp, discord, [], options)
    more = {"production_bombers": 1, "research_points_7": 10}
    busy, many = world(travel, smtp, discord, hidden, options, **more)
    assert many == few + placed
    assert [key for key in quiet if quiet[key] != busy[key]] == []
