"""Rule G1."""

import pytest

from wargame.rulebook.map.board import Board
from wargame.rulebook.map.graph import swing
from wargame.rulebook.map.hex_grid import HexGrid
from wargame.rulebook.map.places import hex_named


def hexes(names):
    return tuple(map(hex_named, names.split()))


BOARD = Board(HexGrid(9, 7))


def test_the_directions_run_clockwise_from_north_east():
    assert BOARD.graph.directions == ("NE", "E", "SE", "SW", "W", "NW")


@pytest.mark.parametrize(
    ("name", "around"), [("C3", "C2 D3 C4 B4 B3 B2"), ("C4", "D3 D4 D5 C5 B4 C3")]
)
def test_steps_bearings_and_neighbors_agree_with_the_rule(name, around):
    hex, around = hex_named(name), hexes(around)
    assert tuple(BOARD.graph.step(hex, direction) for direction in BOARD.graph.directions) == around
    assert tuple(BOARD.graph.leg(hex, each) for each in around) == BOARD.graph.directions
    assert BOARD.neighbors(hex) == around


@pytest.mark.parametrize(
    ("name", "around"), [("A1", "B1 A2"), ("I2", "I3 H2 I1"), ("I7", "I6 H7 H6")]
)
def test_the_edge_of_the_map_has_fewer_neighbors(name, around):
    assert BOARD.neighbors(hex_named(name)) == hexes(around)


def test_water_is_on_the_map_but_is_no_neighbor_and_adds_no_distance():
    a1, b1, c1 = hexes("A1 B1 C1")
    lake = Board(HexGrid(3, 1), water=frozenset([b1]))
    assert (lake.has(b1), lake.is_land(b1)) == (True, False)
    assert lake.neighbors(a1) == ()
    assert lake.distance(a1, c1) == 2


@pytest.mark.parametrize("other", hexes("C3 E3"))
def test_there_is_no_bearing_to_a_hex_that_is_not_adjacent(other):
    with pytest.raises(ValueError, match=f"C3 and {other} are not adjacent"):
        BOARD.graph.leg(hex_named("C3"), other)


def test_distance_is_the_fewest_steps_between_any_two_hexes():
    for start in BOARD.graph:
        ring, seen, steps = {start}, set(), 0
        while ring:
            assert {BOARD.distance(start, hex) for hex in ring} == {steps}
            seen |= ring
            ring, steps = {near for hex in ring for near in BOARD.neighbors(hex)} - seen, steps + 1
        assert len(seen) == 63


@pytest.mark.parametrize(
    ("line", "swings"), [("NE", [0, 1, 2, 3, -2, -1]), ("W", [2, 3, -2, -1, 0, 1])]
)
def test_a_swing_counts_hexsides_clockwise_of_a_line(line, swings):
    grid, middle = BOARD.graph, hex_named("C3")
    bearings = {way: grid.bearing(middle, grid.step(middle, way)) for way in grid.directions}
    assert [swing(bearings[line], each) / 60 for each in bearings.values()] == swings


def test_a_road_joins_only_the_hexes_that_follow_each_other_on_it():
    c3, d3, c4, b4 = hexes("C3 D3 C4 B4")
    board = Board(HexGrid(9, 7), roads={"bend": (c3, d3, c4), "spur": (b4, c3)})
    joined = {(a, b) for a in board.graph for b in board.graph if board.joined_by_road(a, b)}
    assert joined == {(c3, d3), (d3, c3), (d3, c4), (c4, d3), (b4, c3), (c3, b4)}


def test_the_hexes_come_in_reading_order():
    assert tuple(HexGrid(3, 2)) == hexes("A1 B1 C1 A2 B2 C2")
