from collections import Counter

import pytest

from tests.wargame.formats.surveying import (
    attackers,
    combat_units,
    ends_at,
    first_attack,
    hexsides,
    km_between,
    reachable,
    strength,
    towns,
)
from wargame.formats.library import shipped_scenario
from wargame.rulebook.sides import Side

SCENARIO = shipped_scenario("fulda-gap")
OPENING = SCENARIO.opening
BOARD = OPENING.board
GEOGRAPHY = SCENARIO.geography
TOWNS = towns(SCENARIO)


@pytest.mark.parametrize(
    ("one", "other", "km"),
    [
        ("Frankfurt", "Fulda", 86),
        ("Frankfurt", "Kassel", 146),
        ("Erfurt", "Eisenach", 50),
        ("Erfurt", "Mainz", 224),
        ("Koblenz", "Jena", 289),
        ("Göttingen", "Würzburg", 194),
    ],
)
def test_towns_lie_as_far_apart_as_they_really_do_to_within_a_hex(one, other, km):
    distance = km_between(SCENARIO, TOWNS[one], TOWNS[other])
    assert distance == pytest.approx(km, abs=GEOGRAPHY.km_per_hex)


@pytest.mark.parametrize(
    ("west", "east"),
    [
        ("Hünfeld", "Geisa"),
        ("Bad Hersfeld", "Vacha"),
        ("Herleshausen", "Eisenach"),
        ("Witzenhausen", "Heiligenstadt"),
        ("Mellrichstadt", "Meiningen"),
        ("Coburg", "Sonneberg"),
    ],
)
def test_border_towns_are_in_the_right_germany(west, east):
    assert OPENING.control[TOWNS[west]] is Side.BLUE
    assert OPENING.control[TOWNS[east]] is Side.RED


def test_every_hex_is_land_and_belongs_to_a_side():
    assert OPENING.control.keys() == set(BOARD.graph)


@pytest.mark.parametrize(
    ("river", "one", "other"),
    [
        ("Rhine", "Mainz", "Wiesbaden"),
        ("Rhine", "Koblenz", "Neuwied"),
        ("Main", "Frankfurt", "Offenbach"),
    ],
)
def test_twin_towns_face_each_other_across_their_river(river, one, other):
    assert {TOWNS[one], TOWNS[other]} in hexsides(GEOGRAPHY.rivers, river)


def test_the_rhine_cuts_off_the_left_bank():
    rhine = hexsides(GEOGRAPHY.rivers, "Rhine")
    bank = reachable(BOARD, TOWNS["Mainz"], lambda *step: frozenset(step) not in rhine)
    assert {name for name, hex in TOWNS.items() if hex in bank} == {
        *("Worms", "Alzey", "Mainz", "Bingen", "Bad Kreuznach"),
        *("Kirn", "Simmern", "St. Goar", "Koblenz"),
    }


@pytest.mark.parametrize(
    ("tributary", "river"),
    [
        ("Main", "Rhine"),
        ("Lahn", "Rhine"),
        ("Kinzig", "Main"),
        ("Werra", "Weser"),
        ("Fulda", "Weser"),
        ("Eder", "Fulda"),
    ],
)
def test_a_tributary_ends_at_its_river(tributary, river):
    assert ends_at(SCENARIO, tributary, hexsides(GEOGRAPHY.rivers, river))


def test_the_only_autobahn_across_the_border_crosses_at_herleshausen():
    crossing = [
        road
        for name, road in BOARD.roads.items()
        if name.startswith("A") and len({OPENING.control[hex] for hex in road}) == 2
    ]
    assert [road[0] for road in crossing] == [TOWNS["Herleshausen"]]


def test_five_commanders_play_blue_and_three_play_red():
    sides = Counter(formation.side for formation in OPENING.formations.values())
    assert sides == {Side.BLUE: 5, Side.RED: 3}


def test_red_is_the_stronger_but_not_overwhelmingly():
    red, blue = (strength(SCENARIO, combat_units(SCENARIO, side)) for side in (Side.RED, Side.BLUE))
    assert 1.25 < red / blue < 1.6


def test_no_objective_can_fall_on_turn_one():
    for unit in combat_units(SCENARIO, Side.RED):
        assert set(BOARD.neighbors(unit.hex)).isdisjoint(SCENARIO.victory.objectives)


def test_every_red_commander_can_fight_a_battle_on_turn_one():
    red = {id for id, each in OPENING.formations.items() if each.side is Side.RED}
    assert attackers(first_attack(SCENARIO)) == red
