"""Where hexes lie on the sheet, and paths around sets of them. Their corners are whole numbers.

A flat-topped sheet is a pointy-topped one with x and y exchanged.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

from wargame.cartography.geometry import WIDTH, Box, Point, closed, polyline, xy
from wargame.rulebook.map.hex_grid import HexGrid, Layout
from wargame.rulebook.map.places import Hex

ROW = 87
MARGIN = 24
MANY = 2000
"""An area of more hexes is shorter as an outline than as runs."""
CORNERS = {
    Layout.POINTY: ((0, -58), (50, -29), (50, 29), (0, 58), (-50, 29), (-50, -29)),
    Layout.FLAT: ((-29, -50), (29, -50), (58, 0), (29, 50), (-29, 50), (-58, 0)),
}
"""Clockwise. Corners n and n + 1 bound the side toward the grid's direction n."""
RUNS = {
    Layout.POINTY: (5, "l50-29 50 29", "v58", "l-50 29-50-29"),
    Layout.FLAT: (0, "l-29 50 29 50", "h58", "l29-50-29-50"),
}
"""Around a run of hexes: the first corner, one hex's edge out, the far end, and its edge back."""


def center(grid: HexGrid, hex: Hex) -> tuple[int, int]:
    place, line = (hex[1], hex[0]) if grid.flat_topped else hex
    along = MARGIN + WIDTH * place - 50 + (0 if line % 2 else WIDTH // 2)
    across = MARGIN + ROW * line - 29
    return (across, along) if grid.flat_topped else (along, across)


def corner(grid: HexGrid, hex: Hex, number: int) -> tuple[int, int]:
    (x, y), (across, down) = center(grid, hex), CORNERS[grid.layout][number % 6]
    return x + across, y + down


def sheet(grid: HexGrid) -> Box:
    last = Hex(grid.columns, grid.rows)
    places, lines = last.transposed() if grid.flat_topped else last
    along, across = WIDTH * places + 50 + 2 * MARGIN, ROW * lines + 29 + 2 * MARGIN
    return Box(0, 0, across, along) if grid.flat_topped else Box(0, 0, along, across)


def hexes_in(grid: HexGrid, window: Box, margin: int) -> list[Hex]:
    """Those whose centers lie in a window or its margin, in reading order."""
    across, down = (ROW, WIDTH) if grid.flat_topped else (WIDTH, ROW)

    def span(start: int, length: int, pitch: int, last: int) -> range:
        first = max((start - margin) // pitch - 1, 1)
        return range(first, min((start + length + margin) // pitch + 2, last) + 1)

    columns = span(window.x, window.width, across, grid.columns)
    near = (Hex(c, r) for r in span(window.y, window.height, down, grid.rows) for c in columns)
    return [hex for hex in near if window.holds(center(grid, hex), margin)]


def outline(grid: HexGrid, at: Point, scale: float = 1) -> str:
    """The path around the hex with this center."""
    return polyline((at[0] + x * scale, at[1] + y * scale) for x, y in CORNERS[grid.layout]) + "z"


def area(grid: HexGrid, hexes: Iterable[Hex]) -> str:
    """A path that fills some hexes. Each straight run is one shape, which keeps it short."""
    if len(hexes := list(hexes)) > MANY:
        return "".join(map(closed, shores(grid, hexes)))
    flat, shapes = grid.flat_topped, []
    start, out, turn, back = RUNS[grid.layout]
    in_lines = sorted(hexes if flat else [(row, column) for column, row in hexes])
    for (line, _), run in groupby(enumerate(in_lines), lambda at: (at[1][0], at[1][1] - at[0])):
        places = [place for _, (_, place) in run]
        first = Hex(line, places[0]) if flat else Hex(places[0], line)
        edges = out * len(places) + turn + back * len(places)
        shapes.append(f"M{xy(corner(grid, first, start))}{edges}z")
    return "".join(shapes)


def area_outside(grid: HexGrid, hexes: Iterable[Hex]) -> str:
    """A path that fills the rest of the grid."""
    rest = _inverted(grid, _lines(grid, hexes))
    return "".join(map(closed, _loops(grid, _sides(grid, rest, rest, facing=False))))


def strips(grid: HexGrid, hexes: Iterable[Hex], *, outside: bool = False) -> tuple[str, str]:
    """A path that fills some hexes, or the rest, as if they were bricks; and its transform."""
    lines, path = _lines(grid, hexes), []
    for line, bits in (_inverted(grid, lines) if outside else lines).items():
        at = 0
        path.append(f"M{1 - line % 2} {line}" * bool(bits))
        for run in re.finditer("1+", f"{bits:b}"[::-1]):
            length = 2 * len(run[0])
            path.append(f"m{2 * run.start() - at} 0h{length}v1h-{length}z")
            at = 2 * run.start()
    along, across = MARGIN - WIDTH, MARGIN - 29 - ROW / 2
    if grid.flat_topped:
        return "".join(path), f"matrix(0 {WIDTH // 2} {ROW} 0 {across} {along})"
    return "".join(path), f"matrix({WIDTH // 2} 0 0 {ROW} {along} {across})"


def shores(grid: HexGrid, hexes: Iterable[Hex]) -> Iterator[list[Point]]:
    """The corners along each closed edge of a set of hexes."""
    lines = _lines(grid, hexes)
    return _loops(grid, _sides(grid, lines, lines, facing=False))


def sides_facing(
    grid: HexGrid, hexes: Iterable[Hex], others: Iterable[Hex]
) -> list[tuple[Hex, int]]:
    """Each hex that touches one of the others, with the number of that side."""
    return _sides(grid, _lines(grid, hexes), _lines(grid, others), facing=True)


def _lines(grid: HexGrid, hexes: Iterable[Hex]) -> dict[int, int]:
    """Each straight line of hexes as the bits of a number, so that whole lines compare at once."""
    lines: dict[int, int] = defaultdict(int)
    if grid.flat_topped:
        for line, place in hexes:
            lines[line] |= 1 << place
    else:
        for place, line in hexes:
            lines[line] |= 1 << place
    return lines


def _inverted(grid: HexGrid, lines: dict[int, int]) -> dict[int, int]:
    last = Hex(grid.columns, grid.rows)
    places, count = last.transposed() if grid.flat_topped else last
    return {line: (2 << places) - 2 & ~lines.get(line, 0) for line in range(1, count + 1)}


def _sides(
    grid: HexGrid, lines: dict[int, int], others: dict[int, int], *, facing: bool
) -> list[tuple[Hex, int]]:
    """The sides that face one of the others, or else those that do not."""

    def turned(hex: Hex) -> Hex:
        return hex.transposed() if grid.flat_topped else hex

    found = []
    for line, bits in lines.items():
        for side, direction in enumerate(grid.directions):
            shift, next_line = turned(grid.step(turned(Hex(1, line)), direction))
            beside = others.get(next_line, 0) << 1 >> shift
            left = bits & (beside if facing else ~beside)
            while left:
                place = left.bit_length() - 1
                left ^= 1 << place
                found.append((turned(Hex(place, line)), side))
    return sorted(found)


def _loops(grid: HexGrid, sides: list[tuple[Hex, int]]) -> Iterator[list[Point]]:
    following: dict[Point, Point] = {
        corner(grid, hex, side): corner(grid, hex, side + 1) for hex, side in sides
    }
    for start in list(following):
        if start in following:
            loop = [start]
            while (point := following.pop(loop[-1])) != start:
                loop.append(point)
            yield loop
