"""Fitting a battle to its players (T1)."""

import pytest
from django.core.exceptions import PermissionDenied

from campaign.refusal import Refused
from combat.battles import players, weeks
from notices.models import Notice
from tests.combat.fronts import THREE_FRONTS
from tests.orders.sandboxes import Fields, Sandbox
from tests.war import T80, War
from wargame.rulebook.sides import Side


def usually(war, number):
    unchanged = {"cap": None, "slot_day": None, "slot_time": None, "minutes": 90}
    weeks.change_settings(war.seat("webmaster"), players=number, **unchanged)


@pytest.fixture
def fitted(war):
    usually(war, 3)
    war.to_battle()
    return war


def press(war, who, do, number):
    url = war.battle_url("combat:players")
    return war.client(who).post(url, {"do": do, "players": number}, follow=True).text


def blue(war, place="D4"):
    return war.dossier(place=place).forces[Side.BLUE].fielded


def test_a_campaign_that_names_no_number_plays_at_the_fixed_scale(war):
    war.to_battle()
    assert blue(war) == {"M1A1": 10, "M113": 5}
    assert "at the fixed scale" in war.client("co").get(war.dossier().url).text


def test_the_forces_change_once_both_leaders_agree_and_a_second_click_does_nothing(fitted):
    assert blue(fitted) == {"M1A1": 8, "M113": 4}
    for _ in range(2):
        assert "Your side has proposed 6" in press(fitted, "co", "propose", 6)
    assert blue(fitted) == {"M1A1": 8, "M113": 4}
    assert Notice.objects.filter(user__username="enemy", text__contains="proposes 6").count() == 1
    for _ in range(2):
        assert "<strong>6 players a side" in press(fitted, "enemy", "agree", 6)
    assert (blue(fitted), fitted.dossier().row.edition) == ({"M1A1": 16, "M113": 8}, 2)


def test_no_one_agrees_to_their_own_offer_or_to_one_that_has_changed(fitted):
    press(fitted, "co", "propose", 6)
    assert "withdrawn, or has been replaced" in press(fitted, "co", "agree", 6)
    press(fitted, "co", "propose", 8)
    assert "withdrawn, or has been replaced" in press(fitted, "enemy", "agree", 6)
    press(fitted, "enemy", "drop", 6)
    assert "East proposes 8" in press(fitted, "enemy", "propose", "many")
    assert "East proposes" not in press(fitted, "enemy", "drop", 8)
    assert fitted.dossier().row.players == 3
    with pytest.raises(PermissionDenied):
        players.propose(fitted.dossier("player"), 5)


@pytest.mark.parametrize("reason", ["mission is attached", "has been reported"])
def test_the_number_is_fixed_by_a_mission_or_a_report(fitted, reason):
    players.propose(fitted.dossier("co"), 6)
    fitted.give_a_mission() if "mission" in reason else fitted.report("co", "red")
    with pytest.raises(Refused, match=reason):
        players.agree(fitted.dossier("enemy"), 6)
    assert "How many will play" not in fitted.client("co").get(fitted.dossier().url).text


def test_the_desks_number_reaches_only_the_battles_that_no_one_has_shaped(db, travel):
    war = War(travel, THREE_FRONTS)
    war.submit("guards", g1="move-W", g2="move-W")
    war.submit("tanks", t1="move-SW")
    war.pass_deadline()
    war.give_a_mission("D2")
    for who in ("co", "enemy"):
        players.propose(war.dossier(who), 9)
    war.client("webmaster").post(war.url("umpire:battle-settings"), {"minutes": 90, "players": 5})
    numbers = {place: war.dossier(place=place).row.players for place in ("D2", "D4", "D6")}
    assert numbers == {"D2": None, "D4": 9, "D6": 5}


@pytest.mark.parametrize(("number", "tanks"), [(3, 4), (6, 8)])
def test_half_a_force_lost_costs_the_same_at_any_scale_and_the_record_bears_it_out(
    war, number, tanks
):
    usually(war, number)
    war.to_battle()
    battles = war.stage
    war.report("co", "red", blue={"M1A1": tanks}, red={T80: 1})
    war.pass_deadline()
    assert war.position.units["a1"].equipment == {"M1A1": 80 - 40 * 3 // 8, "M113": 40}
    assert "lost 15 M1A1 in the battle for D4 (Altdorf), at ×3/8" in (
        war.client("co").get(war.dossier().url).text
    )
    replayed = Sandbox(war, "co", battles).adjudicated()["next"]["units"][1]
    assert replayed["equipment"] == {"M1A1": 65, "M113": 40}


def test_forces_that_a_webmaster_adjusts_still_lose_by_share(fitted):
    url, client = fitted.battle_url("combat:forces"), fitted.client("webmaster")
    typed = {"blue-M1A1": 4, "blue-M113": 2, "scale-blue": 1, "reason": "A small map"}
    client.post(url, Fields(client.get(url).text).values | typed)
    assert fitted.dossier().forces[Side.BLUE].scale == 20
    fitted.report("co", "red", blue={"M1A1": 2})
    assert fitted.dossier().result.losses[Side.BLUE] == {"M1A1": 40}
