from datetime import timedelta

import pytest

from combat.dossiers import dossiers_of
from combat.models import Battle, Party
from tests.combat.fronts import three_battles
from tests.war import SUNDAY_NIGHT
from umpire.desk.queue import queue_of
from wargame.rulebook.state.battle import Result


def queue(war):
    items = queue_of(dossiers_of(war.seat("webmaster"), war.stage))
    return [(item.dossier.row.place, item.matter) for item in items]


@pytest.fixture
def war(db, travel):
    return three_battles(travel, cap=None)


def agree_on(place, when):
    Battle.objects.filter(place=place).update(agreed_at=when)


def test_missing_missions_head_the_queue_with_the_soonest_battle_first(war):
    agree_on("D6", SUNDAY_NIGHT - timedelta(days=2))
    war.report("co", "red")
    war.report("enemy", "blue")
    assert queue(war) == [("D6", "No mission"), ("D2", "No mission"), ("D4", "Reports differ")]
    assert war.text("webmaster", "umpire:desk").count('class="tag warning">No mission') == 2


def test_disputes_come_before_contested_claims_and_those_before_lone_reports(war):
    for place in ("D2", "D4", "D6"):
        war.give_a_mission(place)
    assert queue(war) == []
    war.report("co", "red", place="D2")
    Party.objects.filter(battle__place="D4", side="red").update(claim="They never came")
    Party.objects.filter(battle__place="D4", side="blue").update(denial="We did")
    war.report("ally", "red", place="D6")
    war.report("enemy-ally", None, place="D6")
    assert queue(war) == [
        ("D6", "Reports differ"),
        ("D4", "Claim contested"),
        ("D2", "Lone report"),
    ]
    war.rule(Result(None), place="D6")
    assert [place for place, _ in queue(war)] == ["D4", "D2"]


def test_a_report_is_missing_once_the_battle_should_be_over_or_on_the_last_day(war):
    for place in ("D2", "D4", "D6"):
        war.give_a_mission(place)
    agree_on("D4", SUNDAY_NIGHT - timedelta(days=3))
    war.travel(SUNDAY_NIGHT - timedelta(days=3, minutes=-91))
    assert queue(war) == [("D4", "Report missing")]
    war.report("co", "red")
    assert "Nothing from West" in war.text("webmaster", "umpire:desk")
    war.travel(SUNDAY_NIGHT - timedelta(hours=23))
    assert [matter for _, matter in queue(war)] == ["Report missing"] * 3


def test_a_battle_that_is_not_played_needs_nothing(db, travel):
    assert queue(three_battles(travel, cap=0)) == []
