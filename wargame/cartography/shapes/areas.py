"""The shapes of a map of areas."""

from collections.abc import Collection, Iterable, Iterator, Sequence, Set
from itertools import pairwise
from math import dist, sqrt

from wargame.cartography.curves import nudged
from wargame.cartography.geometry import (
    WIDTH,
    Box,
    Point,
    between,
    closed,
    heading,
    polyline,
    shifted,
    tooth,
    xy,
)
from wargame.cartography.shapes.base import Shapes
from wargame.cartography.svg import FAINT, group, stroke
from wargame.rulebook.map.area_map import AreaMap
from wargame.rulebook.map.outlines import Edge, chained, holds, spans, union
from wargame.rulebook.map.places import Place

MARGIN = 24
"""South and east of the outlines, if they keep as far from the north and west."""
FRONT_INSET, TOOTH_GAP = 3, 24
HEX_GROUND = 8700
"""In square units. Signs are strewn a little more thinly than on hexes."""


class AreaShapes(Shapes[Place]):
    def __init__(self, areas: AreaMap) -> None:
        self.areas = areas

    @property
    def box(self) -> Box:
        lefts, tops, rights, bottoms = zip(*self.areas.bounds.values(), strict=True)
        across, down = (min(MARGIN, *each) for each in (lefts, tops))
        return Box(0, 0, self.lap or max(*rights, WIDTH) + across, max(*bottoms, WIDTH) + down)

    @property
    def lap(self) -> int:
        return self.areas.wraps_at or 0

    def center(self, place: Place) -> tuple[int, int]:
        return self.areas.shapes[place].center

    def in_window(self, window: Box, margin: int) -> list[Place]:
        west, north = window.x - margin, window.y - margin
        east, south = window.x + window.width + margin, window.y + window.height + margin
        return [
            area
            for area, (left, top, right, bottom) in self.areas.bounds.items()
            if left <= east and right >= west and top <= south and bottom >= north
        ]

    def nearest(self, point: Point) -> Place:
        near = self.in_window(Box(round(point[0]), round(point[1]), 0, 0), 0)
        under = [area for area in near if holds(self.areas.rings[area], *point)]
        return min(under or self.areas, key=lambda area: dist(self.center(area), point))

    def outline(self, place: Place, inset: int) -> str:
        rings = self.areas.rings[place]
        return "".join(closed(_inset([*ring, ring[0]], inset)[:-1]) for ring in rings)

    def fill(self, places: Iterable[Place]) -> str:
        rings = (ring for area in sorted(places) for ring in self.areas.rings[area])
        return "".join(map(closed, union(rings)))

    def fill_outside(self, places: Iterable[Place]) -> str:
        return self.fill(self.areas.shapes.keys() - places)

    def far_fill(self, places: Iterable[Place], *, outside: bool = False) -> tuple[str, str]:
        return (self.fill_outside if outside else self.fill)(places), "scale(1)"

    def patches(self, places: Collection[Place], roughness: int) -> str:
        return self.fill(places)

    def spots(self, places: Collection[Place], pattern: Sequence[Point]) -> Iterator[list[Point]]:
        """On a lattice, which two terrains of one area do not share, and clear of the edges."""
        gap, (across, down) = round(sqrt(1.3 * HEX_GROUND / len(pattern))), map(round, pattern[0])
        for area in sorted(places):
            _, top, _, bottom = self.areas.bounds[area]
            yield [
                nudged((x, y), 9)
                for y in range(top + 22 + (down - top - 22) % gap, bottom - 18, gap)
                for west, east in spans(self.areas.rings[area], y)
                for first in [round(west) + 26]
                for x in range(first + (across + y // 2 - first) % gap, round(east) - 26, gap)
            ]

    def rules(self, places: Set[Place], *, faint: bool) -> str:
        """A border that cannot be crossed is heavy, and a link with no border is dotted.

        What lies in no area is shaded, or it would look like open ground.
        """
        areas, lines = self.areas, {kind: list[str]() for kind in ("open", "closed", "edge")}
        for (area, other), edges in areas.borders.items():
            if area in places and (not other or other not in places or area < other):
                kind = "edge" if not other else "open" if areas.follow(area, other) else "closed"
                lines[kind].append("".join(map(polyline, chained(edges))))
        apart = (
            polyline(between(start, end, share) for share in (0.2, 0.8))
            for area in sorted(places)
            for other in areas.adjacent(area)
            if (other not in places or area < other) and (area, other) not in areas.borders
            for start, end in self.repeated(self.course([area, other]))
        )
        inner = "".join(stroke(line, FAINT, 1.6) for line in lines["open"])
        _, _, width, height = self.box
        return (
            f'<path class="off-map" d="M0 0H{width}V{height}H0z{self.fill(places)}"'
            f' fill="{FAINT}" fill-opacity=".22" fill-rule="evenodd"/>'
            + group("grid", inner, 'stroke-opacity=".6"')
            + stroke("".join(lines["edge"]), FAINT, 2)
            + stroke("".join(lines["closed"]), FAINT, 7, 'class="closed"')
            + stroke("".join(apart), FAINT, 4, 'class="link" stroke-dasharray=".1 9"')
        )

    def along(self, links: Iterable[tuple[Place, Place]]) -> list[list[Point]]:
        """Each border may be given from either bank, so its lines are joined by either end."""
        borders = (chained(self.areas.borders.get(link, ())) for link in links)
        ends: dict[Point, list[Point]] = {}
        for line in (list[Point](line) for lines in borders for line in lines):
            for _ in range(2):
                if (other := ends.pop(line[-1], None)) is not None:
                    ends.pop(other[-1] if other[0] == line[-1] else other[0], None)
                    line += (other if other[0] == line[-1] else other[::-1])[1:]
                line.reverse()
            ends[line[0]] = ends[line[-1]] = line
        return list({id(line): line for line in ends.values()}.values())

    def front(self, own: Set[Place], enemy: Set[Place], *, toothed: bool) -> tuple[str, str]:
        edges: list[Edge] = []
        for (area, other), border in self.areas.borders.items():
            edges += border if area in own and other in enemy else []
        lines = [_inset(line, FRONT_INSET) for line in chained(edges)]
        strokes = "".join(polyline(edge) for line in lines for edge in pairwise(line))
        teeth = (f"{polyline(each)}z" for line in lines for each in _teeth(line))
        return strokes, "".join(teeth) if toothed else ""

    def for_scripts(self) -> tuple[str, str]:
        paths = "".join(
            f'<path data-area="{area}" data-center="{xy(shape.center)}"'
            f' d="{"".join(map(closed, self.areas.rings[area]))}"/>'
            for area, shape in self.areas.shapes.items()
        )
        return f' data-lap="{self.lap}"' if self.lap else "", f'<defs class="areas">{paths}</defs>'


def _inset(line: Sequence[Point], depth: float) -> list[Point]:
    """A line moved to its right."""
    before, after = (line[-2], line[1]) if line[0] == line[-1] else (line[0], line[-1])
    padded = [before, *line, after]
    return [
        shifted(at, heading(last, onward), 0, depth)
        for last, at, onward in zip(padded, line, padded[2:], strict=False)
    ]


def _teeth(line: Sequence[Point]) -> Iterator[tuple[Point, ...]]:
    ahead = TOOTH_GAP / 2
    for start, end in pairwise(line):
        length, way = dist(start, end), heading(start, end)
        while ahead < length:
            yield tooth(shifted(start, way, ahead), way)
            ahead += TOOTH_GAP
        ahead -= length
