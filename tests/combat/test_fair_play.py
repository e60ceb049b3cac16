"""No act at the last minute wins a battle, voids a result or shifts a mark."""

from datetime import time, timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign import clock
from campaign.models import Role
from campaign.refusal import Refused
from campaign.roster import appointments
from combat.battles import editions, picking
from combat.dossiers import dossiers_of
from combat.missions import building
from combat.missions.mission_changes import state_of
from combat.reports import reporting
from combat.scheduling import arrangements, claims
from combat.uploads import Sent
from notices.models import Notice
from tests.combat.fronts import settle, three_battles
from tests.forms import fields_of
from tests.war import SUNDAY_NIGHT, T80
from umpire import tasks
from umpire.clock import deadlines
from umpire.conduct import marking
from umpire.desk.queue import queue_of
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Result, Unplayed

HOUR = timedelta(hours=1)
FRIDAY = SUNDAY_NIGHT - 52 * HOUR
LAST_SECOND = SUNDAY_NIGHT - timedelta(seconds=1)


@pytest.fixture
def battle(war):
    war.submit("armor")
    war.submit("tanks", t1="support-NW")
    war.to_battle()
    war.give_a_mission()
    return war


def agree_on(war, when=FRIDAY):
    arrangements.propose(war.dossier("co"), [when])
    arrangements.accept(war.dossier("enemy"), when)


def claim(war):
    claims.claim(war.dossier("co"), "They never came", arrived=clock.now())


def lapses(war):
    """Once the turn has ended."""
    while war.stage.turn == 1:
        war.pass_deadline()
    marks = (mark for mark in marking.marks_of(war.campaign) if "Battle" in mark.subject)
    return sorted((m.user.username, m.kind) for m in marks if m.kind != "report_in_time")


def test_a_builder_cannot_void_reports_by_replacing_the_mission(battle):
    building.assign_builder(battle.dossier("webmaster"), battle.seat("enemy").user)
    battle.report("co", "red")
    dossier = battle.dossier("enemy")
    with pytest.raises(Refused, match="only a webmaster"):
        building.attach(dossier, Sent("b.sce", b"2"), seen=state_of(dossier), reason="Oops")


def test_a_report_by_the_side_that_did_not_show_contests_the_claim_and_wins_nothing(battle):
    agree_on(battle)
    battle.travel(FRIDAY + HOUR)
    claim(battle)
    battle.travel(LAST_SECOND)
    battle.report("enemy", "blue", red={T80: 30})
    battle.pass_deadline()
    assert (battle.stage.kind, battle.dossier().result) == ("ruling", Unplayed())
    assert lapses(battle) == []


def test_a_report_by_a_side_that_never_answered_waits_for_a_ruling_and_then_stands(battle):
    arrangements.propose(battle.dossier("co"), [FRIDAY])
    battle.travel(LAST_SECOND)
    battle.report("enemy", "blue")
    battle.pass_deadline()
    assert (battle.stage.kind, battle.dossier().result.winner) == ("ruling", Side.BLUE)


def test_an_offer_to_auto_resolve_lapses_when_the_battle_is_played(battle):
    picking.waive(battle.dossier("co"), waives=True)
    agree_on(battle)
    battle.travel(FRIDAY + 2 * HOUR)
    assert "Agree to auto-resolve" not in battle.client("enemy").get(battle.dossier().url).text
    picking.waive(battle.dossier("enemy"), waives=True)
    assert battle.dossier().live


@pytest.mark.parametrize(("hours_left", "closes"), [(5, 2.5), (9, 3), (30, 18)])
def test_a_claim_always_leaves_time_to_contest_it(battle, hours_left, closes):
    agree_on(battle, SUNDAY_NIGHT - hours_left * HOUR)
    battle.travel(SUNDAY_NIGHT - closes * HOUR + timedelta(seconds=1))
    with pytest.raises(Refused, match="had to be made by"):
        claim(battle)
    battle.travel(SUNDAY_NIGHT - closes * HOUR)
    claim(battle)


@pytest.mark.parametrize(("hours_left", "no_show"), [(12, None), (11, Side.BLUE)])
def test_a_counter_at_the_last_hour_does_not_undo_a_week_of_silence(battle, hours_left, no_show):
    arrangements.propose(battle.dossier("co"), [FRIDAY])
    battle.travel(SUNDAY_NIGHT - hours_left * HOUR)
    arrangements.propose(battle.dossier("enemy"), [SUNDAY_NIGHT - 2 * HOUR])
    assert battle.dossier().attendance.no_show is no_show


def test_keeping_to_the_standing_slot_is_an_answer_and_a_new_slot_is_announced(battle):
    settle(battle, slot_day=5, slot_time=time(20))
    assert (
        "slot is now Sat, Jan 9, 20:00" in Notice.objects.filter(user__username="co").first().text
    )
    arrangements.propose(battle.dossier("enemy"), [FRIDAY])
    arrangements.decline(battle.dossier("co"))
    assert battle.dossier().attendance.no_show is None


