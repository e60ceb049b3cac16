from collections import Counter
from itertools import pairwise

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
from wargame.formats.library import shipped_file, shipped_scenario
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.forces.units import ACR, BRIGADE, DIVISION, RECON
from wargame.rulebook.sides import Side

SCENARIO = shipped_scenario("central-front")
OPENING = SCENARIO.opening
BOARD = OPENING.board
GEOGRAPHY = SCENARIO.geography
TOWNS = towns(SCENARIO)


@pytest.mark.parametrize(
    ("one", "other", "km"),
    [
        ("Hamburg", "München", 612),
        ("Köln", "Dresden", 474),
        ("Frankfurt", "Praha", 410),
        ("Hannover", "West Berlin", 240),
        ("Bremen", "Szczecin", 385),
        ("Strasbourg", "Passau", 420),
    ],
)
def test_towns_lie_as_far_apart_as_they_really_do_to_within_a_hex(one, other, km):
    distance = km_between(SCENARIO, TOWNS[one], TOWNS[other])
    assert distance == pytest.approx(km, abs=GEOGRAPHY.km_per_hex)


@pytest.mark.parametrize(
    ("side", "names"),
    [
        (Side.BLUE, ["Lübeck", "Helmstedt", "Coburg", "Hof", "Passau", "West Berlin"]),
        (Side.BLUE, ["Sønderborg", "Arnhem", "Liège", "Luxembourg", "Strasbourg"]),
        (Side.RED, ["Wismar", "Salzwedel", "Eisenach", "Plauen", "East Berlin"]),
        (Side.RED, ["Szczecin", "Cheb", "Praha"]),
        (None, ["Basel", "Zürich", "Innsbruck", "Salzburg", "Linz"]),
    ],
)
def test_towns_are_on_their_own_side_and_the_neutrals_on_none(side, names):
    assert {OPENING.control.get(TOWNS[name]) for name in names} == {side}


def test_west_berlin_is_one_hex_with_a_wall_all_around():
    berlin = TOWNS["West Berlin"]
    around = {frozenset((berlin, hex)) for hex in BOARD.neighbors(berlin)}
    assert hexsides(GEOGRAPHY.borders, "Berlin Wall") == around


@pytest.mark.parametrize("port", ["Emden", "Bremerhaven", "Kiel", "Lübeck", "Rostock", "Stralsund"])
def test_a_port_is_on_the_coast(port):
    assert any(BOARD.distance(TOWNS[port], hex) == 1 for hex in BOARD.water)


def test_each_side_draws_supply_through_a_port():
    assert TOWNS["Bremerhaven"] in BOARD.sources[Side.BLUE]
    assert TOWNS["Rostock"] in BOARD.sources[Side.RED]


@pytest.mark.parametrize("river", ["Ems", "Weser", "Elbe", "Oder"])
def test_a_northern_river_reaches_the_sea(river):
    assert ends_at(SCENARIO, river, [{hex} for hex in BOARD.water])


@pytest.mark.parametrize(
    ("tributary", "river"),
    [
        ("Neckar", "Rhine"),
        ("Main", "Rhine"),
        ("Mosel", "Rhine"),
        ("Fulda", "Weser"),
        ("Saale", "Elbe"),
        ("Neisse", "Oder"),
        ("Inn", "Danube"),
    ],
)
def test_a_tributary_ends_at_its_river(tributary, river):
    assert ends_at(SCENARIO, tributary, hexsides(GEOGRAPHY.rivers, river))


def test_the_rhine_cuts_off_the_left_bank():
    rhine = hexsides(GEOGRAPHY.rivers, "Rhine")

    def stays_dry_and_out_of_switzerland(here, there):
        return frozenset((here, there)) not in rhine and there in OPENING.control

    bank = reachable(BOARD, TOWNS["Mainz"], stays_dry_and_out_of_switzerland)
    assert {TOWNS[name] for name in ("Strasbourg", "Koblenz", "Bonn", "Köln", "Nijmegen")} <= bank
    assert not {TOWNS[name] for name in ("Freiburg", "Wiesbaden", "Düsseldorf", "Arnhem")} & bank


def test_only_the_transit_autobahns_join_east_and_west():
    crossing = {
        name
        for name, road in BOARD.roads.items()
        if name.startswith("A") and set(Side) <= {OPENING.control.get(hex) for hex in road}
    }
    assert crossing == {"A2", "A9", "A24", "A115"}


def test_places_have_their_names_of_1988():
    assert "Karl-Marx-Stadt" in TOWNS
    assert "Chemnitz" not in TOWNS


def test_twenty_three_commanders_play_blue_and_ten_play_red():
    sides = Counter(formation.side for formation in OPENING.formations.values())
    assert sides == {Side.BLUE: 23, Side.RED: 10}


@pytest.mark.parametrize(
    ("side", "kinds"),
    [
        (Side.BLUE, {BRIGADE: 67, ACR: 2, RECON: 5}),
        (Side.RED, {DIVISION: 35, RECON: 6}),
    ],
)
def test_the_whole_order_of_battle_is_on_the_map(side, kinds):
    assert Counter(unit.kind for unit in combat_units(SCENARIO, side) if unit.hex) == kinds


def test_the_sides_are_about_equal_once_all_of_blue_has_come_up():
    red, blue = (strength(SCENARIO, combat_units(SCENARIO, side)) for side in (Side.RED, Side.BLUE))
    assert 0.9 < red / blue < 1.1


def test_the_first_echelon_can_fight_all_along_the_front_on_turn_one():
    moved = first_attack(SCENARIO)
    assert attackers(moved) == {"nva5", "2gta", "3sa", "nva3", "8ga", "1gta", "cs1", "cs4"}

    rows = [TOWNS["Lübeck"].row, *sorted(b.hex.row for b in moved.battles), TOWNS["Passau"].row]
    assert max(south - north for north, south in pairwise(rows)) <= 3


def test_red_cannot_win_with_the_objectives_near_the_border_alone():
    red = combat_units(SCENARIO, Side.RED)
    near = [
        objective
        for objective in SCENARIO.victory.objectives
        if any(BOARD.distance(unit.hex, objective) <= 2 for unit in red)
    ]
    assert len(near) < SCENARIO.victory.red_needs


def test_austria_and_switzerland_are_closed_and_all_other_land_is_held():
    scenario = read_scenario(shipped_file("central-front"))
    board, towns = scenario.opening.board, scenario.geography.towns
    closed = {town.name: board.closed[town.hex] for town in towns if town.hex in board.closed}
    assert (closed["Linz"], closed["Zürich"]) == ("austria", "switzerland")
    assert set(filter(board.is_land, board.graph)) - set(scenario.opening.control) == set(
        board.closed
    )
    assert not scenario.rules.governments
