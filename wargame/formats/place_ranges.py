"""A file's lists of places, such as A1:D7 and F2, to and from sets."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby, islice
from operator import itemgetter

from wargame.rulebook.map.graph import Graph
from wargame.rulebook.map.hex_grid import HexGrid
from wargame.rulebook.map.place_sets import HexNumbering, PlaceSet, hex_numbering
from wargame.rulebook.map.places import Area, Hex, hex_named

MOST_COLUMNS = 512
ROWS_KEPT = 8192
"""Enough for every list of ranges in the largest map. A stroke changes only a few rows."""


def places_listed(graph: Graph, ranges: Iterable[str]) -> PlaceSet:
    """From a list as it is written."""
    if not isinstance(graph, HexGrid):
        return PlaceSet.of(graph, filter(None, map(graph.find, ranges)))
    rows, on_board = [0] * graph.rows, (1 << graph.columns) - 1
    for bands, _ in map(_read, _by_row(ranges)):
        for (top, bottom), bits in bands.items():
            for row in range(top - 1, min(bottom, graph.rows)):
                rows[row] |= bits & on_board
    return _in_rows(graph, rows)


def places_covered(graph: Graph, ranges: Iterable[tuple[Hex, Hex] | Area]) -> PlaceSet:
    """From a list once it is read, without any rectangle that leaves the map."""
    if not isinstance(graph, HexGrid):
        return PlaceSet.of(graph, (each for each in ranges if isinstance(each, Area)))
    rows = [0] * graph.rows
    for first, last in (each for each in ranges if isinstance(each, tuple)):
        for row in range(first.row - 1, last.row) if last in graph else ():
            rows[row] |= (1 << last.column) - (1 << first.column - 1)
    return _in_rows(graph, rows)


def as_ranges(places: PlaceSet) -> list[str]:
    if not isinstance(places.numbering, HexNumbering):
        return sorted(map(str, places))
    return " ".join(_written(row, bits) for row, bits in enumerate(rows_of(places), 1)).split()


def moved_onto(hexes: PlaceSet, grid: HexGrid, east: int, south: int) -> PlaceSet:
    """Without whatever falls off that grid."""
    on_board, old = (1 << grid.columns) - 1, dict(enumerate(rows_of(hexes), south))
    rows = (old.get(row, 0) << max(east, 0) >> max(-east, 0) for row in range(grid.rows))
    return _in_rows(grid, (bits & on_board for bits in rows))


def rows_of(hexes: PlaceSet) -> list[int]:
    """Column 1 is a row's lowest bit."""
    assert isinstance(hexes.numbering, HexNumbering)
    return hexes.numbering.parted(hexes.bits)


def runs(bits: int) -> Iterator[tuple[int, int]]:
    """The first and last column of each run in a row."""
    return ((run.start() + 1, run.end()) for run in re.finditer("1+", f"{bits:b}"[::-1]))


def hexes_named(ranges: Iterable[str]) -> int:
    """How many hexes the ranges cover, counting a hex each time. One that is no area counts 1."""
    return sum(count for _, count in map(_read, _by_row(ranges)))


def _in_rows(grid: HexGrid, rows: Iterable[int]) -> PlaceSet:
    numbering = hex_numbering(grid)
    return PlaceSet(numbering, numbering.joined(rows))


def _by_row(ranges: Iterable[str]) -> Iterator[str]:
    """Areas that follow each other in one row end in the same digit."""
    for _, row in groupby(ranges, itemgetter(-1)):
        while text := " ".join(islice(row, MOST_COLUMNS // 2)):
            yield text


@lru_cache(maxsize=ROWS_KEPT)
def _read(text: str) -> tuple[dict[tuple[int, int], int], int]:
    """The columns for each first and last row, and the count of hexes."""
    bands: dict[tuple[int, int], int] = defaultdict(int)
    count = 0
    for area in text.split(" "):
        first, _, last = area.partition(":")
        try:
            (left, top), (right, bottom) = hex_named(first), hex_named(last or first)
        except ValueError:
            count += 1
            continue
        count += max(1, right - left + 1) * max(1, bottom - top + 1)
        if left <= (right := min(right, MOST_COLUMNS)):
            bands[top, bottom] |= (1 << right) - (1 << left - 1)
    return bands, count


@lru_cache(maxsize=ROWS_KEPT)
def _written(row: int, bits: int) -> str:
    return " ".join(
        f"{Hex(first, row)}:{Hex(last, row)}" if last > first else str(Hex(first, row))
        for first, last in runs(bits)
    )
