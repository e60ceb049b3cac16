"""Sets of hexes as one integer for each row, for maps too large to go over hex by hex."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, islice
from operator import and_, itemgetter, or_

from wargame.rulebook.map.board import Board
from wargame.rulebook.map.hexes import Hex, hex_named

MOST_COLUMNS = 512
ODD_COLUMNS = int("01" * (MOST_COLUMNS // 2), 2)
ROWS_KEPT = 8192
"""Enough for every list of areas in the largest map. A stroke changes only a few rows."""


@dataclass(frozen=True)
class HexSet:
    """Some of a board's hexes. Column 1 is a row's lowest bit."""

    board: Board
    rows: tuple[int, ...]

    @classmethod
    def of(cls, board: Board, hexes: Iterable[Hex] = ()) -> HexSet:
        rows = [0] * board.rows
        for column, row in filter(board.has, hexes):
            rows[row - 1] |= 1 << column - 1
        return cls(board, tuple(rows))

    @classmethod
    def listed(cls, board: Board, areas: Iterable[str]) -> HexSet:
        """The part of a file's list of areas, such as A1:D7, that is on the board."""
        rows, on_board = [0] * board.rows, (1 << board.columns) - 1
        for bands, _ in map(_read, _by_row(areas)):
            for (top, bottom), bits in bands.items():
                for row in range(top - 1, min(bottom, board.rows)):
                    rows[row] |= bits & on_board
        return cls(board, tuple(rows))

    @classmethod
    def covering(cls, board: Board, areas: Iterable[tuple[Hex, Hex]]) -> HexSet:
        """Of those rectangles, each from corner to corner, that keep to the board."""
        rows = [0] * board.rows
        for first, last in areas:
            for row in range(first.row - 1, last.row) if board.has(last) else ():
                rows[row] |= (1 << last.column) - (1 << first.column - 1)
        return cls(board, tuple(rows))

    def areas(self) -> list[str]:
        """As a file lists them: runs along each row."""
        return " ".join(_written(row, bits) for row, bits in enumerate(self.rows, 1)).split()

    def __or__(self, other: HexSet) -> HexSet:
        return HexSet(self.board, tuple(map(or_, self.rows, other.rows)))

    def __and__(self, other: HexSet) -> HexSet:
        return HexSet(self.board, tuple(map(and_, self.rows, other.rows)))

    def __invert__(self) -> HexSet:
        on_board = (1 << self.board.columns) - 1
        return HexSet(self.board, tuple(bits ^ on_board for bits in self.rows))

    def __contains__(self, hex: Hex) -> bool:
        return self.board.has(hex) and bool(self.rows[hex.row - 1] >> hex.column - 1 & 1)

    def __iter__(self) -> Iterator[Hex]:
        for row, bits in enumerate(self.rows, 1):
            for first, last in runs(bits):
                yield from (Hex(column, row) for column in range(first, last + 1))

    def __len__(self) -> int:
        return sum(map(int.bit_count, self.rows))

    def moved(self, board: Board, east: int, south: int) -> HexSet:
        """Onto another board, without whatever falls off it."""
        on_board, old = (1 << board.columns) - 1, dict(enumerate(self.rows, south))
        rows = (old.get(row, 0) << max(east, 0) >> max(-east, 0) for row in range(board.rows))
        return HexSet(board, tuple(bits & on_board for bits in rows))

    def grown(self) -> HexSet:
        """With every adjacent hex."""
        rows = list(self.rows)
        for row, bits in enumerate(self.rows):
            rows[row] |= bits << 1 | bits >> 1
            for other, touched in self._touching(row, bits):
                rows[other] |= touched
        return HexSet(self.board, tuple(rows)) & ~HexSet.of(self.board)

    def reached_from(self, starts: HexSet) -> HexSet:
        """Those that are joined, within this set, to any of the starts."""
        rows, waiting = [0] * len(self.rows), dict(enumerate(starts.rows))
        while waiting:
            row, bits = waiting.popitem()
            if bits := _along(self.rows[row] & ~rows[row], bits):
                rows[row] |= bits
                for other, touched in self._touching(row, bits):
                    waiting[other] = waiting.get(other, 0) | touched
        return HexSet(self.board, tuple(rows))

    def _touching(self, row: int, bits: int) -> Iterator[tuple[int, int]]:
        """The hexes adjacent to these in the rows above and below. Rows count from 0."""
        if self.board.flat_topped:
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


def hexes_named(areas: Iterable[str]) -> int:
    """How many hexes the areas cover, counting a hex each time. One that is no area counts 1."""
    return sum(count for _, count in map(_read, _by_row(areas)))


def _along(room: int, starts: int) -> int:
    """The runs of a row that hold any of the starts. The reach doubles at each step."""
    reached, east, west, step = starts & room, room, room, 1
    while reached and (east or west):
        reached |= east & reached << step | west & reached >> step
        east, west, step = east & east << step, west & west >> step, step * 2
    return reached


def _by_row(areas: Iterable[str]) -> Iterator[str]:
    """Areas that follow each other in one row end in the same digit."""
    for _, row in groupby(areas, itemgetter(-1)):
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
