"""The site cannot take orders, at or before a deadline."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import connection

from campaign import clock
from campaign.models import Campaign, StageKind
from tests.umpire.webmasters import inbox, log, use
from tests.war import CO_OF, SUNDAY_NIGHT, TUESDAY_NIGHT
from umpire.clock import resolution
from umpire.models import Outage, WebProcess
from umpire.uptime import disk, outages, web_processes

SECOND, MINUTE, HOUR = timedelta(seconds=1), timedelta(minutes=1), timedelta(hours=1)
WEB, OTHER_WEB = uuid4(), uuid4()


def up_until(war, moment):
    web_processes.beat(WEB)
    war.run_until(moment)


def sweep(war):
    outages.beat()
    resolution.resolve_if_due(war.pk)


def run_on(war, until, web=lambda: web_processes.beat(WEB)):
    """The clock sweeps, and `web` is all that the web processes do."""
    while clock.now() < until:
        war.travel(clock.now() + 10 * SECOND)
        web()
        sweep(war)


def down(war, since, until):
    """The site ran until one time, and came back at the other."""
    up_until(war, since)
    war.travel(until)
    web_processes.beat(WEB)
    sweep(war)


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


def test_a_second_outage_moves_the_deadline_again(war):
    down(war, TUESDAY_NIGHT - HOUR, TUESDAY_NIGHT + HOUR)
    down(war, TUESDAY_NIGHT + 12 * HOUR, TUESDAY_NIGHT + 14 * HOUR)
    assert (war.stage.kind, war.stage.deadline) == (StageKind.ORDERS, TUESDAY_NIGHT + 26 * HOUR)


def test_a_deadline_that_a_webmaster_has_set_since_can_move_too(war):
    down(war, TUESDAY_NIGHT - HOUR, TUESDAY_NIGHT + HOUR)
    use(war, "skip")
    deadline = war.stage.deadline
    down(war, deadline - HOUR, deadline + HOUR)
    assert (war.stage.kind, war.stage.deadline) == (StageKind.ORDERS, deadline + 13 * HOUR)


@pytest.mark.parametrize(
    ("spans", "moves"),
    [
        ([(-5, 4)], True),
        ([(-0.2, 2)], True),
        ([(-40, -38)], True),
        ([(-90, -58)], True),
        ([(-30, -29), (-10, -9)], True),
        ([(-40, -38.1)], False),
        ([(-1, 0.5)], False),
        ([(-90, -59)], False),
        ([(0.1, 9)], False),
    ],
    ids=str,
)
def test_any_two_minutes_of_the_last_hour_move_the_deadline(war, spans, moves):
    for since, until in spans:
        down(war, TUESDAY_NIGHT + since * MINUTE, back := TUESDAY_NIGHT + until * MINUTE)
    war.run_until(TUESDAY_NIGHT + 10 * MINUTE)
    assert war.stage.kind == (StageKind.ORDERS if moves else StageKind.BATTLES)
    assert (war.stage.deadline == back + 12 * HOUR) == moves


@pytest.mark.parametrize("fault", ["dead", "stuck", "full disk"])
def test_a_web_process_that_takes_no_orders_while_the_clock_runs_costs_no_one_a_turn(
    war, fault, monkeypatch
):
    up_until(war, TUESDAY_NIGHT - MINUTE)
    with monkeypatch.context() as broken:
        broken.setattr(disk, "is_full", lambda: fault == "full disk")
        run_on(
            war,
            TUESDAY_NIGHT + 3 * MINUTE,
            lambda: fault == "dead" or web_processes.beat(WEB, takes_orders=fault != "stuck"),
        )
    assert (war.stage.kind, war.stage.deadline) == (StageKind.ORDERS, TUESDAY_NIGHT)
    run_on(war, TUESDAY_NIGHT + 4 * MINUTE)
    assert war.stage.deadline == TUESDAY_NIGHT + 3 * MINUTE + 10 * SECOND + 12 * HOUR


def test_a_quiet_site_that_loses_one_of_its_web_processes_has_no_outage(war):
    up_until(war, TUESDAY_NIGHT - 5 * MINUTE)
    web_processes.beat(OTHER_WEB)
    run_on(war, TUESDAY_NIGHT + resolution.GRACE)
    assert (war.stage.kind, Outage.objects.count()) == (StageKind.BATTLES, 0)
    assert WebProcess.objects.get().key == WEB


def test_minutes_without_the_clock_are_no_outage_while_orders_are_taken(war):
    up_until(war, TUESDAY_NIGHT - 4 * MINUTE)
    while clock.now() < TUESDAY_NIGHT + 4 * MINUTE:
        war.travel(clock.now() + 20 * SECOND)
        web_processes.beat(WEB)
    sweep(war)
    assert war.stage.kind == StageKind.BATTLES


def test_a_deadline_waits_for_a_request_that_arrived_before_it_in_any_process(war):
    up_until(war, arrived := TUESDAY_NIGHT - SECOND)

    def both():
        web_processes.beat(OTHER_WEB, waited=clock.now() - arrived)
        web_processes.beat(WEB)

    run_on(war, TUESDAY_NIGHT + 5 * MINUTE, both)
    assert war.stage.kind == StageKind.ORDERS
    web_processes.beat(OTHER_WEB, waited=4 * MINUTE)
    sweep(war)
    assert war.stage.kind == StageKind.BATTLES


def test_a_process_that_waited_for_the_lock_with_the_others_is_not_taken_for_dead(war):
    up_until(war, TUESDAY_NIGHT - 5 * SECOND)
    web_processes.beat(OTHER_WEB)
    war.travel(TUESDAY_NIGHT + 40 * SECOND)
    web_processes.beat(WEB)
    sweep(war)
    assert war.stage.kind == StageKind.ORDERS


def test_an_outage_is_noticed_after_the_systems_clock_was_set_back(war):
    up_until(war, TUESDAY_NIGHT - MINUTE)
    web_processes.beat(OTHER_WEB)
    war.travel(TUESDAY_NIGHT - 30 * MINUTE)
    run_on(war, TUESDAY_NIGHT - 29 * MINUTE)
    assert (WebProcess.objects.count(), Outage.objects.count()) == (1, 0)
    war.travel(TUESDAY_NIGHT + MINUTE)
    run_on(war, TUESDAY_NIGHT + 2 * MINUTE)
    assert war.stage.moved_for_outage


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
    war.run_until(war.stage.deadline + MINUTE)
    assert war.stage.deadline == SUNDAY_NIGHT + timedelta(days=7)


def test_the_desk_says_whether_the_clock_runs(war, travel):
    assert "It has never run" in war.text("webmaster", "umpire:desk")
    down(war, TUESDAY_NIGHT - 5 * HOUR, TUESDAY_NIGHT - 4 * HOUR)
    outages.beat()
    assert len(outages.outages_since(war.stage.opened_at)) == 1
    desk = war.text("webmaster", "umpire:desk")
    assert "Running" in desk
    assert "The site was down from" in desk
    travel(TUESDAY_NIGHT - 3 * HOUR)
    assert "It has been silent since" in war.text("webmaster", "umpire:desk")


def test_a_deadline_that_an_outage_moves_does_not_enter_a_holiday(war):
    Campaign.objects.update(holiday_until=TUESDAY_NIGHT + 100 * HOUR)
    down(war, TUESDAY_NIGHT - HOUR, TUESDAY_NIGHT + HOUR)
    assert war.stage.deadline == TUESDAY_NIGHT + 100 * HOUR


def test_a_heartbeat_that_waits_for_the_lock_vouches_only_for_the_time_before(war):
    up_until(war, asked := TUESDAY_NIGHT - SECOND)

    def wait_for_the_lock(execute, sql, *rest):
        if sql.startswith("SAVEPOINT"):
            war.travel(asked + 20 * SECOND)
        return execute(sql, *rest)

    with connection.execute_wrapper(wait_for_the_lock):
        web_processes.beat(WEB)
    assert WebProcess.objects.get(key=WEB).answered_until == asked
    assert not resolution.resolve_if_due(war.pk)
