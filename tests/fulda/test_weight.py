"""Queries, which must not grow with the campaign."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.war import War, one_co_each
from wargame.formats.library import shipped_file


def queries(client, url):
    with CaptureQueriesContext(connection) as made:
        assert client.get(url).status_code == 200
    return len(made)


def counts(war, who, key):
    client = war.client(who)
    pages = {
        "home": "/",
        "map": war.url("campaign:map"),
        "sheet": war.url("orders:sheet", war.stage.pk, key),
        "plans": war.url("orders:plans", war.stage.pk),
        "battles": war.url("combat:battles"),
        "roster": war.url("campaign:roster"),
        "log": war.url("campaign:log"),
    }
    return {name: queries(client, url) for name, url in pages.items()}


@pytest.fixture
def fulda_gap(db, travel):
    scenario = shipped_file("fulda-gap")
    return War(travel, scenario, cast=one_co_each(scenario))


def test_a_page_makes_as_many_queries_for_a_long_large_war_as_for_a_small_new_one(war, fulda_gap):
    small = counts(war, "co", "guards")
    fulda_gap.play_at_random(3)
    assert counts(fulda_gap, "co-8ga", "8ga") == small
    assert max(small.values()) <= 12


def test_the_home_page_makes_as_many_queries_for_two_battles_as_for_one(war):
    war.to_battle()
    one = queries(war.client("co"), "/")
    war.pass_deadline()
    war.submit("guards", g2="move-W")
    war.submit("tanks", t1="move-SW")
    war.pass_deadline()
    assert war.stage.battles.count() > 1
    assert queries(war.client("co"), "/") == one <= 12
