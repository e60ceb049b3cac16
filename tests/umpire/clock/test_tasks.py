from datetime import timedelta
from uuid import uuid4

import pytest

from campaign import clock
from campaign.models import Campaign
from combat.models import BattleWeek
from tests.war import TUESDAY_NIGHT, War
from umpire import tasks
from umpire.clock import resolution
from umpire.models import Outage
from umpire.uptime import outages, web_processes
from wargame.rulebook.schedule.week import Week


@pytest.fixture
def queue(monkeypatch):
    queued = []
    monkeypatch.setattr(tasks.resolve_campaign, "delay", queued.append)
    return queued


def test_the_sweep_queues_each_campaign_that_is_due_and_no_other(war, travel, queue):
    also_due, _ = War(travel), War(travel, week=Week(orders_day=4))
    tasks.sweep()
    assert queue == []
    travel(TUESDAY_NIGHT + resolution.GRACE)
    tasks.sweep()
    assert sorted(queue) == [war.pk, also_due.pk]


def test_a_stage_once_resolved_is_not_swept_again(war, queue):
    war.pass_deadline()
    tasks.sweep()
    assert queue == []


def test_one_bad_campaign_stops_no_other_and_its_webmaster_is_told(war, travel, monkeypatch):
    other, orders_of = War(travel), resolution.submitted_orders
    travel(TUESDAY_NIGHT + resolution.GRACE)
    with monkeypatch.context() as broken:
        broken.setattr(
            resolution,
            "submitted_orders",
            lambda stage: {}["a secret"] if stage.campaign_id == war.pk else orders_of(stage),
        )
        tasks.resolve_campaign(war.pk)
        tasks.resolve_campaign(other.pk)

    assert (war.stage.kind, other.stage.kind) == ("orders", "battles")
    assert "could not be resolved" in war.client("webmaster").get("/").text
    assert "KeyError" in war.text("webmaster", "umpire:desk")
    assert "a secret" not in war.text("webmaster", "umpire:desk")

    tasks.resolve_campaign(war.pk)
    assert (war.stage.kind, war.campaign.trouble) == ("battles", "")


def test_a_backlog_that_keeps_the_sweep_waiting_is_no_outage(war, travel, queue):
    travel(TUESDAY_NIGHT + resolution.GRACE)
    tasks.sweep()
    for _ in range(3):
        travel(outages.SILENCE / 2)
        tasks.resolve_campaign(war.pk)
    tasks.sweep()
    assert not Outage.objects.exists()


def test_a_task_left_over_from_before_an_outage_does_not_cost_the_deadline(war, travel):
    outages.beat()
    travel(TUESDAY_NIGHT + resolution.GRACE)
    tasks.resolve_campaign(war.pk)
    assert (war.stage.kind, war.stage.moved_for_outage) == ("orders", True)


@pytest.mark.parametrize(("waited", "goes_ahead"), [(1, True), (5, False), (60, False)])
def test_no_early_end_or_lapsed_pick_overtakes_a_waiting_request(
    war, monkeypatch, waited, goes_ahead
):
    war.to_battle()
    queued, just_now = [], clock.now() - timedelta(seconds=3)
    monkeypatch.setattr(tasks.resolve_campaign_early, "delay", queued.append)
    monkeypatch.setattr(tasks.announce_lapsed_pick, "delay", queued.append)
    Campaign.objects.update(resolves_early=True, stirs_at=just_now)
    BattleWeek.objects.update(pick_due=just_now)
    web_processes.beat(uuid4(), waited=timedelta(seconds=waited))
    tasks.sweep()
    assert queued == ([war.pk] * 2 if goes_ahead else [])
