"""Pausing, resuming, extending and skipping."""

from datetime import UTC, datetime, time, timedelta

import pytest

from campaign.refusal import Refused
from combat.battles import picking
from combat.dossiers import Fate, dossiers_of
from combat.scheduling import claims
from tests.combat.fronts import settle, three_battles
from tests.umpire.webmasters import inbox, log, open_control, use
from tests.war import MONDAY, SUNDAY_NIGHT, TUESDAY_NIGHT, War
from umpire.clock import resolution
from wargame.rulebook.schedule.week import Week
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Unplayed

HOUR, DAY, WEEK = timedelta(hours=1), timedelta(days=1), timedelta(days=7)


def test_no_deadline_passes_while_paused_and_orders_are_still_taken(war, travel):
    use(war, "pause", reason="Exams")
    travel(TUESDAY_NIGHT + 2 * DAY)
    assert not resolution.resolve_if_due(war.pk)
    assert war.submit("guards", g1="move-W").submitted_at
    assert "The campaign is paused." in war.client("enemy").get("/").text
    assert "paused the campaign" in inbox(war, "enemy")[0]
    assert log(war)[0].endswith("Reason: Exams")


@pytest.mark.parametrize(
    ("resumed", "deadline"),
    [
        (MONDAY + HOUR, TUESDAY_NIGHT),
        (TUESDAY_NIGHT - HOUR, TUESDAY_NIGHT + DAY),
        (TUESDAY_NIGHT + 2 * DAY, TUESDAY_NIGHT + WEEK),
    ],
)
def test_resuming_leaves_a_day_at_least_and_returns_to_the_rhythm(war, travel, resumed, deadline):
    use(war, "pause")
    travel(resumed)
    use(war, "resume")
    assert (war.stage.deadline, war.stage.paused_at) == (deadline, None)
    war.pass_deadline()
    assert (war.stage.deadline - SUNDAY_NIGHT) % WEEK == timedelta()


def test_an_extension_is_in_the_webmasters_zone_and_everyone_is_told_in_theirs(war):
    enemy = war.seat("enemy").user
    enemy.time_zone = "Europe/Berlin"
    enemy.save()
    use(war, "extend", to="2027-01-06T20:00")
    assert war.stage.deadline == datetime(2027, 1, 7, 2, tzinfo=UTC)
    assert "The deadline is Wed, Jan 6, 20:00 CST." in log(war)[0]
    assert "The deadline is Thu, Jan 7, 03:00 CET." in inbox(war, "enemy")[0]


@pytest.mark.parametrize(
    ("control", "given", "deadline"),
    [
        ("extend", {"to": "2027-01-07T00:00"}, TUESDAY_NIGHT + DAY),
        ("skip", {}, TUESDAY_NIGHT + WEEK),
    ],
)
def test_an_extension_posted_twice_is_applied_once(war, control, given, deadline):
    post = open_control(war, control)
    post(**given)
    assert "has already moved" in post(**given).text
    assert war.stage.deadline == deadline
    assert sum("The deadline is" in line for line in log(war)) == 1


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"to": "2027-01-04T12:30"}, "at least an hour from now"),
        ({"to": "2028-01-04T12:30"}, "pause the campaign"),
        ({"to": "9999-12-31T23:59"}, "Check the year"),
        ({"to": "2027-03-14T02:30"}, "may not exist"),
        ({"to": "soon"}, "Enter a valid date"),
        ({"to": "2027-01-07T00:00", "reason": " "}, "Give a reason"),
        ({"to": "2027-01-07T00:00", "was": "0001-01-01T00:00"}, "has already moved"),
    ],
)
def test_a_bad_extension_is_explained_and_changes_nothing(war, given, words):
    assert words in use(war, "extend", **given).text
    assert war.stage.deadline == TUESDAY_NIGHT


def test_a_form_from_the_last_stage_does_nothing_to_this_one(war):
    post = open_control(war, "pause")
    war.pass_deadline()
    assert "already resolved" in post().text
    assert not war.stage.paused_at


