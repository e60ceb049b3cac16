"""Where hexes lie on the sheet. A hex is 100 units from side to side, with whole-number corners.

A flat-topped sheet is a pointy-topped one with x and y exchanged.
"""

from collections.abc import Collection, Iterable
from itertools import groupby
from math import hypot
from typing import NamedTuple

from wargame.rulebook.board import Board
from wargame.rulebook.hexes import Hex, Layout

Point = tuple[float, float]

WIDTH = 100
ROW = 87
MARGIN = 24
CORNERS = {
    Layout.POINTY: ((0, -58), (50, -29), (50, 29), (0, 58), (-50, 29), (-50, -29)),
    Layout.FLAT: ((-29, -50), (29, -50), (58, 0), (29, 50), (-29, 50), (-58, 0)),
}
"""Clockwise. Corners n and n + 1 bound the side toward the board's direction n."""
RUNS = {
    Layout.POINTY: (5, "l50-29 50 29", "v58", "l-50 29-50-29"),
    Layout.FLAT: (0, "l-29 50 29 50", "h58", "l29-50-29-50"),
}
"""Around a run of hexes: the first corner, one hex's edge out, the far end, and its edge back."""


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


def center(board: Board, hex: Hex) -> tuple[int, int]:
    place, line = hex.transposed() if board.flat_topped else hex
    along = MARGIN + WIDTH * place - 50 + (0 if line % 2 else WIDTH // 2)
    across = MARGIN + ROW * line - 29
    return (across, along) if board.flat_topped else (along, across)


def corner(board: Board, hex: Hex, number: int) -> tuple[int, int]:
    (x, y), (across, down) = center(board, hex), CORNERS[board.layout][number % 6]
    return x + across, y + down


def sheet(board: Board) -> Box:
    last = Hex(board.columns, board.rows)
    places, lines = last.transposed() if board.flat_topped else last
    along, across = WIDTH * places + 50 + 2 * MARGIN, ROW * lines + 29 + 2 * MARGIN
    return Box(0, 0, across, along) if board.flat_topped else Box(0, 0, along, across)


def bounds(board: Board, hexes: Collection[Hex], across: int, down: int) -> Box:
    """The box around some hexes' centers, with room to spare on each side."""
    xs, ys = zip(*(center(board, hex) for hex in hexes), strict=True)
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
    return "M" + " ".join([f"{round(x)} {round(y)}" for x, y in points])


def outline(board: Board, at: Point, scale: float = 1) -> str:
    """The path around the hex with this center."""
    return polyline((at[0] + x * scale, at[1] + y * scale) for x, y in CORNERS[board.layout]) + "z"


def area(board: Board, hexes: Iterable[Hex]) -> str:
    """A path that fills some hexes. Each straight run is one shape, which keeps it short."""
    flat, shapes = board.flat_topped, []
    start, out, turn, back = RUNS[board.layout]
    in_lines = sorted(hexes if flat else [(row, column) for column, row in hexes])
    for (line, _), run in groupby(enumerate(in_lines), lambda at: (at[1][0], at[1][1] - at[0])):
        places = [place for _, (_, place) in run]
        first = Hex(line, places[0]) if flat else Hex(places[0], line)
        edges = out * len(places) + turn + back * len(places)
        shapes.append(f"M{xy(corner(board, first, start))}{edges}z")
    return "".join(shapes)


def blocks(hexes: Iterable[Hex]) -> list[list[Hex]]:
    """Hexes in small blocks. A browser skips a short path that is out of sight, but works through
    the whole of a long one for every tile that it paints."""
    found: dict[tuple[int, int], list[Hex]] = {}
    for hex in sorted(hexes):
        found.setdefault((hex.column // 3, hex.row // 3), []).append(hex)
    return list(found.values())


def placed(board: Board, drawing: str, hex: Hex, offset: Point = (0, 0)) -> str:
    """A drawing moved to a hex, or to a spot in it."""
    x, y = center(board, hex)
    return f'<g transform="translate({xy((x + offset[0], y + offset[1]))})">{drawing}</g>'
