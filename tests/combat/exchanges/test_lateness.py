"""A side that sits on its move, and what does not count against it (TF5, TF6)."""

from datetime import timedelta
from functools import partial
from uuid import UUID

import pytest

from campaign import clock
from campaign.approvals import acts
from campaign.models import Role
from campaign.roster import appointments
from combat.battles import outcomes, picking, volunteering
from combat.reports.reporting import object_to_report
from tests.combat.exchanges.playing import by_file, exchange, look, marks, move, press, upload, wait
from tests.umpire.archives.campaigns import archive_of, imported
from tests.umpire.correcting import go_back
from umpire.clock import deadlines
from umpire.uptime import outages, web_processes
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Unplayed

HOUR = timedelta(hours=1)


@pytest.fixture
def war(db, travel):
    """Red has moved at once."""
    move(war := by_file(travel))
    return war


def close_the_moves(war):
    war.travel(exchange(war).closes)


def result(war):
    while war.stage.kind != "orders":
        war.pass_deadline()
    return war.dossier().result


def do(war, act):
    acts.perform(war.seat("webmaster"), act, "For a good reason")


def test_a_side_that_never_answers_is_a_no_show_and_only_it_is_marked(war):
    wait(war, 21)
    assert (outcomes.status(war.dossier()), exchange(war).sitting) == ("Move overdue", None)
    wait(war, 23)
    assert "West has been 24 hours late" in look(war, "enemy")
    assert result(war) == Unplayed(Side.BLUE)
    assert marks() == [("enemy", "no_show")]
    assert "West sat on its moves" in war.client("co").get(war.dossier().url).text


def test_an_answer_at_the_last_minute_does_not_pass_the_blame_on(war):
    war.travel(exchange(war).closes - timedelta(minutes=1))
    move(war)
    assert exchange(war).to_move == "red"
    close_the_moves(war)
    assert "the exchange is over" in upload(war, "co", 3, b"too late")
    assert result(war) == Unplayed(Side.BLUE)


def test_a_late_side_that_plays_to_the_end_is_no_no_show(war):
    for hours in (80, 1, 1):
        move(war, hours)
    assert result(war) == Unplayed()
    assert marks() == [("co", "missed_report"), ("enemy", "missed_report")]


def test_two_sides_that_are_as_slow_as_each_other_are_not_marked(war):
    move(war, after=55)
    assert result(war) == Unplayed()
    assert marks() == []


def test_sides_that_keep_their_hours_in_too_short_a_stage_report_it_as_it_stands(db, travel):
    war = by_file(travel, game_turns=14)
    assert "have 3 hours for each move on average" in look(war, "co")
    for _ in range(6):
        move(war, after=16)
    close_the_moves(war)
    assert [exchange(war).lateness(side) for side in Side] == [timedelta()] * 2
    war.report("co", "red")
    assert result(war).winner == "red"


def test_the_side_that_waited_may_report_instead(war):
    close_the_moves(war)
    assert "file nothing and keep the advantage" in war.client("co").get(war.dossier().url).text
    war.report("co", "red")
    assert result(war).winner == "red"


@pytest.mark.parametrize("ruse", ["alone", "differs", "objects", "concedes"])
def test_the_side_that_sat_gains_nothing_by_what_it_says_at_the_end(war, ruse):
    if ruse == "concedes":
        wait(war, 100)
        press(war, "enemy", "concede")
    close_the_moves(war)
    if ruse in ("differs", "objects"):
        war.report("co", "red")
    if ruse in ("alone", "differs"):
        war.report("enemy", "blue")
    if ruse == "objects":
        object_to_report(war.dossier("enemy"), arrived=clock.now())
    assert war.dossier().settlement.disputed == (ruse != "concedes")
    assert result(war) == Unplayed(Side.BLUE)


def test_sending_a_file_back_or_having_it_replaced_wipes_out_no_lateness(war):
    wait(war, 30)
    upload(war, "co", 1, b"better", action="replace")
    wait(war, 25)
    press(war, "enemy", "return", **{"return-move": 1, "return-fault": "No"})
    assert [exchange(war).lateness(side) for side in Side] == [0 * HOUR, 15 * HOUR]


def test_a_webmasters_ruling_ends_it_and_can_clear_the_late_side(war):
    wait(war, 60)
    assert "West has not answered East’s moves in time" in outcomes.if_cut_short(war.dossier())
    war.rule(Unplayed())
    assert "a webmaster has ruled" in upload(war, "enemy", 2, b"at last")
    assert (result(war), marks()) == (Unplayed(), [])


