"""The shapes of a map of hexes."""

from collections.abc import Collection, Iterable, Iterator, Sequence, Set
from functools import cache
from itertools import pairwise
from math import dist

from wargame.cartography.curves import nudged, scatter
from wargame.cartography.geometry import WIDTH, Box, Point, between, heading, polyline, tooth, xy
from wargame.cartography.shapes import hex_paths
from wargame.cartography.shapes.base import Shapes
from wargame.cartography.shapes.hex_paths import CORNERS, ROW, corner, shores
from wargame.cartography.svg import FAINT, group, stroke
from wargame.rulebook.map.hex_grid import HexGrid, Layout
from wargame.rulebook.map.places import Hex

LARGE = 6000
"""A board of more hexes is never drawn whole in detail."""
INSET = 0.065

Polygon = tuple[tuple[int, int], ...]
Edge = tuple[Point, Point]
"""A stretch of the front, measured from the center of its hex."""


class HexShapes(Shapes[Hex]):
    def __init__(self, grid: HexGrid) -> None:
        self.grid = grid

    @property
    def box(self) -> Box:
        return hex_paths.sheet(self.grid)

    @property
    def is_large(self) -> bool:
        return len(self.grid) > LARGE

    def center(self, place: Hex) -> tuple[int, int]:
        return hex_paths.center(self.grid, place)

    def in_window(self, window: Box, margin: int) -> list[Hex]:
        return hex_paths.hexes_in(self.grid, window, margin)

    def nearest(self, point: Point) -> Hex:
        near = self.in_window(Box(round(point[0]), round(point[1]), 0, 0), 2 * WIDTH)
        return min(near, key=lambda hex: dist(self.center(hex), point))

    def outline(self, place: Hex, inset: int) -> str:
        return hex_paths.outline(self.grid, self.center(place), 1 - 2 * inset / WIDTH)

    def fill(self, places: Iterable[Hex]) -> str:
        return hex_paths.area(self.grid, places)

    def fill_outside(self, places: Iterable[Hex]) -> str:
        return hex_paths.area_outside(self.grid, places)

    def far_fill(self, places: Iterable[Hex], *, outside: bool = False) -> tuple[str, str]:
        return hex_paths.strips(self.grid, places, outside=outside)

    def patches(self, places: Collection[Hex], roughness: int) -> str:
        path = ""
        for loop in shores(self.grid, places):
            points = [nudged(point, roughness) for point in loop]
            path += f"M{xy(between(points[-1], points[0]))}"
            for at, to in pairwise([*points, points[0]]):
                path += f"Q{xy(at)} {xy(between(at, to))}"
            path += "z"
        return path

    def spots(self, places: Collection[Hex], pattern: Sequence[Point]) -> Iterator[list[Point]]:
        for block in _blocks(places):
            flips = ((self.center(hex), 1 if scatter(hex) % 2 else -1) for hex in block)
            yield [
                nudged((x + across * flip, y + down), 4)
                for (x, y), flip in flips
                for across, down in pattern
            ]

    def rules(self, places: Set[Hex], *, faint: bool) -> str:
        half = "h58l29 50-29 50" if self.grid.flat_topped else "l50 29v58l-50 29"
        sides = "".join(
            stroke("".join(f"M{xy(corner(self.grid, hex, 0))}{half}" for hex in block), FAINT, 1)
            for block in ([] if faint else _blocks(places))
        )
        edge = "".join(polyline(loop) + "z" for loop in shores(self.grid, places))
        return group("grid", sides, 'stroke-opacity=".36"') + stroke(edge, FAINT, 2)

    def along(self, links: Iterable[tuple[Hex, Hex]]) -> list[list[Point]]:
        grid, stretches = self.grid, list[list[Point]]()
        for hex, other in links:
            side = grid.directions.index(grid.leg(hex, other))
            ends = [corner(grid, hex, side), corner(grid, hex, side + 1)]
            last = stretches[-1] if stretches else []
            if len(last) == 2 and last[0] in ends:
                last.reverse()
            if last and last[-1] in ends:
                last.append(ends[1] if last[-1] == ends[0] else ends[0])
            else:
                stretches.append([*ends])
        return stretches

    def front(self, own: Set[Hex], enemy: Set[Hex], *, toothed: bool) -> tuple[str, str]:
        grid, edges = self.grid, []
        for hex, number in hex_paths.sides_facing(grid, own, enemy):
            before, after = (
                grid.step(hex, grid.directions[n % 6]) for n in (number - 1, number + 1)
            )
            edges.append(
                (self.center(hex), _edge(grid.layout, number, (before in own, after in own)))
            )
        teeth = (f"{_path(at, each)}z" for at, edge in edges for each in _teeth(edge))
        line = "".join([_path(at, _rounded(edge)) for at, edge in edges])
        return line, "".join(teeth) if toothed else ""

    def for_scripts(self) -> tuple[str, str]:
        grid, first = self.grid, xy(self.center(Hex(1, 1)))
        return (
            f' data-outline="{hex_paths.outline(grid, (0, 0))}"'
            f' data-lattice="{grid.columns} {grid.rows} {first} {WIDTH} {ROW}"'
            f"{' data-large' * self.is_large}{' data-flat-topped' * grid.flat_topped}"
        ), ""


def _blocks(hexes: Iterable[Hex]) -> list[list[Hex]]:
    """Hexes in small blocks. A browser skips a short path that is out of sight, but works through
    the whole of a long one for every tile that it paints."""
    found: dict[tuple[int, int], list[Hex]] = {}
    for hex in sorted(hexes):
        found.setdefault((hex.column // 3, hex.row // 3), []).append(hex)
    return list(found.values())


@cache
def _edge(layout: Layout, number: int, goes_on: tuple[bool, bool]) -> Edge:
    """A hexside, drawn in a little from the enemy so that it meets the next one exactly.

    `goes_on` says of each end whether the front goes on from there into another hex.
    """
    first, second = CORNERS[layout][number], CORNERS[layout][(number + 1) % 6]
    enemy = first[0] + second[0], first[1] + second[1]

    def end(corner: Point, leaves: bool) -> Point:
        return between(corner, enemy, -INSET) if leaves else between(corner, (0, 0), INSET)

    return end(first, goes_on[0]), end(second, goes_on[1])


@cache
def _teeth(edge: Edge) -> tuple[Polygon, ...]:
    way = heading(*edge)
    return tuple(_rounded(tooth(at, way)) for at in (between(*edge, 0.3), between(*edge, 0.7)))


@cache
def _rounded(points: tuple[Point, ...]) -> Polygon:
    return tuple((round(x), round(y)) for x, y in points)


def _path(at: tuple[int, int], shape: Polygon) -> str:
    return "M" + " ".join([f"{at[0] + x} {at[1] + y}" for x, y in shape])
