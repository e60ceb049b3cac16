"""Terrain, rivers and forts. Each unit has 4 strength points of 100, and b1 stands in D4."""

import pytest

from tests.wargame.boards import go, play, turn_file, unit
from wargame.formats.faults import BadFile
from wargame.rulebook.options.battles.forts import Fortified
from wargame.rulebook.sides import Side
from wargame.rulebook.visibility.facts import facts_about

FOUR = {"M1A1": 4}
UNITS = {"b1": unit("brigade", "D4", FOUR), "r1": unit("brigade", "E4", FOUR)}
ATTACK = {"r1": go("W")}
RIVER = [{"name": "River", "course": ["D4/E4"]}]
FORT = {"forts": {"hexes": ["D4"]}}
DIG = {"b1": {"do": "dig"}}


def turn(also=None, units=UNITS, **keys):
    options = {"terrain_defense": {"strength_point": 100}, "forts": {}} | (also or {})
    return play(turn_file(units=units, rules={"options": options}, **keys))


def strengths(played):
    return tuple(played.moved.battles[0].forces[side].strength for side in (Side.RED, Side.BLUE))


def forts(position):
    return list(map(str, position.state(Fortified).hexes))


@pytest.mark.parametrize(
    ("terrain", "bonus"),
    [("city", 2), ("open", 0), ("mountains", 1), ("marsh", 1), ("forest", 1), ("hills", 0)],
)
def test_each_terrain_adds_the_bonus_of_the_manuals_table_and_a_fort_three(terrain, bonus):
    keys = {"geography": {"terrain": {terrain: ["D4", "E4"]}}, "orders": ATTACK}
    assert strengths(turn(**keys)) == (400, 400 + 100 * bonus)
    assert strengths(turn(states=FORT, **keys)) == (400, 700)


def test_with_no_price_for_it_a_strength_point_is_a_quarter_of_the_defender():
    units = UNITS | {"b1": unit("brigade", "D4", {"M1A1": 40})}
    played = turn({"terrain_defense": {}}, units, states=FORT, orders=ATTACK)
    assert strengths(played) == (400, 7000)


def test_only_the_attacker_that_crosses_the_river_is_halved():
    units = UNITS | {"r2": unit("brigade", "E3", FOUR)}
    played = turn(units=units, geography={"rivers": RIVER}, orders=ATTACK | {"r2": go("SW")})
    assert strengths(played) == (600, 400)


def test_a_unit_that_attacks_out_of_a_fort_has_nothing_from_it():
    assert strengths(turn(states=FORT, orders=ATTACK | {"b1": go("E")})) == (400, 400)


def test_the_bonus_is_added_before_morale_multiplies_and_the_facts_give_each_step():
    played = turn(
        {"condition": {}},
        geography={"terrain": {"city": ["D4"]}, "rivers": RIVER},
        states=FORT | {"condition": {"morale": {"b1": 50}}},
        orders=ATTACK,
    )
    assert strengths(played) == (200, 350)
    facts = facts_about(played.rules, played.moved.position, played.moved.battles[0])
    assert [(fact.label, fact.text) for fact in facts] == [
        ("Terrain", "the defense gains 200 (50%)"),
        ("River crossing", "the attack loses 200 (50%)"),
        ("Fort", "the defense gains 100 (17%)"),
        ("Morale", "the defense loses 350 (50%)"),
    ]


@pytest.mark.parametrize(
    ("engineers", "works", "built"),
    [(["b1"], {}, ["D4"]), (["r1"], {"D4": 2}, []), ([], {"D4": 1}, []), ([], {"D4": 2}, ["D4"])],
)
def test_engineers_build_forts_or_with_none_named_anyone_in_finished_works(engineers, works, built):
    assert forts(turn({"forts": {"engineers": engineers}}, works=works, orders=DIG).after) == built


def test_an_engineer_that_is_driven_out_builds_nothing():
    keys = {"orders": DIG | ATTACK, "results": [{"hex": "D4", "winner": "red"}]}
    assert forts(turn({"forts": {"engineers": ["b1"]}}, **keys).after) == []


def test_a_fort_stands_empty_but_is_razed_when_the_hex_changes_hands():
    assert forts(turn(states=FORT, orders={"b1": go("W")}).after) == ["D4"]
    assert forts(turn(states=FORT, orders=ATTACK | {"b1": go("W")}).moved.position) == []
    stormed = turn(states=FORT, orders=ATTACK, results=[{"hex": "D4", "winner": "red"}])
    assert (forts(stormed.moved.position), forts(stormed.after)) == (["D4"], [])


def test_a_fort_is_razed_though_long_moves_give_its_hex_back_within_the_turn():
    units = {"b1": unit("acr", "A4", FOUR), "r1": unit("acr", "E4", FOUR)}
    orders = {"r1": go("W", "NW"), "b1": go("E", "E", "E")}
    played = turn({"action_points": {}}, units, states=FORT, orders=orders)
    assert played.after.control[played.after.units["b1"].hex] is Side.BLUE
    assert (str(played.after.units["b1"].hex), forts(played.after)) == ("D4", [])


def test_an_engineer_must_be_a_unit():
    with pytest.raises(BadFile, match="the engineer b9 is not the id of a unit"):
        turn({"forts": {"engineers": ["b9"]}})
