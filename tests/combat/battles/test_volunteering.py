"""The computer's battles. Red attacks Altdorf (D4), whose defenders have no commander."""

from datetime import time, timedelta
from html import unescape

import pytest

from campaign import clock
from campaign.models import Campaign, Role
from campaign.roster import appointments
from combat.scheduling import claims
from tests.combat.arranging import FRIDAY, SATURDAY, offer, told
from tests.combat.battles.test_picking import battle_marks, fates
from tests.combat.fronts import THREE_FRONTS, settle
from tests.war import War
from umpire.desk.queue import queue_of
from wargame.rulebook.state.battle import Unplayed

VOLUNTEER = "enemy-ally"


def dismiss(war, who):
    appointments.dismiss(war.seat("webmaster"), war.seat(who).posts[0].pk)


def leave_the_armor_holding(war):
    war.submit("armor")
    dismiss(war, "enemy")


@pytest.fixture
def vacant(war):
    settle(war, slot_day=5, slot_time=time(13))
    leave_the_armor_holding(war)
    war.to_battle()
    return war


def press(war, who=VOLUNTEER, place="D4", **data):
    url = war.battle_url("combat:volunteer", place=place)
    return unescape(war.client(who).post(url, data, follow=True).text)


def test_it_is_auto_resolved_on_even_terms_with_no_mission_and_no_mark(vacant):
    assert fates(vacant) == {"D4": "computer"}
    assert (queue_of([vacant.dossier()]), told("co", "find a time")) == ([], 0)
    vacant.give_a_mission()
    vacant.pass_deadline()
    assert (vacant.dossier().result, battle_marks(vacant)) == (Unplayed(), [])
    assert "no one volunteered" in vacant.client("co").get(vacant.dossier().url).text


def test_a_volunteer_makes_it_a_live_battle_and_the_enemy_is_told_once(vacant):
    assert "the computer has your side" in vacant.client(VOLUNTEER).get("/").text
    assert "does not have your side" in press(vacant, "co")
    press(vacant), press(vacant)
    assert (told("co", "in the computer's place"), told("webmaster", "needs a mission")) == (1, 1)
    assert vacant.dossier().time == SATURDAY
    vacant.report(VOLUNTEER, "blue")
    assert "has been reported" in press(vacant, plays="no")
    vacant.pass_deadline()
    assert vacant.dossier().result.winner == "blue"


def test_a_volunteer_who_does_not_come_is_a_no_show_like_anyone(vacant):
    press(vacant)
    vacant.give_a_mission()
    vacant.travel(SATURDAY + timedelta(minutes=20))
    assert "could step back until" in press(vacant, plays="no")
    claims.claim(vacant.dossier("co"), "No one came.", arrived=clock.now())
    vacant.pass_deadline()
    assert vacant.dossier().result == Unplayed("blue")
    assert [(m.user.username, m.kind) for m in battle_marks(vacant)] == [(VOLUNTEER, "no_show")]


def test_stepping_back_forgets_the_enemys_proposal(vacant):
    press(vacant)
    offer(vacant, "co", FRIDAY)
    press(vacant, plays="no")
    assert (fates(vacant), told("co", "stepped back")) == ({"D4": "computer"}, 1)
    press(vacant)
    assert vacant.dossier().parties["red"].unanswered_since is None


def test_a_late_volunteer_cannot_spring_the_slot_on_the_enemy_and_a_later_one_is_refused(vacant):
    vacant.travel(vacant.stage.deadline - timedelta(hours=48))
    press(vacant)
    assert (vacant.dossier().live, vacant.dossier().time) == (True, None)
    press(vacant, plays="no")
    vacant.travel(clock.now() + timedelta(seconds=1))
    assert "volunteers had until" in press(vacant)
    assert not vacant.dossier().live


def test_it_is_the_computers_again_when_the_volunteer_leaves_the_side(vacant):
    press(vacant)
    dismiss(vacant, VOLUNTEER)
    vacant.pass_deadline()
    assert vacant.dossier().fate == "computer"


def test_a_formation_that_falls_vacant_in_midweek_gives_no_advantage_then_or_later(war):
    war.to_battle()
    war.give_a_mission()
    offer(war, "co", FRIDAY)
    assert war.dossier().result == Unplayed("blue")
    enemy = war.seat("enemy").user
    dismiss(war, "enemy")
    war.pass_deadline()
    appointments.appoint(war.seat("webmaster"), enemy, Role.CO, formation=war.formation("armor"))
    assert (war.dossier().result, battle_marks(war)) == (Unplayed(), [])


def test_where_it_has_both_sides_each_needs_a_volunteer_and_a_covered_co_may_be_one(war):
    Campaign.objects.update(computer_covers=True)
    war.pass_deadline()
    press(war, "co")
    assert (war.dossier().fate, told("enemy", "volunteers too")) == ("computer", 1)
    assert "has already volunteered" in press(war, "player")
    press(war, "enemy")
    assert war.dossier().live


@pytest.mark.parametrize(("cap", "played"), [(1, ["D6"]), (2, ["D2", "D6"])])
def test_it_takes_no_pick_and_a_volunteer_needs_room_under_the_cap(db, travel, cap, played):
    war = War(travel, THREE_FRONTS)
    settle(war, cap)
    leave_the_armor_holding(war)
    war.submit("guards", g1="move-W", g2="move-W")
    war.submit("tanks", t1="move-SW")
    war.pass_deadline()
    assert fates(war) == {"D2": "computer", "D4": "computer", "D6": "live"}
    press(war, place="D2")
    assert "no room for another" in press(war, place="D4")
    assert sorted(place for place, fate in fates(war).items() if fate == "live") == played
