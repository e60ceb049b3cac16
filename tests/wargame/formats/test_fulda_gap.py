import math
from collections import Counter

import pytest

from wargame.formats.library import shipped_scenario
from wargame.rulebook.dice import Dice
from wargame.rulebook.forces import Kind, Side
from wargame.rulebook.orders import Action, Order, Orders
from wargame.rulebook.supply import Lines
from wargame.rulebook.turn import finish, move

SCENARIO = shipped_scenario("fulda-gap")
OPENING = SCENARIO.opening
BOARD = OPENING.board
GEOGRAPHY = SCENARIO.geography
TOWNS = {town.name: town.hex for town in GEOGRAPHY.towns}
RIVERS = {river.name: river for river in GEOGRAPHY.rivers}


def center(hex):
    """In hexes east and south."""
    return hex.column + (hex.row % 2 == 0) / 2, hex.row * math.sqrt(3) / 2


def reachable(start, may_step):
    found, frontier = {start}, [start]
    while frontier:
        here = frontier.pop()
        onward = {there for there in BOARD.neighbors(here) if may_step(here, there)} - found
        found |= onward
        frontier += onward
    return found


def touch(one, other):
    """Whether two hexsides share a corner."""
    hexes = {*one, *other}
    return len(hexes) == 3 and all(BOARD.distance(a, b) <= 1 for a in hexes for b in hexes)


def combat_units(side):
    return [unit for unit in OPENING.units.values() if unit.side is side and unit.fights]


def strength(units):
    return sum(SCENARIO.rules.worth(unit.authorized) for unit in units)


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
    hexes = math.dist(center(TOWNS[one]), center(TOWNS[other]))
    assert hexes * GEOGRAPHY.km_per_hex == pytest.approx(km, abs=GEOGRAPHY.km_per_hex)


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


def test_the_border_is_exactly_the_line_between_the_sides():
    (border,) = GEOGRAPHY.borders
    front = {
        frozenset((hex, neighbor))
        for hex in BOARD.hexes()
        for neighbor in BOARD.neighbors(hex)
        if OPENING.control[hex] is not OPENING.control[neighbor]
    }
    assert set(map(frozenset, border.hexsides)) == front


@pytest.mark.parametrize(
    ("river", "one", "other"),
    [
        ("Rhine", "Mainz", "Wiesbaden"),
        ("Rhine", "Koblenz", "Neuwied"),
        ("Main", "Frankfurt", "Offenbach"),
    ],
)
def test_twin_towns_face_each_other_across_their_river(river, one, other):
    assert {TOWNS[one], TOWNS[other]} in map(set, RIVERS[river].hexsides)


def test_the_rhine_cuts_off_the_left_bank():
    rhine = set(map(frozenset, RIVERS["Rhine"].hexsides))
    bank = reachable(TOWNS["Mainz"], lambda *step: frozenset(step) not in rhine)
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
    mouth = RIVERS[tributary].hexsides[-1]
    assert any(touch(mouth, hexside) for hexside in RIVERS[river].hexsides)


def test_all_roads_form_one_network():
    on_roads = {hex for road in BOARD.roads.values() for hex in road}
    assert reachable(TOWNS["Fulda"], BOARD.joined_by_road) == on_roads


def test_the_only_autobahn_across_the_border_crosses_at_herleshausen():
    crossing = [
        road
        for name, road in BOARD.roads.items()
        if name.startswith("A") and len({OPENING.control[hex] for hex in road}) == 2
    ]
    assert [road[0] for road in crossing] == [TOWNS["Herleshausen"]]


@pytest.mark.parametrize("side", Side)
def test_supply_enters_by_road_at_the_edge_of_a_sides_own_ground(side):
    assert BOARD.sources[side]
    for source in BOARD.sources[side]:
        assert OPENING.control[source] is side
        assert len(BOARD.neighbors(source)) < 6
        assert any(source in road for road in BOARD.roads.values())


def test_five_commanders_play_blue_and_three_play_red():
    sides = Counter(formation.side for formation in OPENING.formations.values())
    assert sides == {Side.BLUE: 5, Side.RED: 3}


@pytest.mark.parametrize("formation", OPENING.formations)
def test_a_formation_has_one_hq_and_it_is_supplied(formation):
    (hq,) = (unit for unit in OPENING.units_of(formation) if unit.kind is Kind.HQ)
    assert Lines(BOARD, OPENING.control).reach_source(hq.hex)


@pytest.mark.parametrize("formation", OPENING.formations.values(), ids=lambda each: each.id)
def test_a_formation_earns_three_percent_of_its_strength_and_starts_with_as_much(formation):
    share = formation.income / strength(OPENING.units_of(formation.id))
    assert share == pytest.approx(0.03, abs=0.001)
    assert formation.logistics == formation.income


def test_only_red_starts_with_assets():
    assets = {(formation.side, formation.assets) for formation in OPENING.formations.values()}
    assert assets == {(Side.RED, 12), (Side.BLUE, 0)}


def test_red_is_the_stronger_but_not_overwhelmingly():
    assert 1.25 < strength(combat_units(Side.RED)) / strength(combat_units(Side.BLUE)) < 1.6


def test_no_two_units_share_a_name_or_a_label():
    insignia = SCENARIO.insignia.values()
    assert len({each.name for each in insignia}) == len(insignia)
    assert len({each.label for each in insignia}) == len(insignia)


def test_every_objective_is_a_western_town_that_red_could_reach_in_time():
    for objective in SCENARIO.victory.objectives:
        assert objective in GEOGRAPHY.town_in
        assert OPENING.control[objective] is Side.BLUE
        depth = min(BOARD.distance(unit.hex, objective) for unit in combat_units(Side.RED))
        assert 2 <= depth < SCENARIO.victory.last_turn


def test_every_red_commander_can_fight_a_battle_on_turn_one():
    held = {unit.hex for unit in combat_units(Side.BLUE)}
    attacks = {
        unit.id: Order(Action.MOVE, (BOARD.bearing(unit.hex, target),))
        for unit in combat_units(Side.RED)
        for target in BOARD.neighbors(unit.hex)
        if target in held and unit.kind is Kind.DIVISION
    }
    moved, _ = move(SCENARIO.rules, OPENING, Orders(attacks), Dice("Point Alpha"))

    assert len(moved.battles) >= 5
    engaged = {OPENING.units[id].formation for battle in moved.battles for id in battle.thrusts}
    assert engaged == {id for id, each in OPENING.formations.items() if each.side is Side.RED}

    after, _ = finish(SCENARIO.rules, moved, {}, Dice("Point Alpha"))
    assert any(after.control[hex] is Side.RED for hex in held)
