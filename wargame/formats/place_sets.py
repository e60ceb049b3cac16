"""Sets of places as bits, for maps too large to go over one place at a time."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, groupby, islice
from operator import and_, itemgetter, or_
from typing import Self

from wargame.rulebook.map.area_map import AreaMap
from wargame.rulebook.map.graph import Graph
from wargame.rulebook.map.hex_grid import HexGrid, as_hex
from wargame.rulebook.map.places import Area, Hex, Place, hex_named

MOST_COLUMNS = 512
ODD_COLUMNS = int("01" * (MOST_COLUMNS // 2), 2)
ROWS_KEPT = 8192
"""Enough for every list of ranges in the largest map. A stroke changes only a few rows."""


@dataclass(frozen=True)
class PlaceSet(ABC):
    """Some of a map's places. What is not on the map is left out."""

    graph: Graph
    rows: tuple[int, ...]

    @staticmethod
    def of(graph: Graph, places: Iterable[Place] = ()) -> PlaceSet:
        on_map = filter(graph.__contains__, places)
        if isinstance(graph, HexGrid):
            rows = [0] * graph.rows
            for column, row in map(as_hex, on_map):
                rows[row - 1] |= 1 << column - 1
            return HexSet(graph, tuple(rows))
        assert isinstance(graph, AreaMap)
        return AreaSet(graph, (sum({1 << graph.numbers[area] for area in on_map}),))

    @staticmethod
    def listed(graph: Graph, ranges: Iterable[str]) -> PlaceSet:
        """From a file's list, such as A1:D7 and F2, as it is written."""
        if not isinstance(graph, HexGrid):
            return PlaceSet.of(graph, filter(None, map(graph.find, ranges)))
        rows, on_board = [0] * graph.rows, (1 << graph.columns) - 1
        for bands, _ in map(_read, _by_row(ranges)):
            for (top, bottom), bits in bands.items():
                for row in range(top - 1, min(bottom, graph.rows)):
                    rows[row] |= bits & on_board
        return HexSet(graph, tuple(rows))

    @staticmethod
    def covering(graph: Graph, ranges: Iterable[tuple[Hex, Hex] | Area]) -> PlaceSet:
        """From such a list once it is read, without any rectangle that leaves the map."""
        if not isinstance(graph, HexGrid):
            return PlaceSet.of(graph, (each for each in ranges if isinstance(each, Area)))
        rows = [0] * graph.rows
        for first, last in (each for each in ranges if isinstance(each, tuple)):
            for row in range(first.row - 1, last.row) if last in graph else ():
                rows[row] |= (1 << last.column) - (1 << first.column - 1)
        return HexSet(graph, tuple(rows))

    def __or__(self, other: PlaceSet) -> Self:
        return replace(self, rows=tuple(map(or_, self.rows, other.rows)))

    def __and__(self, other: PlaceSet) -> Self:
        return replace(self, rows=tuple(map(and_, self.rows, other.rows)))

    def __invert__(self) -> Self:
        whole_row = (1 << len(self.graph) // len(self.rows)) - 1
        return replace(self, rows=tuple(bits ^ whole_row for bits in self.rows))

    def __len__(self) -> int:
        return sum(map(int.bit_count, self.rows))

    @abstractmethod
    def __contains__(self, place: Place) -> bool: ...

    @abstractmethod
    def __iter__(self) -> Iterator[Place]: ...

    @abstractmethod
    def ranges(self) -> list[str]:
        """As a file lists them."""

    @abstractmethod
    def grown(self) -> PlaceSet:
        """With every adjacent place."""

    @abstractmethod
    def reached_from(self, starts: PlaceSet) -> PlaceSet:
        """Those that are joined, within this set, to any of the starts."""


@dataclass(frozen=True)
class AreaSet(PlaceSet):
    """One row, in which the first area is the lowest bit."""

    graph: AreaMap

    def __contains__(self, place: Place) -> bool:
        return place in self.graph and bool(self.rows[0] >> self.graph.numbers[place] & 1)

    def __iter__(self) -> Iterator[Place]:
        return filter(self.__contains__, self.graph)

    def ranges(self) -> list[str]:
        return sorted(map(str, self))

    def grown(self) -> PlaceSet:
        return self | self.of(self.graph, chain.from_iterable(map(self.graph.adjacent, self)))

    def reached_from(self, starts: PlaceSet) -> PlaceSet:
        reached = set(waiting := list(self & starts))
        for area in waiting:
            waiting += (
                onward := [n for n in self.graph.adjacent(area) if n in self and n not in reached]
            )
            reached.update(onward)
        return self.of(self.graph, reached)


@dataclass(frozen=True)
class HexSet(PlaceSet):
    """Column 1 is a row's lowest bit."""

    graph: HexGrid

    def __contains__(self, place: Place) -> bool:
        if not (isinstance(place, Hex) and place in self.graph):
            return False
        return bool(self.rows[place.row - 1] >> place.column - 1 & 1)

    def __iter__(self) -> Iterator[Hex]:
        for row, bits in enumerate(self.rows, 1):
            for first, last in runs(bits):
                yield from (Hex(column, row) for column in range(first, last + 1))

    def ranges(self) -> list[str]:
        return " ".join(_written(row, bits) for row, bits in enumerate(self.rows, 1)).split()

    def moved(self, board: HexGrid, east: int, south: int) -> HexSet:
        """Onto another board, without whatever falls off it."""
        on_board, old = (1 << board.columns) - 1, dict(enumerate(self.rows, south))
        rows = (old.get(row, 0) << max(east, 0) >> max(-east, 0) for row in range(board.rows))
        return HexSet(board, tuple(bits & on_board for bits in rows))

    def grown(self) -> HexSet:
        rows = list(self.rows)
        for row, bits in enumerate(self.rows):
            rows[row] |= bits << 1 | bits >> 1
            for other, touched in self._touching(row, bits):
                rows[other] |= touched
        return HexSet(self.graph, tuple(rows)) & ~self.of(self.graph)

    def reached_from(self, starts: PlaceSet) -> HexSet:
        rows, waiting = [0] * len(self.rows), dict(enumerate(starts.rows))
        while waiting:
            row, bits = waiting.popitem()
            if bits := _along(self.rows[row] & ~rows[row], bits):
                rows[row] |= bits
                for other, touched in self._touching(row, bits):
                    waiting[other] = waiting.get(other, 0) | touched
        return HexSet(self.graph, tuple(rows))

    def _touching(self, row: int, bits: int) -> Iterator[tuple[int, int]]:
        """The hexes adjacent to these in the rows above and below. Rows count from 0."""
        if self.graph.flat_topped:
            high, low = bits & ODD_COLUMNS, bits & ~ODD_COLUMNS
            above, below = bits | high << 1 | high >> 1, bits | low << 1 | low >> 1
        else:
            above = below = bits | (bits << 1 if row % 2 else bits >> 1)
        if row > 0:
            yield row - 1, above
        if row + 1 < len(self.rows):
            yield row + 1, below


def runs(bits: int) -> Iterator[tuple[int, int]]:
    """The first and last column of each run in a row."""
    return ((run.start() + 1, run.end()) for run in re.finditer("1+", f"{bits:b}"[::-1]))


def hexes_named(ranges: Iterable[str]) -> int:
    """How many hexes the ranges cover, counting a hex each time. One that is no area counts 1."""
    return sum(count for _, count in map(_read, _by_row(ranges)))


def _along(room: int, starts: int) -> int:
    """The runs of a row that hold any of the starts. The reach doubles at each step."""
    reached, east, west, step = starts & room, room, room, 1
    while reached and (east or west):
        reached |= east & reached << step | west & reached >> step
        east, west, step = east & east << step, west & west >> step, step * 2
    return reached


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
