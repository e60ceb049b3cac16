"""Flat-topped hexes (G1)."""

from dataclasses import replace
from random import Random

import pytest

from tests.wargame.boards import go, turn_file, unit
from tests.wargame.formats.samples import complaints
from tests.wargame.random_turns import random_orders, random_position
from wargame.formats.turn.turn_file import adjudicate
from wargame.rulebook.forces.orders import Action, Order, Orders
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.hex_grid import HexGrid, Layout
from wargame.rulebook.map.places import Direction, hex_named
from wargame.rulebook.rules.standard import STANDARD
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Result
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.turn import finish, move

FLAT = Board(HexGrid(9, 9, Layout.FLAT))
TURNED = {"NE": "SW", "E": "S", "SE": "SE", "SW": "NE", "W": "N", "NW": "NW"}
ON_FLAT = {"map": {"hexes": "flat"}, "units": {"b1": unit("brigade", "C3")}}


class LeftHanded(HexGrid):
    """Exchanging columns and rows is a reflection, so R3's last tie-break must be reflected too."""

    def bearing(self, start, end):
        return -super().bearing(start, end) % 360


@pytest.mark.parametrize(
    ("hex", "around"), [("C3", "C2 D2 D3 C4 B3 B2"), ("D3", "D2 E3 E4 D4 C4 C3")]
)
def test_even_columns_sit_lower_and_the_directions_run_clockwise_from_north(hex, around):
    assert FLAT.graph.directions == ("N", "NE", "SE", "S", "SW", "NW")
    assert " ".join(map(str, FLAT.neighbors(hex_named(hex)))) == around


def test_distance_is_the_fewest_steps():
    for start in map(hex_named, ("D4", "E5")):
        ring, seen = {start}, {start}
        for steps in range(6):
            assert {hex for hex in FLAT.graph if FLAT.distance(start, hex) == steps} == ring
            ring = {near for hex in ring for near in FLAT.neighbors(hex)} - seen
            seen |= ring


def twin(position):
    board = position.board

    def turned(hexes):
        return tuple(hex.transposed() for hex in hexes)

    roads = {name: turned(road) for name, road in board.roads.items()}
    sources = {side: turned(hexes) for side, hexes in board.sources.items()}
    water = frozenset(turned(board.water))
    flat = Board(
        LeftHanded(board.graph.rows, board.graph.columns, Layout.FLAT), water, roads, sources
    )
    return replace(
        position,
        board=replace(flat, objectives=frozenset(turned(board.objectives))),
        control={hex.transposed(): side for hex, side in position.control.items()},
        works={hex.transposed(): level for hex, level in position.works.items()},
        units={
            id: u._replace(hex=u.hex and u.hex.transposed()) for id, u in position.units.items()
        },
    )


def resolved(position, orders):
    """Results go by who fought, since the dice go by the names of hexes."""
    moved, _ = move(STANDARD, position, orders, Dice(""))
    results = {}
    for battle in moved.battles:
        random = Random(str([force.units for force in battle.forces.values()]))
        losses = {side: {"T80": 3, "M1A1": 2} for side in Side}
        results[battle.hex] = Result(random.choice([None, *Side, *Side]), losses)
    return finish(STANDARD, moved, results, Dice(""))


def test_a_position_and_its_transposed_twin_resolve_alike():
    retreats = 0
    for seed in range(120):
        random = Random(seed)
        position = random_position(random)
        orders = random_orders(random, position)
        turned = {
            id: replace(order, path=tuple(Direction(TURNED[step]) for step in order.path))
            for id, order in orders.units.items()
        }
        after, events = resolved(position, orders)
        assert resolved(twin(position), replace(orders, units=turned))[0] == twin(after), seed
        retreats += sum(event.what == "retreated" for event in events)
    assert retreats > 50


def test_a_turn_file_keeps_its_layout_from_turn_to_turn():
    answer = adjudicate(turn_file(**ON_FLAT, orders={"b1": go("S")}))
    assert answer["after_movement"] == {"b1": "C4"}
    assert adjudicate(answer["next"] | {"orders": {"b1": go("NE")}})["after_movement"]["b1"] == "D3"


def test_a_turn_file_with_a_direction_that_its_map_lacks_is_told_which_it_has():
    assert complaints(adjudicate, turn_file(**ON_FLAT, orders={"b1": go("S", "E")})) == [
        "orders.b1.path[1]: should be 'N', 'NE', 'SE', 'S', 'SW' or 'NW'; found 'E',"
        " which flat-topped hexes lack"
    ]


def test_the_rules_refuse_such_an_order_however_it_reaches_them():
    position = replace(twin(random_position(Random(1))), surprised=None)
    id = next(id for id, each in position.units.items() if each.hex)
    orders = Orders({id: Order(Action.MOVE, (Direction.S, Direction.W))})
    moved, (event,) = move(STANDARD, position, orders, Dice(""))
    assert (event.what, event.rule, event.cause) == ("order_refused", "G1", "no_such_direction")
    assert moved.position == position
