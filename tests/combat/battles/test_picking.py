"""Which battles are played, and who leads them."""

from datetime import UTC, datetime, time, timedelta

import pytest
from django.core.exceptions import PermissionDenied

from campaign.refusal import Refused
from campaign.roster import appointments
from combat.battles import picking
from combat.dossiers import dossiers_of
from combat.permissions import may_lead
from notices.models import Notice
from tests.combat.fronts import settle, three_battles
from umpire.conduct import marking


@pytest.fixture
def capped(db, travel):
    return three_battles(travel, cap=2)


def fates(war):
    return {each.row.place: each.fate for each in dossiers_of(war.seat(None), war.stage)}


def pick(war, who, place):
    return war.client(who).post(war.battle_url("combat:pick", place=place), follow=True).text


def battle_marks(war):
    return [mark for mark in marking.marks_of(war.campaign) if "Battle" in mark.subject]


@pytest.mark.parametrize("cap", [None, 3])
def test_with_no_cap_or_room_for_all_every_battle_is_played(db, travel, cap):
    assert set(fates(three_battles(travel, cap)).values()) == {"live"}


def test_the_sides_pick_in_turn_and_the_rest_are_auto_resolved_with_no_mark(capped):
    assert set(fates(capped).values()) == {"to_be_picked"}
    assert "Pick a battle to be played, by" in capped.client("ally").get("/").text
    assert "other side&#x27;s turn" in pick(capped, "enemy", "D4")
    pick(capped, "ally", "D2")
    pick(capped, "ally", "D2")
    assert "other side&#x27;s turn" in pick(capped, "co", "D4")
    assert "turn to pick" in Notice.objects.filter(user__username="enemy-ally").first().text
    pick(capped, "enemy", "D6")
    assert fates(capped) == {"D2": "live", "D4": "not_picked", "D6": "live"}

    capped.give_a_mission("D4")
    with pytest.raises(Refused, match="not picked"):
        capped.report("co", "red")
    capped.pass_deadline()
    assert battle_marks(capped) == []


def test_a_side_that_does_not_pick_gets_the_largest_battle_and_the_other_still_has_its_turn(capped):
    capped.travel(timedelta(hours=12))
    assert fates(capped) == {"D2": "to_be_picked", "D4": "live", "D6": "to_be_picked"}
    pick(capped, "enemy", "D2")
    assert fates(capped) == {"D2": "live", "D4": "live", "D6": "not_picked"}


def test_if_no_one_picks_the_largest_are_played(capped):
    capped.travel(timedelta(hours=24))
    assert fates(capped) == {"D2": "not_picked", "D4": "live", "D6": "live"}


def test_a_player_cannot_pick(capped):
    with pytest.raises(PermissionDenied):
        picking.pick(capped.dossier("player"))


def test_a_new_cap_holds_at_once_unless_the_week_is_under_way(db, travel):
    war = three_battles(travel, cap=None)
    assert settle(war, cap=1)
    pick(war, "co", "D6")
    assert not settle(war, cap=2)
    assert list(fates(war).values()).count("live") == 1


def test_two_commanders_agree_to_auto_resolve_and_no_one_is_marked(war):
    war.to_battle()
    war.give_a_mission()
    picking.waive(war.dossier("co"), waives=True)
    assert fates(war) == {"D4": "live"}
    assert "Agree to auto-resolve it" in war.client("enemy").get(war.dossier().url).text
    picking.waive(war.dossier("enemy"), waives=True)
    with pytest.raises(Refused, match="both sides have agreed"):
        picking.waive(war.dossier("co"), waives=False)
    war.pass_deadline()
    assert battle_marks(war) == []
    page = war.client("co").get(war.dossier().url).text
    assert "Both sides agreed not to play it, so it was auto-resolved." in page
    assert "Round by round" in page


def test_an_offer_to_auto_resolve_ends_when_taken_back_or_when_a_report_is_filed(war):
    war.to_battle()
    for waives in (True, False):
        picking.waive(war.dossier("co"), waives=waives)
    picking.waive(war.dossier("enemy"), waives=True)
    assert fates(war) == {"D4": "live"}
    war.report("enemy", "blue")
    with pytest.raises(Refused, match="has been reported"):
        picking.waive(war.dossier("co"), waives=True)


def name(war, who):
    form = {"player": war.seat(who).user.pk}
    return war.client("co").post(war.battle_url("combat:leader"), form, follow=True).text


def test_a_player_leads_a_battle_only_while_named_and_on_the_side(war):
    war.to_battle()
    assert not may_lead(war.dossier("player"))
    name(war, "player")
    assert "you are named to schedule, lead and report it" in war.client("player").get("/").text
    war.report("player", "red")
    appointments.dismiss(war.seat("webmaster"), war.seat("player").posts[0].pk)
    assert not may_lead(war.dossier("player"))
    assert war.dossier().teams["red"].answerable.username == "co"


def test_an_enemy_cannot_be_named_to_lead(war):
    war.to_battle()
    assert "Choose someone on your side" in name(war, "enemy")
    assert war.dossier().teams["red"].leader is None


@pytest.mark.parametrize(
    ("day", "at", "slot"),
    [
        (5, time(20), datetime(2027, 1, 10, 2, tzinfo=UTC)),
        (6, time(22, 30), datetime(2027, 1, 11, 4, 30, tzinfo=UTC)),
        (6, time(23), None),
        (0, time(20), None),
    ],
)
def test_the_standing_slot_is_the_battles_time_if_it_ends_within_the_stage(war, day, at, slot):
    settle(war, slot_day=day, slot_time=at)
    war.to_battle()
    assert war.dossier().time == slot


def test_the_settings_form_wants_a_day_and_a_time_together(war):
    client, url = war.client("webmaster"), war.url("umpire:battle-settings")
    assert "both a day and a time" in client.post(url, {"minutes": 60, "slot_day": 5}).text
    client.post(url, {"minutes": 60, "cap": 2, "slot_day": 5, "slot_time": "19:30"})
    assert "Live battles: 2. Standing slot: Saturday at 19:30" in war.text("co", "campaign:log")
