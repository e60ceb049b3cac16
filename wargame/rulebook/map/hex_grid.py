"""A map of hexes, in columns and rows (G1)."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, lru_cache

from wargame.rulebook.map.graph import Graph, Terms
from wargame.rulebook.map.places import NAME, Direction, Hex, Leg, Place, hex_at, hex_named

ROW = math.sqrt(3) / 2
"""From one line of hexes to the next, in hexes' widths."""


class Layout(StrEnum):
    """Which way up the hexes are. Each layout is the other with columns and rows exchanged."""

    POINTY = "pointy"
    FLAT = "flat"


# Each direction, clockwise, as a step in columns and rows: from an even line, and from an odd one.
# The lines are the rows of a pointy-topped board, and the columns of a flat-topped one.
STEPS = {
    Layout.POINTY: {
        Direction.NE: ((1, -1), (0, -1)),
        Direction.E: ((1, 0), (1, 0)),
        Direction.SE: ((1, 1), (0, 1)),
        Direction.SW: ((0, 1), (-1, 1)),
        Direction.W: ((-1, 0), (-1, 0)),
        Direction.NW: ((0, -1), (-1, -1)),
    },
    Layout.FLAT: {
        Direction.N: ((0, -1), (0, -1)),
        Direction.NE: ((1, 0), (1, -1)),
        Direction.SE: ((1, 1), (1, 0)),
        Direction.S: ((0, 1), (0, 1)),
        Direction.SW: ((-1, 1), (-1, 0)),
        Direction.NW: ((-1, 0), (-1, -1)),
    },
}
CLOCKWISE = {layout: tuple(steps) for layout, steps in STEPS.items()}


@dataclass(frozen=True)
class HexGrid(Graph):
    """Even rows of pointy-topped hexes sit half a hex east; even columns of flat ones, south."""

    columns: int
    rows: int
    layout: Layout = Layout.POINTY

    terms = Terms("hex", "hexes", "a hex")

    @cached_property
    def flat_topped(self) -> bool:
        return self.layout is Layout.FLAT

    @cached_property
    def directions(self) -> tuple[Direction, ...]:
        """Clockwise."""
        return CLOCKWISE[self.layout]

    def __iter__(self) -> Iterator[Hex]:
        """In reading order."""
        for row in range(1, self.rows + 1):
            for column in range(1, self.columns + 1):
                yield hex_at(column, row)

    def __len__(self) -> int:
        return self.columns * self.rows

    def __contains__(self, place: object) -> bool:
        return type(place) is Hex and 0 < place[0] <= self.columns and 0 < place[1] <= self.rows

    def __str__(self) -> str:
        return f"{self.columns} × {self.rows} hexes"

    def step(self, hex: Hex, direction: Direction) -> Hex:
        """The next hex in a direction, which may be off the map."""
        column, row = hex
        across, down = STEPS[self.layout][direction][(column if self.flat_topped else row) % 2]
        return hex_at(column + across, row + down)

    def around(self, hex: Hex) -> list[Hex]:
        """All six, clockwise, though some may be off the map."""
        return [self.step(hex, direction) for direction in self.directions]

    def adjacent(self, place: Place) -> tuple[Hex, ...]:
        return tuple(filter(self.__contains__, self.around(as_hex(place))))

    def center(self, place: Place) -> complex:
        at, line = as_hex(place).transposed() if self.flat_topped else as_hex(place)
        along, across = at + (0 if line % 2 else 0.5), line * ROW
        return complex(across, -along) if self.flat_topped else complex(along, -across)

    def distance(self, start: Place, end: Place) -> int:
        assert isinstance(start, Hex)
        assert isinstance(end, Hex)
        (column, row), (to_column, to_row) = start, end
        if self.flat_topped:
            column, row, to_column, to_row = row, column, to_row, to_column
        down = to_row - row
        across = (to_column - (to_row - 1) // 2) - (column - (row - 1) // 2)
        return max(abs(across), abs(down), abs(across + down))

    def within(self, place: Place, reach: int) -> tuple[Hex, ...]:
        return _within(self.columns, self.rows, self.layout, as_hex(place), reach)

    def aside(self, start: Place, place: Place, goal: Place) -> float:
        (left, top), (column, row), (right, bottom) = map(as_hex, (start, place, goal))
        return abs((right - left) * (row - top) - (bottom - top) * (column - left))

    def zigzag(self, start: Place, end: Place) -> float:
        (left, top), (right, bottom) = as_hex(start), as_hex(end)
        return abs(right - left) + abs(bottom - top)

    def follow(self, start: Place, leg: Leg) -> Place | None:
        if isinstance(leg, Direction):
            return self.step(as_hex(start), leg) if leg in self.directions else None
        return leg if leg in self.around(as_hex(start)) else None

    def leg(self, start: Place, end: Place) -> Direction:
        for direction in self.directions:
            if self.step(as_hex(start), direction) == end:
                return direction
        raise ValueError(f"{start} and {end} are not adjacent")

    @property
    def example(self) -> str:
        return str(Hex(3, 4))

    def read(self, typed: str) -> Hex:
        if (hex := hex_named(typed.strip().upper())) not in self:
            last = Hex(self.columns, self.rows)
            raise ValueError(f"{hex} is off the map, which runs from A1 to {last}")
        return hex

    def split(self, typed: str) -> list[str]:
        return typed.replace(",", " ").split()

    def find(self, typed: str) -> Hex | None:
        name = typed.strip().upper()
        return hex_named(name) if NAME.fullmatch(name) and hex_named(name) in self else None


def as_hex(place: Place) -> Hex:
    assert isinstance(place, Hex), f"{place} is on another kind of map"
    return place


@lru_cache(maxsize=8192)
def _within(columns: int, rows: int, layout: Layout, hex: Hex, reach: int) -> tuple[Hex, ...]:
    grid, span = HexGrid(columns, rows, layout), range(-reach, reach + 1)
    box = (hex_at(hex.column + across, hex.row + down) for across in span for down in span)
    return tuple(near for near in box if near in grid and grid.distance(hex, near) <= reach)