def test_a_lone_report_can_be_disputed_as_unplayed_and_withdrawn(battle):
    battle.report("enemy", "blue")
    battle.client("co").post(battle.battle_url("combat:unplayed"))
    settlement = battle.dossier().settlement
    assert (settlement.disputed, settlement.result) == (True, Unplayed())
    battle.client("enemy").post(battle.battle_url("combat:withdraw"))
    assert not battle.dossier().settlement.disputed
    agree_on(battle)
    assert "1 earlier version" in battle.client("co").get(battle.dossier().url).text


def test_an_agreed_result_outlasts_an_amendment_that_no_one_else_accepts(battle):
    for who in ("co", "enemy"):
        battle.report(who, "red")
    with pytest.raises(Refused, match="Both sides have reported"):
        reporting.withdraw_report(battle.dossier("enemy"), arrived=clock.now())
    battle.travel(LAST_SECOND)
    battle.report("enemy", "blue")
    battle.pass_deadline()
    assert battle.stage.kind == "ruling"
    battle.pass_deadline()
    assert "what they agreed on stands" in battle.client("co").get(battle.dossier().url).text
    assert battle.where("g1") == "D4"


def test_a_ruling_from_a_form_older_than_another_ruling_is_refused(battle):
    client, url = battle.client("webmaster"), battle.battle_url("umpire:ruling")
    form = fields_of(client.get(url).text) | {"winner": "red", "reason": "Mine"}
    battle.rule(Result(None))
    assert "webmaster’s is in force" in client.post(url, form).text
    assert battle.dossier().ruling.result.winner is None


def test_a_screenshot_removed_after_filing_is_kept_as_withdrawn(battle):
    client, url = battle.client("co"), battle.battle_url("combat:report")
    picture = SimpleUploadedFile("a.png", b"\x89PNG\r\n\x1a\n")
    client.post(url, fields_of(client.get(url).text) | {"winner": "red", "screenshots": picture})
    form = fields_of(client.get(url).text) | {
        "remove": battle.dossier().row.screenshots.get().upload_id
    }
    assert "1 withdrawn screenshot" in client.post(url, form, follow=True).text


def test_a_mark_cannot_be_handed_to_someone_at_the_last_minute(battle):
    battle.travel(LAST_SECOND)
    picking.name_leader(battle.dossier("co"), battle.seat("player").user)
    armor = battle.formation("armor")
    appointments.appoint(
        battle.seat("webmaster"), battle.seat("stranger").user, Role.CO, formation=armor
    )
    assert lapses(battle) == [("co", "missed_report")]


def test_only_the_strongest_formation_replaces_a_named_leader(battle):
    picking.name_leader(battle.dossier("co"), battle.seat("player").user)
    with pytest.raises(Refused, match="already leads"):
        picking.name_leader(battle.dossier("ally"), battle.seat("ally").user)


def test_a_mission_that_came_too_late_to_play_marks_no_one(war):
    war.to_battle()
    war.travel(SUNDAY_NIGHT - HOUR)
    war.give_a_mission()
    assert lapses(war) == []


def test_resolving_early_marks_no_one_who_still_had_time_to_contest(battle):
    agree_on(battle)
    battle.travel(FRIDAY + HOUR)
    claim(battle)
    deadlines.resolve_now(battle.seat("webmaster"), battle.stage.pk, "Onward")
    assert lapses(battle) == []


def test_a_contested_claim_is_in_the_queue_even_while_the_mission_is_missing(war):
    war.to_battle()
    agree_on(war)
    war.travel(FRIDAY + HOUR)
    # As an earlier release took it.
    war.dossier().row.parties.filter(side=Side.RED).update(claim="They never came")
    claims.contest(war.dossier("enemy"), "We did", arrived=clock.now())
    queue = queue_of(dossiers_of(war.seat("webmaster"), war.stage))
    assert [item.matter for item in queue] == ["No mission", "Claim contested"]


def test_a_pick_that_times_out_is_announced_once_however_many_sweeps_run(db, travel, monkeypatch):
    war = three_battles(travel, cap=2)
    monkeypatch.setattr(tasks.announce_lapsed_pick, "delay", tasks.announce_lapsed_pick)
    Notice.objects.all().delete()
    war.travel(12 * HOUR)
    for _ in range(3):
        tasks.sweep()
    told = [notice.text[:34] for notice in Notice.objects.filter(user__username="enemy")]
    assert told == ["It is your side's turn to pick a b", "Battle of Altdorf (D4): find a tim"]


def test_a_side_whose_report_was_set_aside_has_not_missed_it_and_one_that_has_is_told(battle):
    battle.report("co", "red")
    editions.new_edition(battle.dossier("webmaster"), "The forces were changed.")
    assert lapses(battle) == [("enemy", "missed_report")]
    home = battle.client("enemy").get("/").text
    assert "on your record that you missed a report" in home
    assert "Turn 1 has ended. The next orders are due by Tue, Jan 12, midnight" in home