def test_a_holiday_keeps_midnight_through_a_clock_change_and_the_rhythm_of_short_turns(db, travel):
    travel(datetime(2027, 3, 8, 18, tzinfo=UTC))
    weekly, brisk = War(travel), War(travel, week=Week(days=3, orders_day=2, results_day=3))
    use(weekly, "skip")
    use(brisk, "skip")
    assert weekly.stage.deadline == datetime(2027, 3, 17, 5, tzinfo=UTC)
    assert brisk.stage.deadline == datetime(2027, 3, 19, 5, tzinfo=UTC)


@pytest.mark.parametrize(
    ("monday", "midnight"),
    [
        (datetime(2027, 3, 8, 18, tzinfo=UTC), datetime(2027, 3, 15, 5, tzinfo=UTC)),
        (datetime(2027, 11, 1, 18, tzinfo=UTC), datetime(2027, 11, 8, 6, tzinfo=UTC)),
    ],
    ids=["spring", "fall"],
)
def test_in_both_daylight_saving_weeks_reports_close_at_local_midnight(
    db, travel, monday, midnight
):
    travel(monday)
    war = War(travel)
    war.to_battle()
    travel(midnight - timedelta(seconds=1))
    assert not resolution.resolve_if_due(war.pk)
    war.report("co", "red")
    travel(midnight + timedelta(seconds=1))
    with pytest.raises(Refused, match="reports were due by"):
        war.report("enemy", "blue")
    travel(midnight + resolution.GRACE)
    assert resolution.resolve_if_due(war.pk)
    assert war.stage.deadline == midnight + 2 * DAY


def test_a_turn_whose_last_ruling_came_in_a_pause_ends_on_resuming(war):
    war.to_battle()
    war.report("co", "red")
    war.report("enemy", "blue")
    war.pass_deadline()
    use(war, "pause")
    war.rule(Unplayed())
    assert war.stage.turn == 1
    use(war, "resume")
    assert war.stage.turn == 2


def test_a_holiday_takes_the_standing_slot_with_it(war):
    settle(war, slot_day=5, slot_time=time(13))
    war.to_battle()
    before = war.dossier().time
    use(war, "skip")
    assert war.dossier().time == before + WEEK
    assert any("The standing slot is now Sat, Jan 16" in text for text in inbox(war, "co"))


def test_a_small_extension_just_before_the_standing_slot_does_not_cancel_it(war, travel):
    settle(war, slot_day=5, slot_time=time(13))
    war.to_battle()
    slot = war.dossier().time
    travel(slot - HOUR)
    use(war, "extend", to="2027-01-11T01:00")
    assert (war.stage.deadline.hour, war.dossier().time) == (7, slot)


def test_no_one_misses_a_standing_slot_that_fell_in_a_pause(war, travel):
    settle(war, slot_day=5, slot_time=time(13))
    war.to_battle()
    war.give_a_mission()
    slot = war.dossier().time
    assert claims.why_no_claim(war.dossier("co"), Side.RED, slot + HOUR) is None
    use(war, "pause")
    travel(slot + HOUR)
    with pytest.raises(Refused, match="no one has missed it"):
        claims.claim(war.dossier("co"), "They never came", arrived=slot + HOUR)


def fates(war):
    return {each.row.place: each.fate for each in dossiers_of(war.seat(None), war.stage)}


def test_moving_the_deadline_undoes_no_pick(db, travel):
    war = three_battles(travel, cap=2)
    travel(war.stage.opened_at + 10 * HOUR)
    smallest = next(iter(fates(war)))
    picking.pick(war.dossier("co", smallest))
    travel(war.stage.opened_at + 23 * HOUR)
    picked = fates(war)
    assert list(picked.values()).count(Fate.NOT_PICKED) == 1
    use(war, "extend", to="2027-01-07T12:00")
    assert fates(war) == picked


def test_a_pick_does_not_lapse_in_a_pause(db, travel):
    war = three_battles(travel, cap=1)
    use(war, "pause")
    travel(war.stage.opened_at + 3 * DAY)
    assert set(fates(war).values()) == {Fate.TO_BE_PICKED}
    use(war, "resume")
    travel(war.stage.opened_at + 3 * DAY + 11 * HOUR)
    assert set(fates(war).values()) == {Fate.TO_BE_PICKED}
