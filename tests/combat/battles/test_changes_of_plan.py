"""When a deadline, a cap or the roster changes a battle, its people are told and not blamed."""

from datetime import time, timedelta

import pytest

from campaign import clock
from campaign.approvals import acts
from campaign.models import Role
from campaign.refusal import Refused
from campaign.roster import appointments
from combat.battles import picking
from combat.dossiers import Fate, dossiers_of
from combat.missions import building
from combat.scheduling import arrangements, claims, seating
from tests.combat.arranging import FRIDAY, SATURDAY, agree, look, offer, told
from tests.combat.fronts import settle, three_battles
from tests.war import War
from umpire.clock import deadlines
from umpire.conduct import marking
from umpire.desk.queue import queue_of
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Result, Unplayed

HOUR = timedelta(hours=1)
CLASH = "clashes with another of your"


@pytest.fixture
def battle(war):
    war.submit("armor")
    war.to_battle()
    war.give_a_mission()
    return war


def move_deadline(war, to):
    act = deadlines.MoveDeadline(was=war.stage.deadline, to=to)
    acts.perform(war.seat("webmaster"), act, "Exams")


def battle_marks(war):
    war.pass_deadline()
    return [mark.kind for mark in marking.marks_of(war.campaign) if "Battle" in mark.subject]


@pytest.mark.parametrize("deadline", [FRIDAY, SATURDAY + HOUR])
def test_a_deadline_moved_before_the_end_of_an_agreed_time_cancels_it(battle, deadline):
    agree(battle)
    move_deadline(battle, deadline)
    assert battle.dossier().time is None
    assert [told(who, "would not end by the deadline") for who in ("co", "enemy")] == [1, 1]
    assert battle_marks(battle) == []


def test_an_agreed_time_that_still_fits_or_has_begun_is_kept(battle):
    agree(battle)
    move_deadline(battle, SATURDAY + 2 * HOUR)
    battle.travel(SATURDAY + HOUR / 6)
    move_deadline(battle, SATURDAY + HOUR * 1.25)
    assert battle.dossier().time == SATURDAY


def test_sides_that_agree_on_another_time_owe_their_reports_again(battle):
    agree(battle)
    move_deadline(battle, SATURDAY)
    agree(battle, FRIDAY)
    assert len(battle_marks(battle)) == 2


def test_proposed_times_past_the_new_deadline_are_dropped_and_silence_is_no_no_show(battle):
    offer(battle, "co", FRIDAY, SATURDAY)
    move_deadline(battle, SATURDAY)
    assert arrangements.offered(battle.dossier().parties[Side.RED]) == [FRIDAY]
    move_deadline(battle, FRIDAY)
    assert (battle.dossier().result, battle_marks(battle)) == (Unplayed(), [])


def test_a_canceled_time_does_not_fall_back_on_a_standing_slot_that_has_passed(battle):
    settle(battle, slot_day=3, slot_time=time(13))
    agree(battle)
    battle.travel(battle.dossier().week.slot + HOUR)
    move_deadline(battle, SATURDAY)
    assert "no time yet" in claims.why_no_claim(battle.dossier(), Side.RED, clock.now())


def test_no_one_is_marked_when_the_deadline_moves_before_the_standing_slot(battle):
    settle(battle, slot_day=5, slot_time=time(13))
    move_deadline(battle, FRIDAY)
    assert battle_marks(battle) == []


def test_a_longer_time_limit_cancels_a_time_that_would_now_run_past_the_deadline(battle):
    agree(battle, battle.stage.deadline - 2 * HOUR)
    settle(battle, minutes=180)
    assert battle.dossier().time is None


@pytest.mark.parametrize("attached", [None, SATURDAY + HOUR / 4])
def test_no_one_misses_an_agreed_time_by_which_there_was_no_mission(war, attached):
    war.to_battle()
    agree(war)
    if attached:
        war.travel(attached)
        war.give_a_mission()
    war.travel(SATURDAY + HOUR)
    with pytest.raises(Refused, match="mission was not ready"):
        claims.claim(war.dossier("co"), "They never came", arrived=clock.now())


def test_the_claim_is_offered_at_home_on_the_summary_and_on_the_report_form(battle):
    agree(battle)
    pages = ["/", battle.dossier().url, battle.battle_url("combat:report")]
    claim = battle.battle_url("combat:schedule") + "#no-show"
    for after, offered in ((-HOUR, False), (HOUR / 2, True), (13 * HOUR, False)):
        battle.travel(SATURDAY + after)
        assert [claim in battle.client("co").get(url).text for url in pages] == [offered] * 3
    battle.travel(SATURDAY + 5 * HOUR)
    assert "or claim a no-show if they did not come" in battle.client("co").get("/").text


def fates(war):
    return {each.row.place: each.fate for each in dossiers_of(war.seat(None), war.stage)}


def test_a_battle_that_is_ruled_on_is_picked_neither_by_hand_nor_by_default(db, travel):
    war = three_battles(travel, cap=1)
    war.rule(Result(Side.RED))
    assert "Pick the Battle of Altdorf" not in war.text("co", "combat:battles")
    with pytest.raises(Refused, match="has ruled"):
        picking.pick(war.dossier("co"))
    travel(war.dossier().picks.due)
    assert fates(war) == {"D4": Fate.NOT_PICKED, "D6": Fate.LIVE, "D2": Fate.NOT_PICKED}


