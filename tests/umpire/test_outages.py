"""The site is down across a deadline."""

from datetime import timedelta

import pytest

from campaign.models import StageKind
from tests.umpire.desk import inbox, log, use
from tests.war import CO_OF, SUNDAY_NIGHT, TUESDAY_NIGHT
from umpire import outages, resolution
from umpire.models import Outage

MINUTE, HOUR = timedelta(minutes=1), timedelta(hours=1)


def down(war, since, until):
    """The site ran until one time, and came back at the other."""
    war.run_until(since)
    war.travel(until)
    outages.beat()
    resolution.resolve_if_due(war.pk)


@pytest.mark.parametrize("length", [8 * HOUR, timedelta(weeks=3)], ids=["a night", "three weeks"])
def test_an_outage_across_a_deadline_gives_one_extension_and_skips_no_turn(war, length):
    back = TUESDAY_NIGHT + length
    down(war, TUESDAY_NIGHT - 2 * HOUR, back)
    assert (war.stage.kind, war.stage.turn) == (StageKind.ORDERS, 1)
    assert war.stage.deadline == back + 12 * HOUR
    for who in ("co", "player", "enemy", "webmaster"):
        assert sum("The site was down" in text for text in inbox(war, who)) == 1
    assert "so the deadline moves to" in log(war)[0]

    war.submit("guards", g1="move-W")
    war.run_until(back + 12 * HOUR + MINUTE)
    assert (war.stage.kind, war.stage.turn) == (StageKind.BATTLES, 1)
    assert war.stage.deadline >= war.stage.opened_at + 24 * HOUR
    assert (war.stage.deadline - SUNDAY_NIGHT) % timedelta(weeks=1) == timedelta()


def test_the_deadline_moves_only_once(war):
    down(war, TUESDAY_NIGHT - HOUR, TUESDAY_NIGHT + HOUR)
    down(war, TUESDAY_NIGHT + 12 * HOUR, TUESDAY_NIGHT + 14 * HOUR)
    assert war.stage.kind == StageKind.BATTLES


def test_a_deadline_that_a_webmaster_has_set_since_can_move_too(war):
    down(war, TUESDAY_NIGHT - HOUR, TUESDAY_NIGHT + HOUR)
    use(war, "skip")
    deadline = war.stage.deadline
    down(war, deadline - HOUR, deadline + HOUR)
    assert (war.stage.kind, war.stage.deadline) == (StageKind.ORDERS, deadline + 13 * HOUR)


@pytest.mark.parametrize(("silence", "moves"), [(10 * MINUTE, False), (11 * MINUTE, True)])
def test_only_more_than_ten_minutes_is_an_outage(war, silence, moves):
    down(war, TUESDAY_NIGHT - 5 * MINUTE, TUESDAY_NIGHT - 5 * MINUTE + silence)
    assert war.stage.kind == (StageKind.ORDERS if moves else StageKind.BATTLES)


def test_nothing_moves_if_everyone_had_submitted(war):
    for key in CO_OF:
        war.submit(key)
    down(war, TUESDAY_NIGHT - HOUR, TUESDAY_NIGHT + HOUR)
    assert war.stage.kind == StageKind.BATTLES


def test_an_outage_that_ended_before_the_deadline_moves_nothing(war):
    down(war, TUESDAY_NIGHT - 5 * HOUR, TUESDAY_NIGHT - HOUR)
    war.run_until(TUESDAY_NIGHT + MINUTE)
    assert war.stage.kind == StageKind.BATTLES


def test_a_stage_that_was_down_for_nearly_all_of_its_time_is_given_the_twelve_hours(war):
    down(war, war.stage.opened_at + MINUTE, TUESDAY_NIGHT - 5 * MINUTE)
    war.run_until(TUESDAY_NIGHT + MINUTE)
    assert war.stage.deadline == TUESDAY_NIGHT - 5 * MINUTE + 12 * HOUR


def test_a_site_that_comes_up_and_falls_again_still_owes_the_time(war, travel):
    war.run_until(TUESDAY_NIGHT - HOUR)
    travel(TUESDAY_NIGHT + HOUR)
    outages.beat()
    travel(TUESDAY_NIGHT + 30 * HOUR)
    outages.beat()
    resolution.resolve_if_due(war.pk)
    assert war.stage.deadline == TUESDAY_NIGHT + 42 * HOUR


def test_reports_get_the_same_time(war):
    war.to_battle()
    war.report("co", "red")
    down(war, SUNDAY_NIGHT - HOUR, SUNDAY_NIGHT + HOUR)
    war.report("enemy", "red")
    assert war.stage.deadline == SUNDAY_NIGHT + 13 * HOUR


def test_a_stage_that_opens_late_gets_a_day_and_the_next_is_back_in_rhythm(war):
    war.to_battle()
    down(war, SUNDAY_NIGHT - HOUR, SUNDAY_NIGHT + 30 * HOUR)
    war.run_until(SUNDAY_NIGHT + 42 * HOUR + MINUTE)
    assert war.stage.deadline == TUESDAY_NIGHT + timedelta(days=8)
    war.pass_deadline()
    assert war.stage.deadline == SUNDAY_NIGHT + timedelta(days=7)


def test_the_desk_says_whether_the_clock_runs(war, travel):
    assert "It has never run" in war.text("webmaster", "umpire:desk")
    down(war, TUESDAY_NIGHT - 5 * HOUR, TUESDAY_NIGHT - 4 * HOUR)
    outages.beat()
    assert Outage.objects.count() == 1
    desk = war.text("webmaster", "umpire:desk")
    assert "Running" in desk
    assert "The site was down from" in desk
    travel(TUESDAY_NIGHT - 3 * HOUR)
    assert "It has been silent since" in war.text("webmaster", "umpire:desk")
