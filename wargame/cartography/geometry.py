"""Points, boxes and lines on the sheet, whose y runs south."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import hypot
from typing import NamedTuple

from wargame.rulebook.map.area_map import UNITS

Point = tuple[float, float]

WIDTH = UNITS
"""A hex from side to side."""


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def __str__(self) -> str:
        return f"{self.x} {self.y} {self.width} {self.height}"

    @property
    def attributes(self) -> str:
        return f'x="{self.x}" y="{self.y}" width="{self.width}" height="{self.height}"'

    def holds(self, point: Point, margin: float = 0) -> bool:
        return (
            self.x - margin <= point[0] <= self.x + self.width + margin
            and self.y - margin <= point[1] <= self.y + self.height + margin
        )


def between(start: Point, end: Point, share: float = 0.5) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def heading(start: Point, end: Point) -> Point:
    """The unit vector from one point toward another."""
    length = hypot(end[0] - start[0], end[1] - start[1]) or 1
    return (end[0] - start[0]) / length, (end[1] - start[1]) / length


def shifted(point: Point, way: Point, ahead: float, right: float = 0) -> Point:
    """A point moved along a heading, and to the right of it."""
    return point[0] + way[0] * ahead - way[1] * right, point[1] + way[1] * ahead + way[0] * right


def xy(point: Point) -> str:
    return f"{round(point[0])} {round(point[1])}"


def polyline(points: Iterable[Point]) -> str:
    return "M" + " ".join([f"{round(x)} {round(y)}" for x, y in points])


def closed(loop: Sequence[Point]) -> str:
    """A polygon in whole-number steps, which are shorter to write than its corners."""
    corners = [(round(x), round(y)) for x, y in loop]
    steps = " ".join([f"{x - left} {y - top}" for (left, top), (x, y) in pairwise(corners)])
    return f"M{xy(loop[0])}l{steps.replace(' -', '-')}z"


def tooth(at: Point, way: Point) -> tuple[Point, ...]:
    """A tooth of a front line, on the right of a heading."""
    return shifted(at, way, -5), shifted(at, way, 0, 9), shifted(at, way, 5)
