"""A whole campaign that no webmaster touches, on a moved clock and through the real sweep."""

import pytest
from celery import Task

from campaign import clock
from campaign.models import Campaign, Conduct, Decision, LogEntry
from orders.computer.advice import draft_by_computer
from orders.models import ComputerSheet
from orders.sheets import drafting
from tests.war import War, one_co_each
from umpire import tasks
from umpire.clock import resolution
from umpire.conduct import marking
from umpire.uptime import outages
from wargame.formats.library import shipped_file

SILENT = {"co-3ad", "co-2pgd", "co-12pzd", "co-nva3"}
LAST_HEARD = 2


def give_orders(war, who):
    seat = war.seat(who)
    stage, (formation,) = seat.campaign.current, seat.formations
    if drafting.owes_orders(war.position, formation):
        draft_by_computer(seat, stage, [formation])
        revision = drafting.open_sheet(seat, stage, formation).revision
        drafting.submit(seat, stage, formation, revision=revision, arrived=clock.now())


@pytest.mark.parametrize("covers", [False, True])
def test_ten_turns_run_to_their_end_while_half_the_commanders_go_silent(
    db, travel, monkeypatch, covers
):
    monkeypatch.setattr(Task, "delay", lambda task, *args: task(*args))
    cast = one_co_each(scenario := shipped_file("fulda-gap"))
    assert len(SILENT & cast.keys()) * 2 == len(cast)
    war = War(travel, scenario, cast=cast)
    Campaign.objects.update(computer_covers=covers)
    set_up = LogEntry.objects.latest("pk").pk

    stages = []
    while (stage := war.stage).deadline:
        assert stage not in stages, war.campaign.trouble
        stages.append(stage)
        for who in cast if stage.kind == "orders" else ():
            if who not in SILENT or stage.turn <= LAST_HEARD:
                give_orders(war, who)
        travel(stage.deadline + resolution.GRACE)
        outages.carry_on()
        tasks.sweep()

    turns = [(turn, kind) for turn in range(1, 11) for kind in ("orders", "battles")]
    assert [(stage.turn, stage.kind) for stage in stages] == turns
    assert "has won" in war.text("co-8ga", "campaign:overview")
    assert not Decision.objects.exists()
    assert not LogEntry.objects.filter(pk__gt=set_up, author__username="webmaster").exists()
    assert not LogEntry.objects.filter(text__contains="failed to plan").exists()

    marks = [m for m in marking.marks_of(war.campaign) if m.kind == Conduct.MISSED_ORDERS]
    assert {mark.user.username for mark in marks} == SILENT
    missed = {(mark.stage_id, mark.subject) for mark in marks}
    covered = set(ComputerSheet.objects.values_list("stage", "formation__name"))
    assert covered == (missed if covers else set())
    ordered = {id for s in stages[2 * LAST_HEARD + 1 :: 2] for id in s.situation.inputs["orders"]}
    moved = {f"co-{war.position.units[id].formation}" for id in ordered}
    assert bool(moved & SILENT) is covers
