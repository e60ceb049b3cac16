"""Slow work is done outside the campaign's lock, and a large import in many transactions."""

from datetime import timedelta

import pytest
from django.apps import apps
from django.db import connection

from campaign.history.timeline import turn_file, turns_of
from campaign.models import Campaign
from campaign.models import campaigns as campaign_models
from campaign.storage import slow_work
from tests.umpire.archives.campaigns import archive_of, imported, storied
from tests.umpire.correcting import go_back
from tests.umpire.webmasters import log, use
from tests.war import War
from umpire.archives import exporting, importing
from umpire.clock import deadlines, resolution, seed_tasks
from umpire.corrections import rollback
from wargame.formats.turn.verification import Verdict, verify


@pytest.fixture
def large(transactional_db, travel, monkeypatch):
    monkeypatch.setattr(slow_work, "LARGE", 0)
    return War(travel)


def watch(monkeypatch, module, name, before=lambda: None):
    """For each call from now on, whether it was made under the lock."""
    real, calls = getattr(module, name), []

    def watched(*args):
        calls.append(connection.in_atomic_block)
        before()
        return real(*args)

    monkeypatch.setattr(module, name, watched)
    return calls


def resolve_now(war):
    deadlines.resolve_now(war.seat("webmaster"), war.stage.pk, "All are ready")


@pytest.mark.parametrize("resolve", [War.pass_deadline, resolve_now])
def test_each_half_of_a_large_turn_is_worked_out_once_with_no_lock(large, monkeypatch, resolve):
    calls = [watch(monkeypatch, resolution, name) for name in ("move", "finish")]
    large.submit("guards", g1="move-W")
    resolve(large)
    resolve(large)
    assert calls == [[False], [False]]
    assert log(large).count("Turn 1 ended.") == 1
    record = turn_file(large.seat(None), turns_of(large.campaign)[0])
    assert verify(record).verdict == Verdict.VERIFIED


def test_an_order_that_comes_while_the_moves_are_worked_out_is_carried_out(large, monkeypatch):
    late = iter([lambda: large.submit("guards", g1="move-W")])
    calls = watch(monkeypatch, resolution, "move", lambda: next(late, list)())
    resolve_now(large)
    assert (calls, large.stage.battles.count()) == ([False, False], 1)


def test_a_fault_in_the_rules_outside_the_lock_is_still_told_to_the_webmaster(large, monkeypatch):
    monkeypatch.setattr(resolution, "move", lambda *_: 1 / 0)
    large.travel(large.stage.deadline + resolution.GRACE)
    assert not resolution.resolve_if_due(large.pk)
    assert large.campaign.trouble == "ZeroDivisionError"


def test_a_large_turn_is_resolved_again_with_no_lock(large, monkeypatch):
    orders = large.stage
    large.play_at_random(1)
    calls = watch(monkeypatch, rollback, "move"), watch(monkeypatch, resolution, "finish")
    go_back(large, orders, rollback.Inputs.REPLAY)
    assert calls == ([False], [False])


def test_a_lengthened_scenario_is_parsed_once_with_no_lock(large, monkeypatch):
    calls = watch(monkeypatch, campaign_models, "read_scenario")
    use(large, "lengthen", last_turn="77")
    assert (calls, large.campaign.scenario.victory.last_turn) == ([False], 77)


def test_work_that_is_never_the_same_twice_is_done_under_the_lock_in_the_end():
    keys = iter(range(99))
    act = slow_work.restartable(lambda: slow_work.outside_the_lock(key := next(keys), lambda: key))
    assert act() == slow_work.MOST_RESTARTS


def test_an_archives_rows_are_read_with_no_lock(large, monkeypatch):
    calls = watch(monkeypatch, exporting, "_rows")
    assert imported(archive_of(large), large.travel).stage.kind == "orders"
    assert set(calls) == {False}


def test_an_import_that_was_killed_is_found_by_nothing_and_is_cleared_away(db, travel, monkeypatch):
    war = storied(travel)
    content = archive_of(war)
    counts = {model: model._base_manager.count() for model in apps.get_models()}

    def die(*_):
        raise SystemExit

    monkeypatch.setattr(importing, "_publish", die)
    with pytest.raises(SystemExit):
        imported(content, travel)
    importing.discard_the_abandoned()
    assert (Campaign.objects.count(), Campaign.with_unfinished.count()) == (1, 2)
    travel(war.stage.deadline + timedelta(days=2))
    seed_tasks.sweep_seeds()
    assert list(resolution.due_stages()) == [war.stage]
    importing.discard_the_abandoned()
    assert counts == {model: model._base_manager.count() for model in counts}
