import json
from datetime import UTC, datetime, timedelta

import pytest
from django.core.exceptions import PermissionDenied

from campaign.history.timeline import stages_of
from campaign.models import LogEntry, Situation, StageKind
from campaign.refusal import Refused
from tests.war import SCENARIO, SUNDAY_NIGHT, TUESDAY_NIGHT, War, one_co_each
from umpire.clock import deadlines, resolution
from wargame.formats.library import shipped_file
from wargame.formats.sections.position import write_position
from wargame.formats.turn.turn_file import adjudicate
from wargame.rulebook.schedule.week import Week

SECOND = timedelta(seconds=1)


def test_a_week_runs_from_tuesday_night_to_sunday_night_to_the_next_tuesday(war):
    assert (war.stage.turn, war.stage.kind, war.stage.deadline) == (1, "orders", TUESDAY_NIGHT)
    war.pass_deadline()
    assert (war.stage.turn, war.stage.kind, war.stage.deadline) == (1, "battles", SUNDAY_NIGHT)
    war.pass_deadline()
    next_tuesday = TUESDAY_NIGHT + timedelta(days=7)
    assert (war.stage.turn, war.stage.kind, war.stage.deadline) == (2, "orders", next_tuesday)


def test_nothing_is_resolved_until_submissions_in_flight_have_had_their_time(war):
    war.travel(TUESDAY_NIGHT + resolution.GRACE - SECOND)
    assert not resolution.resolve_if_due(war.pk)
    assert war.stage.kind == StageKind.ORDERS


def test_resolving_again_changes_nothing(war):
    war.pass_deadline()
    war.pass_deadline()
    assert not resolution.resolve_if_due(war.pk)
    assert Situation.objects.count() == 3
    assert war.position.formations["guards"].assets == 3


def test_submitted_orders_are_carried_out_and_drafts_are_not(war):
    war.submit("guards", g3="move-E")
    war.draft("armor", a3="move-W")
    war.pass_deadline()
    assert (war.where("g3"), war.where("a3")) == ("G4", "C4")


def test_digging_and_purchases_wait_for_the_end_of_the_turn(war):
    war.submit("guards", g1="dig", g3="replace?T80=10", assets=2)
    war.pass_deadline()
    assert not war.position.works
    war.pass_deadline()
    assert {str(hex): level for hex, level in war.position.works.items()} == {"E4": 1}
    assert war.position.units["g3"].equipment == {"T80": 210}
    guards = war.position.formations["guards"]
    assert (guards.assets, guards.logistics) == (2 + 2 + 1, 3000 - 600 - 2000 + 500)


def test_a_resolution_that_fails_halfway_leaves_nothing_behind(war, monkeypatch):
    monkeypatch.setattr(resolution, "open_week", lambda *_: 1 / 0)
    war.submit("guards", g1="move-W")
    with pytest.raises(Refused, match="nothing was changed"):
        deadlines.resolve_now(war.seat("webmaster"), war.stage.pk, "Ready")
    assert war.campaign.trouble == "ZeroDivisionError"
    assert (war.stage.kind, war.stage.closed_at) == ("orders", None)
    assert Situation.objects.count() == 1
    assert not war.stage.marks.exists()


def test_after_a_long_outage_one_stage_is_resolved_and_the_next_is_still_to_come(war):
    war.travel(TUESDAY_NIGHT + timedelta(weeks=3))
    assert resolution.resolve_if_due(war.pk)
    assert not resolution.resolve_if_due(war.pk)
    assert war.stage.deadline == SUNDAY_NIGHT + timedelta(weeks=3)


def test_a_campaign_keeps_its_own_deadlines(db, travel):
    war = War(travel, week=Week("Europe/Berlin", days=14, orders_day=5, results_day=13, hour=20))
    assert war.stage.deadline == datetime(2027, 1, 8, 19, tzinfo=UTC)
    war.pass_deadline()
    assert war.stage.deadline == datetime(2027, 1, 16, 19, tzinfo=UTC)


def test_each_turn_has_its_own_seed_through_all_its_stages(war):
    war.play_at_random(1)
    first, battles, second = (stage.seed for stage in stages_of(war.campaign))
    assert first == battles != second


@pytest.mark.parametrize(("winner", "name"), [("red", "East"), ("blue", "West")])
def test_the_campaign_ends_after_its_last_turn_and_names_the_winner(war, winner, name):
    war.to_battle()
    war.report("co", winner)
    for _ in range(5):
        war.pass_deadline()
    assert (war.stage.kind, war.stage.deadline) == ("over", None)
    assert f"{name} has won" in LogEntry.objects.first().text
    assert f"{name} has won" in war.client("co").get("/").text
    war.travel(timedelta(weeks=9))
    assert not resolution.resolve_if_due(war.pk)


def test_a_webmaster_resolves_a_stage_now_and_the_reason_is_logged(war):
    deadlines.resolve_now(war.seat("webmaster"), war.stage.pk, "Everyone is ready")
    assert (war.stage.kind, war.stage.deadline) == ("battles", SUNDAY_NIGHT)
    assert "Everyone is ready" in war.text("player", "campaign:log")


def test_a_repeated_click_on_resolve_now_resolves_one_stage(war):
    form, client = {"stage": war.stage.pk, "reason": "Ready"}, war.client("webmaster")
    client.post(war.url("umpire:desk"), form)
    assert "already resolved" in client.post(war.url("umpire:desk"), form, follow=True).text
    assert (war.stage.turn, war.stage.kind) == (1, "battles")


def test_resolve_now_needs_a_reason(war):
    answer = war.client("webmaster").post(war.url("umpire:desk"), {"stage": war.stage.pk})
    assert "Give a reason" in answer.text
    assert war.stage.kind == StageKind.ORDERS


def test_only_a_webmaster_resolves_now(war):
    with pytest.raises(PermissionDenied):
        deadlines.resolve_now(war.seat("co"), war.stage.pk, "I am ready")


def test_a_finished_campaign_cannot_be_resolved(db, travel):
    war = War(travel, SCENARIO | {"victory": SCENARIO["victory"] | {"last_turn": 1}})
    war.play_at_random(1)
    with pytest.raises(Refused):
        deadlines.resolve_now(war.seat("webmaster"), war.stage.pk, "More")


def test_fulda_gap_plays_to_its_end_and_every_turn_file_replays_to_the_same_position(db, travel):
    scenario = shipped_file("fulda-gap")
    war = War(travel, scenario, cast=one_co_each(scenario))
    for turn in range(1, 11):
        war.play_at_random(1, seed=turn)
        file = json.loads(war.text("co-3ad", "campaign:turn-file", turn))
        replayed, stored = adjudicate(file)["next"], write_position(war.position)
        assert {key: replayed[key] for key in stored} == stored
        assert f"Turn {turn} report" in war.text("co-3ad", "campaign:turn", turn)
    assert war.stage.kind == StageKind.OVER
    assert war.campaign.stages.filter(battles__isnull=False).count() > 10


def test_resolve_now_also_leaves_submissions_in_flight_their_time(war):
    war.travel(TUESDAY_NIGHT + SECOND)
    with pytest.raises(Refused, match="only just passed"):
        deadlines.resolve_now(war.seat("webmaster"), war.stage.pk, "It is time")
