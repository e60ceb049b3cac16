"""Work over sets of bits gives what a walk from place to place does."""

from random import Random

import pytest

from wargame.rulebook.map.board import Board
from wargame.rulebook.map.hex_grid import HexGrid, Layout
from wargame.rulebook.map.places import Hex
from wargame.rulebook.sides import Side


def walked(board, start, within):
    reached = {start}
    while more := (board.around(reached) & within) - reached:
        reached |= more
    return reached


@pytest.mark.parametrize("layout", Layout)
@pytest.mark.parametrize("columns", [1, 7, 8, 9, 16])
def test_water_and_closed_borders_part_sets_as_they_part_neighbors(layout, columns):
    grid, random = HexGrid(columns, 9, layout), Random(columns)
    water = {hex for hex in grid if random.random() < 0.15}
    neutrals = {hex: "ab"[hex.row % 2] for hex in grid if random.random() < 0.3}
    board = Board(grid, frozenset(water), neutrals=neutrals)
    control = {hex: random.choice([*Side, Side.RED]) for hex in grid if hex not in water}
    for side, held in board.held(control).items():
        plain = {hex for hex in control if control[hex] is side}
        assert set(held) == plain
        assert set(board.beside(held)) == board.around(plain)
        for start in plain:
            assert set(board.reached_from(start, held)) == walked(board, start, plain)
    assert set(board.beside(board.nowhere.plus(water))) == board.around(water)


def test_a_winding_way_is_followed_to_its_end():
    board = Board(HexGrid(20, 21))
    way = {h for h in board.graph if h.row % 2 or h.column == (20 if h.row % 4 else 1)}
    assert len(way) > 2 * board.nowhere.numbering.ring_limit
    assert set(board.reached_from(Hex(1, 1), board.nowhere.plus(way))) == way
