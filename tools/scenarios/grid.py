"""The hex grid of rule G1, laid over the globe.

A point is measured in hexes east and south of the center of A1. Corners lie on a lattice of whole
numbers, so that the three hexes around a corner agree exactly on where it is.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

from recipe import Frame, RecipeError

Point = tuple[float, float]
Corner = tuple[int, int]

KM_PER_DEGREE = 111.2
ROW_HEIGHT = math.sqrt(3) / 2
# Clockwise from north, so the hexside from each to the next faces NE, E, SE, SW, W, NW.
CORNER_OFFSETS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))


def corner_point(corner: Corner) -> Point:
    return corner[0] / 2, corner[1] * ROW_HEIGHT / 3


class Hex(NamedTuple):
    """Counted from zero; sorts in reading order."""

    row: int
    column: int

    @classmethod
    def parse(cls, name: str) -> Self | None:
        match = re.fullmatch(r"([A-Z]{1,2})([0-9]+)", name)
        if not match:
            return None
        column = 0
        for letter in match[1]:
            column = column * 26 + ord(letter) - ord("A") + 1
        return cls(int(match[2]) - 1, column - 1)

    def __str__(self) -> str:
        first, last = divmod(self.column, 26)
        prefix = chr(ord("A") + first - 1) if first else ""
        return f"{prefix}{chr(ord('A') + last)}{self.row + 1}"

    @property
    def center(self) -> Point:
        return self.column + self.row % 2 / 2, self.row * ROW_HEIGHT

    @property
    def corners(self) -> list[Corner]:
        x, y = 2 * self.column + self.row % 2, 3 * self.row
        return [(x + dx, y + dy) for dx, dy in CORNER_OFFSETS]

    @property
    def neighbors(self) -> list["Hex"]:
        east = self.row % 2
        steps = ((-1, east), (0, 1), (1, east), (1, east - 1), (0, -1), (-1, east - 1))
        return [Hex(self.row + down, self.column + across) for down, across in steps]

    def samples(self) -> Iterator[Point]:
        """Points spread evenly over the hex."""
        x, y = self.center
        for q in range(-3, 4):
            for r in range(max(-3, -3 - q), min(3, 3 - q) + 1):
                yield x + q * ROW_HEIGHT / 6, y + (r + q / 2) / 6


class Hexside(NamedTuple):
    """A hexside walked in one direction, with the hex on either hand."""

    start: Corner
    end: Corner
    left: Hex
    right: Hex

    def __str__(self) -> str:
        return "/".join(map(str, sorted((self.left, self.right))))

    @property
    def middle(self) -> Point:
        (x1, y1), (x2, y2) = self.left.center, self.right.center
        return (x1 + x2) / 2, (y1 + y2) / 2


def nearest(point: Point, hexes: Iterable[Hex]) -> Hex:
    return min(hexes, key=lambda hex_: (math.dist(point, hex_.center), hex_))


class Grid:
    """A sinusoidal projection about the frame's center: rows follow the parallels."""

    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self.hexes = [Hex(r, c) for r in range(frame.rows) for c in range(frame.columns)]
        self.hexsides = [
            Hexside(hex_.corners[i], hex_.corners[(i + 1) % 6], neighbor, hex_)
            for hex_ in self.hexes
            for i, neighbor in enumerate(hex_.neighbors)
            if neighbor in self
        ]
        self._middle = (frame.columns - 0.5) / 2, (frame.rows - 1) * ROW_HEIGHT / 2
        self._hexes_per_degree = KM_PER_DEGREE / frame.km_per_hex

    def __contains__(self, hex_: Hex) -> bool:
        return 0 <= hex_.row < self.frame.rows and 0 <= hex_.column < self.frame.columns

    def named(self, name: str) -> Hex:
        hex_ = Hex.parse(name)
        if hex_ is None or hex_ not in self:
            raise RecipeError(f"{name} is not a hex of the map")
        return hex_

    def on_edge(self, hex_: Hex) -> bool:
        return hex_.row in (0, self.frame.rows - 1) or hex_.column in (0, self.frame.columns - 1)

    def rim(self) -> set[Corner]:
        """The corners at which a line of hexsides runs off the map."""
        hexsides_at = Counter(hexside.end for hexside in self.hexsides)
        return {corner for corner, number in hexsides_at.items() if number == 1}

    def hexes_outside(self, point: Point) -> float:
        """How far the point lies beyond the outermost hex centers."""
        across, down = (abs(p - m) - m for p, m in zip(point, self._middle, strict=True))
        return max(across, down, 0)

    def project(self, latitude: float, longitude: float) -> Point:
        east = (longitude - self.frame.center[1]) * math.cos(math.radians(latitude))
        south = self.frame.center[0] - latitude
        x, y = self._middle
        return x + east * self._hexes_per_degree, y + south * self._hexes_per_degree

    def unproject(self, point: Point) -> tuple[float, float]:
        east = (point[0] - self._middle[0]) / self._hexes_per_degree
        latitude = self.frame.center[0] - (point[1] - self._middle[1]) / self._hexes_per_degree
        return latitude, self.frame.center[1] + east / math.cos(math.radians(latitude))
