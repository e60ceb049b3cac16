"""The pages that go through a campaign's whole history."""

import json
import re
from collections import Counter

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign import cache
from campaign.history import summaries
from campaign.history.chronicle import chronicle_of
from campaign.history.strength import strength_of
from campaign.history.timeline import turns_of
from campaign.storage import situations
from combat.battles import views
from tests.fulda.test_fog import lifted
from tests.umpire.correcting import edit
from tests.war import SCENARIO, T80, War
from wargame.rulebook.state.edits import SetStores

LONG = SCENARIO | {"victory": SCENARIO["victory"] | {"last_turn": 9}}
PAGES = [
    ("campaign:overview",),
    ("campaign:formation", "guards"),
    ("combat:battles",),
    ("umpire:catch-up",),
    ("umpire:spreadsheet", "losses", "csv"),
    ("umpire:spreadsheet", "ledger", "csv"),
]


def pages(war):
    return [*(war.url(*page) for page in PAGES), war.url("campaign:turn", war.stage.turn - 1)]


@pytest.fixture
def readings(monkeypatch):
    """How often each record is read for the annals."""
    counted = Counter()

    def read(record):
        counted[record] += 1
        return json.loads(record)

    monkeypatch.setattr(summaries, "parse_record", read)
    return counted


@pytest.mark.parametrize("options", [{}, {"fog": {}}], ids=str)
def test_each_reader_is_told_what_they_may_know_of_each_situation_and_no_more(db, travel, options):
    war = War(travel, LONG | {"rules": {"options": options}})
    umpire = lifted(war) if options else "webmaster"
    war.to_battle()
    edit(war, SetStores("guards", 2, 100), who=umpire)
    war.pass_deadline()
    edit(war, SetStores("armor", 1, 200), who=umpire)
    war.submit("guards", g2="move-W")
    war.pass_deadline()
    told, rules = set(), war.campaign.scenario.rules
    for who in ("co", "enemy", "webmaster"):
        seat, (first, second) = war.seat(who), turns_of(war.campaign)
        moves, end, later = (
            situations.as_opened(seat, each)
            for each in (first.battles, first.after, second.battles)
        )
        in_battle, before_orders = (
            situations.events_of_edit(seat, situations.edits_in(each)[0])
            for each in (first.battles, second.orders)
        )
        one, two = chronicle_of(seat)
        assert one.events == moves.events + in_battle + end.events
        assert (one.battles, one.results) == (moves.moved.battles, end.events)
        assert one.end.strengths["armor"] == strength_of(rules, end.position.units_of("armor"))
        assert (two.events, two.end) == (before_orders + later.events, None)
        told.add(repr(one.events))
    assert len(told) == (3 if options else 1)


def test_a_finished_turns_totals_are_those_of_its_position_with_reinforcements_to_come(db, travel):
    late = LONG["units"][1] | {"id": "late", "hex": "I1", "arrives": 3}
    war = War(travel, LONG | {"units": [*LONG["units"], late]})
    war.to_battle()
    war.report("co", "red", red={T80: 5})
    war.pass_deadline()
    war.play_at_random(2)
    seat = war.seat("co")
    for chapter in chronicle_of(seat)[:3]:
        position = situations.as_opened(seat, chapter.turn.after).position
        assert chapter.end == summaries.muster_of(war.campaign.scenario, position)


def test_a_page_reads_each_record_once_even_if_none_can_be_kept(db, travel, readings, monkeypatch):
    war = War(travel, LONG)
    war.play_at_random(3)
    cache.store.clear()
    monkeypatch.setattr(cache.store, "getsizeof", lambda _: cache.ROOM)
    for url in pages(war):
        readings.clear()
        assert war.client("co").get(url).status_code == 200
        assert list(readings.values()) == [1] * 6, url


def test_what_one_page_has_read_serves_every_other_and_both_sides(db, travel, readings):
    war = War(travel, LONG | {"rules": {"options": {"fog": {}}}})
    war.play_at_random(2)
    cache.store.clear()
    for who in ("co", "enemy"):
        assert {war.client(who).get(url).status_code for url in pages(war)} == {200}
    assert list(readings.values()) == [1] * 4


def test_these_pages_make_as_many_queries_late_as_early(db, travel):
    def count(url):
        cache.store.clear()
        with CaptureQueriesContext(connection) as made:
            assert client.get(url).status_code == 200
        return len(made)

    war = War(travel, LONG)
    for _ in range(2 * 3):
        war.pass_deadline()
    client = war.client("co")
    early = list(map(count, pages(war)))
    for _ in range(2 * 3):
        war.pass_deadline()
    assert list(map(count, pages(war))) == early


def test_past_battles_are_listed_some_turns_to_a_page_the_latest_first(db, travel, monkeypatch):
    monkeypatch.setattr(views, "TURNS_A_PAGE", 1)
    war = War(travel, LONG)
    war.to_battle()
    war.report("co", "blue")
    war.pass_deadline()
    war.to_battle()
    war.pass_deadline()
    first, second = (war.client("co").get(war.url("combat:battles"), {"page": n}) for n in (1, 2))
    assert [re.findall("<h2>Turn (.)", each.text) for each in (first, second)] == [["2"], ["1"]]
    assert 'href="?page=2">Earlier turns' in first.text
    assert 'href="?page=1">Later turns' in second.text
