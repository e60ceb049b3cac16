"""Where hexes lie on the sheet. A hex is 100 units wide, and its corners are whole numbers."""

from collections.abc import Collection, Iterable
from itertools import groupby
from math import hypot
from typing import NamedTuple

from wargame.rulebook.board import Board
from wargame.rulebook.hexes import Hex

Point = tuple[float, float]

WIDTH = 100
ROW = 87
MARGIN = 24
CORNERS = ((0, -58), (50, -29), (50, 29), (0, 58), (-50, 29), (-50, -29))
"""Clockwise from the top. Corners n and n + 1 bound the side toward the board's direction n."""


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


def center(hex: Hex) -> tuple[int, int]:
    indent = 0 if hex.row % 2 else WIDTH // 2
    return MARGIN + WIDTH * hex.column - 50 + indent, MARGIN + ROW * hex.row - 29


def corner(hex: Hex, number: int) -> tuple[int, int]:
    (x, y), (across, down) = center(hex), CORNERS[number % 6]
    return x + across, y + down


def sheet(board: Board) -> Box:
    return Box(0, 0, WIDTH * board.columns + 50 + 2 * MARGIN, ROW * board.rows + 29 + 2 * MARGIN)


def bounds(hexes: Collection[Hex], across: int, down: int) -> Box:
    """The box around some hexes' centers, with room to spare on each side."""
    xs, ys = zip(*map(center, hexes), strict=True)
    left, top = min(xs) - across, min(ys) - down
    return Box(left, top, max(xs) + across - left, max(ys) + down - top)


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
    return "M" + " ".join(map(xy, points))


def outline(at: Point, scale: float = 1) -> str:
    """The path around the hex with this center."""
    return polyline((at[0] + x * scale, at[1] + y * scale) for x, y in CORNERS) + "z"


def area(hexes: Iterable[Hex]) -> str:
    """A path that fills some hexes. Each run along a row is one shape, which keeps it short."""
    shapes = []
    for row, in_row in groupby(sorted((row, column) for column, row in hexes), lambda at: at[0]):
        for _, run in groupby(enumerate(in_row), lambda each: each[1][1] - each[0]):
            columns = [column for _, (_, column) in run]
            top, bottom = "l50-29 50 29" * len(columns), "l-50 29-50-29" * len(columns)
            shapes.append(f"M{xy(corner(Hex(columns[0], row), 5))}{top}v58{bottom}z")
    return "".join(shapes)


def blocks(hexes: Iterable[Hex]) -> list[list[Hex]]:
    """Hexes in small blocks. A browser skips a short path that is out of sight, but works through
    the whole of a long one for every tile that it paints."""
    found: dict[tuple[int, int], list[Hex]] = {}
    for hex in sorted(hexes):
        found.setdefault((hex.column // 3, hex.row // 3), []).append(hex)
    return list(found.values())


def placed(drawing: str, hex: Hex, offset: Point = (0, 0)) -> str:
    """A drawing moved to a hex, or to a spot in it."""
    x, y = center(hex)
    return f'<g transform="translate({xy((x + offset[0], y + offset[1]))})">{drawing}</g>'
