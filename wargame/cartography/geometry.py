"""Where hexes lie on the sheet. A hex is 100 units from side to side, with whole-number corners.

A flat-topped sheet is a pointy-topped one with x and y exchanged.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import groupby, pairwise
from math import hypot
from typing import NamedTuple

from wargame.rulebook.map.board import Board
from wargame.rulebook.map.hexes import Hex, Layout

Point = tuple[float, float]

WIDTH = 100
ROW = 87
MARGIN = 24
LARGE = 6000
"""A board of more hexes is never drawn whole in detail."""
MANY = 2000
"""An area of more hexes is shorter as an outline than as runs."""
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


def is_large(board: Board) -> bool:
    return board.columns * board.rows > LARGE


def hexes_in(board: Board, window: Box, margin: int) -> list[Hex]:
    """Those whose centers lie in a window or its margin, in reading order."""
    across, down = (ROW, WIDTH) if board.flat_topped else (WIDTH, ROW)

    def span(start: int, length: int, pitch: int, last: int) -> range:
        first = max((start - margin) // pitch - 1, 1)
        return range(first, min((start + length + margin) // pitch + 2, last) + 1)

    columns = span(window.x, window.width, across, board.columns)
    near = (Hex(c, r) for r in span(window.y, window.height, down, board.rows) for c in columns)
    return [hex for hex in near if window.holds(center(board, hex), margin)]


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
    if len(hexes := list(hexes)) > MANY:
        return "".join(map(_closed, shores(board, hexes)))
    flat, shapes = board.flat_topped, []
    start, out, turn, back = RUNS[board.layout]
    in_lines = sorted(hexes if flat else [(row, column) for column, row in hexes])
    for (line, _), run in groupby(enumerate(in_lines), lambda at: (at[1][0], at[1][1] - at[0])):
        places = [place for _, (_, place) in run]
        first = Hex(line, places[0]) if flat else Hex(places[0], line)
        edges = out * len(places) + turn + back * len(places)
        shapes.append(f"M{xy(corner(board, first, start))}{edges}z")
    return "".join(shapes)


def area_outside(board: Board, hexes: Iterable[Hex]) -> str:
    """A path that fills the rest of the board."""
    rest = _inverted(board, _lines(board, hexes))
    return "".join(map(_closed, _loops(board, _sides(board, rest, rest, facing=False))))


def strips(board: Board, hexes: Iterable[Hex], *, outside: bool = False) -> tuple[str, str]:
    """A path that fills some hexes, or the rest, as if they were bricks; and its transform."""
    lines, path = _lines(board, hexes), []
    for line, bits in (_inverted(board, lines) if outside else lines).items():
        at = 0
        path.append(f"M{1 - line % 2} {line}" * bool(bits))
        for run in re.finditer("1+", f"{bits:b}"[::-1]):
            length = 2 * len(run[0])
            path.append(f"m{2 * run.start() - at} 0h{length}v1h-{length}z")
            at = 2 * run.start()
    along, across = MARGIN - WIDTH, MARGIN - 29 - ROW / 2
    if board.flat_topped:
        return "".join(path), f"matrix(0 {WIDTH // 2} {ROW} 0 {across} {along})"
    return "".join(path), f"matrix({WIDTH // 2} 0 0 {ROW} {along} {across})"


def shores(board: Board, hexes: Iterable[Hex]) -> Iterator[list[Point]]:
    """The corners along each closed edge of a set of hexes."""
    lines = _lines(board, hexes)
    return _loops(board, _sides(board, lines, lines, facing=False))


def sides_facing(
    board: Board, hexes: Iterable[Hex], others: Iterable[Hex]
) -> list[tuple[Hex, int]]:
    """Each hex that touches one of the others, with the number of that side."""
    return _sides(board, _lines(board, hexes), _lines(board, others), facing=True)


def _lines(board: Board, hexes: Iterable[Hex]) -> dict[int, int]:
    """Each straight line of hexes as the bits of a number, so that whole lines compare at once."""
    lines: dict[int, int] = defaultdict(int)
    if board.flat_topped:
        for line, place in hexes:
            lines[line] |= 1 << place
    else:
        for place, line in hexes:
            lines[line] |= 1 << place
    return lines


def _inverted(board: Board, lines: dict[int, int]) -> dict[int, int]:
    last = Hex(board.columns, board.rows)
    places, count = last.transposed() if board.flat_topped else last
    return {line: (2 << places) - 2 & ~lines.get(line, 0) for line in range(1, count + 1)}


def _sides(
    board: Board, lines: dict[int, int], others: dict[int, int], *, facing: bool
) -> list[tuple[Hex, int]]:
    """The sides that face one of the others, or else those that do not."""

    def turned(hex: Hex) -> Hex:
        return hex.transposed() if board.flat_topped else hex

    found = []
    for line, bits in lines.items():
        for side, direction in enumerate(board.directions):
            shift, next_line = turned(board.step(turned(Hex(1, line)), direction))
            beside = others.get(next_line, 0) << 1 >> shift
            left = bits & (beside if facing else ~beside)
            while left:
                place = left.bit_length() - 1
                left ^= 1 << place
                found.append((turned(Hex(place, line)), side))
    return sorted(found)


def _loops(board: Board, sides: list[tuple[Hex, int]]) -> Iterator[list[Point]]:
    following: dict[Point, Point] = {
        corner(board, hex, side): corner(board, hex, side + 1) for hex, side in sides
    }
    for start in list(following):
        if start in following:
            loop = [start]
            while (point := following.pop(loop[-1])) != start:
                loop.append(point)
            yield loop


def _closed(loop: list[Point]) -> str:
    steps = " ".join([f"{x - left} {y - top}" for (left, top), (x, y) in pairwise(loop)])
    return f"M{xy(loop[0])}l{steps.replace(' -', '-')}z"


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