def test_a_ruling_that_leaves_room_for_all_the_rest_ends_the_picking(db, travel):
    war = three_battles(travel, cap=2)
    war.rule(Result(Side.RED))
    assert list(fates(war).values()).count(Fate.LIVE) == 2
    assert told("enemy-ally", "find a time") == 1


def test_a_new_cap_calls_battles_off_and_is_not_spent_on_one_that_is_ruled_on(db, travel):
    war = three_battles(travel, cap=None)
    war.rule(Result(Side.RED))
    settle(war, cap=1)
    assert told("enemy-ally", "it is called off") == told("enemy", "it is called off") == 1
    travel(war.dossier().picks.due)
    picking.announce_lapsed_pick(war.pk)
    assert (fates(war)["D6"], told("enemy-ally", "find a time")) == (Fate.LIVE, 2)


@pytest.fixture
def change_roster(battle, django_capture_on_commit_callbacks):
    def change(leaves=None, takes_over=None):
        with django_capture_on_commit_callbacks(execute=True):
            webmaster = battle.seat("webmaster")
            if leaves:
                appointments.dismiss(webmaster, battle.seat(leaves).posts[0].pk)
            else:
                armor = battle.formation("armor")
                appointments.appoint(
                    webmaster, battle.seat(takes_over).user, Role.CO, formation=armor
                )

    return change


def test_a_battle_that_falls_to_the_computer_is_called_off_and_on_again(battle, change_roster):
    agree(battle)
    change_roster(leaves="enemy")
    assert told("co", "called off, because the computer commands") == 1
    change_roster(takes_over="stranger")
    assert told("co", "it is on again") == 1


def test_replacing_a_commander_calls_nothing_off(battle, change_roster):
    change_roster(takes_over="stranger")
    assert told("co", "called off") == 0


def test_a_replaced_co_is_no_longer_the_builder_and_the_webmaster_is_told(battle, change_roster):
    battle.stage.battles.update(attachment=None)
    building.assign_builder(battle.dossier("webmaster"), battle.seat("enemy").user)
    change_roster(takes_over="stranger")
    assert told("webmaster", "enemy has left, so no one is assigned") == 1
    assert battle.dossier().row.builder is None


def test_a_builder_who_left_under_the_earlier_release_is_not_waited_for(war):
    war.to_battle()
    war.stage.battles.update(builder=war.seat("stranger").user)
    (item,) = queue_of([war.dossier("webmaster")])
    assert item.text == "No one is assigned to build it"


@pytest.mark.parametrize(
    "call_off",
    [
        lambda war: [picking.waive(war.dossier(who), waives=True) for who in ("co", "enemy")],
        lambda war: war.rule(Unplayed()),
    ],
)
def test_a_builder_outside_the_battle_hears_that_it_is_off(battle, call_off):
    building.assign_builder(battle.dossier("webmaster"), battle.seat("ally").user)
    call_off(battle)
    assert told("ally", "auto-resolved") == 1


@pytest.mark.parametrize(("named", "leads"), [("xo", "xo"), (None, "co")])
def test_a_replaced_leader_and_the_enemy_are_told(battle, named, leads):
    picking.name_leader(battle.dossier("co"), battle.seat("player").user)
    picking.name_leader(battle.dossier("co"), battle.seat(named).user)
    assert [told(who, f"{leads} now leads, not player") for who in ("player", "enemy")] == [1, 1]


def test_a_player_is_warned_before_and_after_taking_a_second_seat_at_one_hour(db, travel):
    war = three_battles(travel, cap=None)
    settle(war, slot_day=5, slot_time=time(13))
    assert CLASH not in look(war, "co")
    seating.take(war.dossier("player", "D6"), "Reserve")
    assert CLASH in look(war, "player")
    seating.take(war.dossier("player"), "Reserve")
    assert "Battle in D6" in look(war, "player").partition(CLASH)[2][:200]


@pytest.mark.parametrize(("later", "warnings"), [(HOUR, 1), (1.5 * HOUR, 0)])
def test_a_time_agreed_later_warns_a_player_seated_in_another_campaign(battle, later, warnings):
    other = War(battle.travel)
    other.to_battle()
    at = other.stage.opened_at + 5 * HOUR
    move_deadline(battle, other.stage.deadline + HOUR)
    for war in (battle, other):
        seating.take(war.dossier("player"), "Reserve")
    agree(other, at)
    agree(battle, at + later)
    assert (told("player", CLASH), told("enemy", CLASH)) == (warnings, 0)
    assert ("in A Small War!," in look(battle, "player")) == bool(warnings)
    assert "A Small War!" not in look(battle, "enemy").partition("<main")[2]


def test_a_new_standing_slot_warns_those_seated_twice(db, travel):
    war = three_battles(travel, cap=None)
    for place in ("D4", "D6"):
        seating.take(war.dossier("player", place), "Reserve")
    settle(war, slot_day=5, slot_time=time(13))
    assert told("player", CLASH) == 2
