"""Sets of hexes kept by row agree with the board's own arithmetic."""

from hypothesis import given
from hypothesis import strategies as st

from wargame.formats.fields import ranges_of
from wargame.formats.place_ranges import as_ranges, hexes_named, moved_onto, places_listed
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.hex_grid import HexGrid, Layout
from wargame.rulebook.map.place_sets import PlaceSet
from wargame.rulebook.map.places import Hex

boards = st.sampled_from([HexGrid(12, 11, layout) for layout in Layout])
hexes = st.builds(Hex, st.integers(1, 12), st.integers(1, 11))


@given(boards, st.sets(hexes))
def test_areas_are_read_and_written_as_a_file_has_them(board, some):
    assert places_listed(board, ranges_of(some)) == PlaceSet.of(board, some)
    assert as_ranges(PlaceSet.of(board, some)) == ranges_of(some)


def test_what_is_off_the_board_is_left_out_but_counted():
    areas = ["B2:ZZZ9999", "A7", "A1:A1", "no hex"]
    assert as_ranges(places_listed(HexGrid(3, 3), areas)) == ["A1", "B2:C2", "B3:C3"]
    assert hexes_named(["B2:D3", "A7", "B2", "?"]) == 9


@given(boards, st.sets(hexes))
def test_growing_adds_every_neighbor(board, some):
    assert PlaceSet.of(board, some).grown() == PlaceSet.of(board, some | Board(board).around(some))


@given(boards, st.sets(hexes, min_size=30), st.sets(hexes, max_size=3))
def test_a_fill_reaches_what_is_joined_and_no_more(board, walls, starts):
    reached = starts - walls
    while more := Board(board).around(reached) - walls - reached:
        reached |= more
    room = ~PlaceSet.of(board, walls)
    assert room.reached_from(PlaceSet.of(board, starts)) == PlaceSet.of(board, reached)


@given(boards, st.sets(hexes), st.integers(-13, 13), st.integers(-13, 13))
def test_moving_drops_what_falls_off(board, some, east, south):
    other, moved = HexGrid(9, 14), (Hex(column + east, row + south) for column, row in some)
    assert moved_onto(PlaceSet.of(board, some), other, east, south) == PlaceSet.of(other, moved)