def test_a_pause_stops_the_clock_and_still_takes_moves(war):
    wait(war, 25)
    do(war, deadlines.Pause())
    wait(war, 200)
    assert (exchange(war).due, exchange(war).lateness(Side.BLUE)) == (None, 5 * HOUR)
    move(war)
    assert exchange(war).lateness(Side.BLUE) == 5 * HOUR
    wait(war, 50)
    do(war, deadlines.Resume())
    assert exchange(war).lateness(Side.BLUE) == 5 * HOUR
    assert exchange(war).due == clock.now() + 20 * HOUR


def test_a_holiday_stops_the_clock_until_it_is_called_off(war):
    deadline = war.stage.deadline
    do(war, deadlines.SkipWeek(was=deadline, to=deadline + timedelta(days=7)))
    wait(war, 100)
    assert not exchange(war).overdue
    do(war, deadlines.CallOffHoliday(until=war.campaign.holiday_until))
    assert exchange(war).due == clock.now() + 20 * HOUR


@pytest.mark.parametrize("heartbeat", [outages.beat, partial(web_processes.beat, UUID(int=1))])
def test_the_hours_of_an_outage_are_given_back(war, heartbeat):
    wait(war, 5)
    heartbeat()
    wait(war, 25)
    heartbeat()
    assert exchange(war).due == clock.now() + 15 * HOUR


def test_a_later_deadline_opens_the_moves_again_and_the_closed_hours_do_not_count(war):
    close_the_moves(war)
    late, deadline = exchange(war).lateness(Side.BLUE), war.stage.deadline
    wait(war, 10)
    do(war, deadlines.MoveDeadline(was=deadline, to=deadline + timedelta(days=2)))
    assert (exchange(war).to_move, exchange(war).lateness(Side.BLUE)) == ("blue", late)


def test_a_rollback_keeps_the_files_and_the_time_in_between_does_not_count(war):
    stage = war.stage
    wait(war, 5)
    deadlines.resolve_now(war.seat("webmaster"), stage.pk, "A slip")
    wait(war, 10)
    go_back(war, stage)
    undone = war.url("combat:turn-file", stage.pk, "D4", 1)
    assert war.client("enemy").get(undone).status_code == 403
    assert [str(file) for file in exchange(war).files] == ["1.bte"]
    assert exchange(war).due == clock.now() + 15 * HOUR


def test_an_archive_keeps_the_files_and_the_clock(war, travel):
    move(war, after=23)
    wait(war, 5)
    content = archive_of(war)
    wait(war, 500)
    do(copy := imported(content, travel), deadlines.Resume())
    assert [bytes(file.upload.content) for file in exchange(copy).files] == [b"file 0", b"file 1"]
    assert exchange(copy).lateness(Side.BLUE) == 3 * HOUR
    assert exchange(copy).due == clock.now() + 15 * HOUR


@pytest.mark.parametrize(("hours", "marked"), [(30, "stranger"), (80, None)])
def test_a_new_commander_takes_over_the_lateness_but_is_marked_only_for_their_own(
    war, hours, marked
):
    wait(war, hours)
    umpire, newcomer = war.seat("webmaster"), war.seat("stranger").user
    appointments.dismiss(umpire, war.seat("enemy").posts[0].pk)
    appointments.appoint(umpire, newcomer, Role.CO, formation=war.formation("armor"))
    assert result(war) == Unplayed(Side.BLUE)
    assert marks() == ([(marked, "no_show")] if marked else [])


def test_naming_a_leader_does_not_restart_the_clock(war):
    wait(war, 30)
    picking.name_leader(war.dossier("enemy"), war.seat("enemy-ally").user)
    assert exchange(war).lateness(Side.BLUE) == 10 * HOUR


def test_no_hours_run_while_the_computer_has_a_side(war):
    appointments.dismiss(war.seat("webmaster"), war.seat("enemy").posts[0].pk)
    wait(war, 50)
    assert (exchange(war), war.dossier().result) == (None, Unplayed())
    volunteering.step_in(war.dossier("enemy-ally"))
    assert exchange(war).due == clock.now() + 20 * HOUR
    assert volunteering.why_committed(war.dossier("enemy-ally"))
