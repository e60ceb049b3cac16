"""Area maps, on which the same rules run as on hexes."""

import json
from dataclasses import fields, is_dataclass, replace
from math import cos, sin, tau
from unicodedata import normalize

import pytest

from tests.wargame.area_maps import area_for, area_graph, on_areas
from tests.wargame.boards import go, turn_file, unit
from tests.wargame.random_turns import played_turn, played_with_options
from wargame.formats.faults import BadFile
from wargame.formats.turn.turn_file import adjudicate
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.area_map import AreaMap, Shape
from wargame.rulebook.map.hex_grid import HexGrid
from wargame.rulebook.map.places import Area, Hex, area_named, as_area_name, place_named
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Result
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.events import Event
from wargame.rulebook.turn import finish, move


def twin(value):
    """The same position, orders, events or rules, with each hex's area in its place."""
    if isinstance(value, Hex):
        return area_for(value)
    if isinstance(value, HexGrid):
        return area_graph(value)
    if is_dataclass(value):
        return replace(
            value, **{each.name: twin(getattr(value, each.name)) for each in fields(value)}
        )
    if isinstance(value, Event | Unit):
        return value._make(map(twin, value))
    if isinstance(value, dict):
        return {twin(key): twin(each) for key, each in value.items()}
    return type(value)(map(twin, value)) if type(value) in (tuple, frozenset) else value


def by_place(position, orders):
    """Without those that lead off the map, for which there is no area."""
    board, units = position.board, {}
    for id, order in orders.units.items():
        start = position.units[id].hex
        path = board.entered(start, order.path) if start else ()
        if len(path) == len(order.path) and all(map(board.has, path)):
            units[id] = order, replace(order, path=path)
    return (replace(orders, units={id: pair[n] for id, pair in units.items()}) for n in (0, 1))


def resolved(rules, position, orders):
    """Results go by who fought, since the dice go by the names of places."""
    moved, moves = move(rules, position, orders, Dice(""))
    results = {
        b.hex: Result([None, *Side][len(b.forces[Side.RED].units) % 3]) for b in moved.battles
    }
    after, endings = finish(rules, moved, results, Dice(""))
    return moved.battles, moves + endings, after.units, after.control


@pytest.mark.parametrize("played", [played_turn, played_with_options])
def test_random_turns_go_alike_by_direction_by_hex_and_by_area(played):
    battles = 0
    for turn in map(played, range(100)):
        by_direction, by_hex = by_place(turn.before, turn.orders)
        outcome = resolved(turn.rules, turn.before, by_direction)
        assert resolved(turn.rules, turn.before, by_hex) == outcome
        on_the_twin = resolved(*twin((turn.rules, turn.before, by_hex)))
        assert on_the_twin == twin(outcome)
        battles += len(outcome[0])
    assert battles > 50


def star(count):
    """Areas around a hub, clockwise from the north, and an island."""
    spokes = {
        Area(f"Spoke {n}"): (
            500 + round(300 * sin(tau * n / count)),
            500 - round(300 * cos(tau * n / count)),
        )
        for n in range(count)
    }
    shapes = {
        area: Shape(at, (), frozenset([Area("Hub")])) for area, at in reversed(spokes.items())
    }
    shapes[Area("Hub")] = Shape((500, 500), (), frozenset(spokes))
    return AreaMap(shapes | {Area("Isle"): Shape((0, 0), (), frozenset())})


def test_an_area_may_have_any_number_of_neighbors_which_run_clockwise():
    areas = star(9)
    assert areas.adjacent(Area("Hub")) == tuple(f"Spoke {n}" for n in range(9))
    assert areas.bearing(Area("Hub"), Area("Spoke 3")) == 120
    assert areas.distance(Area("Spoke 1"), Area("Spoke 2")) == 2
    assert areas.within(Area("Spoke 1"), 1) == ("Hub", "Spoke 1")
    assert areas.distance(Area("Isle"), Area("Hub")) == len(areas)


def test_an_area_is_found_in_any_case_and_spacing():
    assert [star(3).find(text) for text in ("  spoke   2 ", "HUB", "Spoke")] == [
        "Spoke 2",
        "Hub",
        None,
    ]


@pytest.mark.parametrize(
    "name", ["C4", "NE", "", " Tata", "a/b", "<b>", 'a"', "=1", "a,b", "x" * 51, "a\u202e"]
)
def test_a_name_that_could_be_mistaken_for_something_else_is_refused_and_can_be_mended(name):
    with pytest.raises(ValueError, match="area"):
        area_named(name)
    assert place_named(mended := as_area_name(name)) == mended


def test_a_step_to_an_area_that_is_not_adjacent_is_refused():
    file = on_areas(turn_file(units={"b1": unit("brigade", "C3")}, orders={"b1": go("W")}))
    assert adjudicate(file)["after_movement"]["b1"] == area_for("B3")
    file["orders"]["b1"]["path"] = [area_for("A3")]
    assert adjudicate(file)["refused"] == {"b1": "not_adjacent"}
    file["orders"]["b1"]["path"] = ["W"]
    with pytest.raises(BadFile, match="should be an area's name; found the direction 'W'"):
        adjudicate(file)


def test_the_next_turn_file_of_an_area_map_can_be_played_in_its_turn():
    file = on_areas(turn_file(units={"b1": unit("brigade", "C3")}, orders={"b1": go("W")}))
    following = adjudicate(file)["next"] | {
        "orders": {"b1": {"do": "move", "path": [area_for("A3")]}}
    }
    assert adjudicate(json.loads(json.dumps(following)))["after_movement"]["b1"] == area_for("A3")


def test_an_accent_that_is_stored_apart_from_its_letter_makes_the_same_name():
    file = on_areas(turn_file(units={"b1": unit("brigade", "C3")}, orders={"b1": go("W")}))
    apart = json.loads(normalize("NFD", json.dumps(file["map"], ensure_ascii=False)))
    assert adjudicate(file | {"map": apart})["after_movement"]["b1"] == area_for("B3")
