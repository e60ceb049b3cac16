"""Combat support, from the order sheet to the mission sheet."""

import pytest

from orders.computer.advice import draft_by_computer
from orders.models import OrderSheet
from tests.war import SCENARIO, War


@pytest.fixture
def war(db, travel):
    return War(travel, SCENARIO | {"rules": {"options": {"support": {}}}})


def allot(war, who="co", was="0", **boxes):
    typed = {f"assets-{name.replace('_', '.', 1)}": count for name, count in boxes.items()}
    url = war.url("orders:sheet", war.stage.pk, "guards")
    return war.client(who).post(url, {"assets-was": was} | typed, follow=True).text


def allotted():
    return OrderSheet.objects.get().orders.allotments


def test_what_is_allotted_is_paid_for_raises_the_odds_and_is_on_the_mission_sheet(war):
    allot(war, g1_artillery=2, g1_air_strikes=1)
    war.submit("guards", g1="move-W")
    words = "Allot 2 artillery batteries and 1 air strike to Unit G1"
    assert words in war.text("co", "orders:sheet", war.stage.pk, "guards")
    war.pass_deadline()
    assert war.position.formations["guards"].logistics == 3000 - 1500
    assert war.dossier().battle.forces["red"].strength == pytest.approx(16_400 * 1.32)
    briefing = war.client("co").get(war.battle_url("combat:briefing")).text
    assert "12 tubes" in briefing
    assert "<dt>Air strikes</dt><dd>1, on call</dd>" in briefing


def test_too_many_is_refused_with_the_limit_and_too_dear_gets_a_warning(war):
    assert "whole number of artillery batteries from 0 to 2" in allot(war, g1_artillery=3)
    assert not OrderSheet.objects.exists()
    page = allot(war, g1_helicopters=2, g1_air_strikes=2, g2_artillery=1)
    assert "Unit G2 will go without 1 of the support asked for: not enough logistics" in page


def test_two_people_who_change_it_at_once_are_asked_which_to_keep(war):
    allot(war, g1_artillery=1)
    page = allot(war, "xo", g2_mines=2)
    assert "Allot 2 minefields to Unit G2" in page
    assert allotted() == {"g1": {"artillery": 1}}


def test_the_computers_draft_keeps_what_the_commander_has_allotted(war):
    allot(war, g3_mines=1)
    draft_by_computer(war.seat("co"), war.stage, [war.formation("guards")])
    assert allotted()["g3"] == {"mines": 1}
    assert allotted().keys() > {"g3"}


def test_a_campaign_without_the_option_has_no_boxes_for_it(db, travel):
    war = War(travel)
    assert "Combat support" not in allot(war, g1_artillery=1)
    assert not OrderSheet.objects.exists()


def test_a_type_that_adds_nothing_to_what_the_unit_is_ordered_to_do_gets_a_warning(war):
    war.draft("guards", g1="move-W", g3="move-W")
    page = allot(war, g1_mines=1, g2_air_strikes=1, g3_mines=1)
    assert "Unit G1 will pay for minefields, which add nothing to its attack" in page
    assert "Unit G2 will pay for air strikes, which add nothing while it stays" in page
    assert "Unit G3 will pay" not in page
