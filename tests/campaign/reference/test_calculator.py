"""The force-ratio calculator."""

import re

import pytest

from campaign.reference.calculator import EXAMPLE, CalculatorForm, table
from tests.campaign.reference.test_reference import prose
from wargame.formats.sections.rules import read_rules
from wargame.rulebook.combat.auto_resolver import chances
from wargame.rulebook.rules.standard import CALCULATOR, STANDARD
from wargame.rulebook.sides import Side


def asked(rules=STANDARD, **given):
    form = CalculatorForm(rules, EXAMPLE | given)
    assert form.is_valid(), form.errors
    return form.reckoning()


def shown(war, **given):
    response = war.client("co").get(war.url("campaign:calculator"), given and EXAMPLE | given)
    assert response.status_code == 200
    return response.text


def test_it_opens_on_a_worked_example_with_both_cells_marked(war):
    html = shown(war)
    assert "Your odds 2:1 Your losses count ×4 The enemy’s count ×4" in prose(html)
    assert re.findall(r"(\d+) <small>(\w+)", html) == [("4", "You"), ("4", "Enemy")]


@pytest.mark.parametrize("side", Side)
def test_it_agrees_with_a_real_battle(war, side):
    war.to_battle()
    battle = war.dossier().battle
    own, enemy = battle.forces[side], battle.forces[side.enemy]
    answer = asked(
        posture=own.posture,
        enemy_posture=enemy.posture,
        strength=str(own.strength),
        enemy_strength=str(enemy.strength),
    )
    assert (answer.own.odds, answer.own.multiplier) == (own.odds, own.multiplier)
    assert (answer.enemy.odds, answer.enemy.multiplier) == (enemy.odds, enemy.multiplier)
    assert answer.chances == (*chances(STANDARD, battle, side), 0)


def test_chosen_odds_replace_the_strengths():
    assert str(asked(odds="1:3").own.odds) == "1:3"
    assert str(asked(odds="4:1", strength="", enemy_strength="").enemy.odds) == "1:4"


def test_a_loss_is_brought_to_the_standard_scale_and_then_multiplied(war):
    text = prose(shown(war, loss="3", scale="12", enemy_loss="0"))
    assert "You lose 20 on the map" in text
    assert "3 in the battle, which is 5 at the standard scale, times 4" in text
    assert "The enemy loses 0 on the map" in text


def test_even_odds_in_contact_mark_one_cell_for_both(war):
    html = shown(war, posture="contact", enemy_posture="contact", odds="1:1")
    assert re.findall(r"(\d+) <small>(\w+)", html) == [("4", "Both")]


def test_it_warns_of_a_battle_too_lopsided_to_play(war):
    assert "is not played" in shown(war, strength="50,000")
    assert "is not played" not in shown(war, strength="49,999.5")


def test_a_narrower_table_caps_the_odds_sooner():
    narrow = {own: {enemy: [9, 8, 1] for enemy in faced} for own, faced in CALCULATOR.items()}
    rules = read_rules({"calculator": narrow})
    answer = asked(rules, strength="40000")
    assert (str(answer.own.odds), answer.own.multiplier, answer.enemy.multiplier) == ("2:1", 1, 9)
    assert {len(row.cells) for row in table(rules, answer)} == {3}


def test_junk_gets_a_message_and_no_answer(war):
    strengths = ["lots", "0", "-5", "nan", "inf", "1e400", "1,5", "9" * 5000, "\0", "<b>"]
    junk = [({"strength": each}, "Your strength must be a number from 1") for each in strengths]
    junk += [
        ({"enemy_strength": " "}, "Give both strengths, or choose the odds"),
        ({"posture": "rout"}, "Choose your posture from the list"),
        ({"enemy_posture": ""}, "Choose the enemy’s posture from the list"),
        ({"enemy_posture": "contact"}, "Hasty attack only ever faces deliberate defense or hasty"),
        ({"odds": "9:2"}, "Choose your odds from the list"),
        ({"loss": "1.5"}, "Your loss must be a whole number from 0"),
        ({"enemy_scale": "0"}, "The enemy’s scale must be a whole number from 1"),
    ]
    for given, message in junk:
        html = shown(war, **given)
        assert message in prose(html), given
        assert "Your losses count" not in html
        assert "<b>" not in html
