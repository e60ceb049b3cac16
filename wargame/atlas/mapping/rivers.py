"""Lays rivers along the edges of cells.

An edge is on a river if the way between its two cells' sites crosses the river an odd number of
times. Such edges always join up, and every town stays on its own bank.
"""

from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from wargame.atlas import world
from wargame.atlas.mapping.cells import Cells, Corner, Link
from wargame.atlas.mapping.rasters import NONE
from wargame.atlas.mapping.sheet import Segments, Sheet
from wargame.atlas.world import Array

SCALES, LOWEST_RANKS, MAJOR_RANKS = (20, 21, 40, 100), (13, 12, 8, 6), (7, 6, 5, 3)
"""By km to a hex: the least river that is drawn at all, and that is drawn wide."""
FARTHEST_MOUTH = 2
"""In edges. A river that stops so near the shore or another river is carried on to it."""
SHORTEST = (5, 1.5, 0)
"""In hexes, by how many of a river's ends meet water or the edge of the map."""


@dataclass(frozen=True)
class Course:
    name: str
    edges: list[Link]
    major: bool = False


def on_sheet(sheet: Sheet, longest: float) -> Segments:
    return sheet.segments("rivers", round(np.interp(sheet.km, SCALES, LOWEST_RANKS)), longest)


def lay_rivers(cells: Cells) -> list[Course]:
    """The greatest first, so that a tributary ends where it meets its river."""
    mesh, lines, free = cells.mesh, world.lines("rivers"), set(cells.land_links)
    major_rank = np.interp(cells.sheet.km, SCALES, MAJOR_RANKS)
    edge_length = 0.6 * np.sqrt(cells.sheet.width * cells.sheet.height / mesh.count)
    laid: list[Course] = []
    river_at: dict[Corner, str] = {}

    def lay(course: Course) -> None:
        laid.append(course)
        free.difference_update(course.edges)
        for edge in course.edges:
            for corner in mesh.corners[edge]:
                river_at.setdefault(corner, course.name)

    for edges, _ in mesh.courses(cells.straits):
        middle = cells.sheet.pixel(np.array(cells.centers[list(edges[len(edges) // 2])].mean()))
        lay(Course(world.index()["waters"][cells.sheet.waters[middle]] or "strait", edges, True))
    for line, crossed in _crossings(cells).items():
        for edges, corners in list(mesh.courses(crossed & free)):
            if corners[0] == corners[-1] or not free.issuperset(edges):
                continue
            for _ in range(2):
                edges, corners = edges[::-1], corners[::-1]
                if _should_go_on(cells, line, corners, river_at):
                    more, passed = _to_water(cells, corners, free, river_at)
                    edges, corners = edges + more, corners + passed
            ends, name = (corners[0], corners[-1]), lines.names[line]
            joins = [river_at[end] for end in ends if end in river_at]
            met = sum(end in river_at or NONE in end or _is_shore(cells, end) for end in ends)
            if len(edges) * edge_length >= SHORTEST[met] or (joins and name):
                lay(Course(name or _tributary(joins), edges, bool(lines.ranks[line] <= major_rank)))
    return laid


def _tributary(joins: list[str]) -> str:
    named = [name for name in joins if name[0].isupper()]
    return f"{named[0].removesuffix(' tributary')} tributary" if named else "river"


def _is_shore(cells: Cells, corner: Corner) -> bool:
    return any(cell != NONE and not cells.land[cell] for cell in corner)


def _should_go_on(
    cells: Cells, line: int, corners: list[Corner], rivers: Container[Corner]
) -> bool:
    """Whether a course stops short: it has no mouth, or really ends at a coast there."""
    source, end = (each in rivers or _is_shore(cells, each) for each in (corners[0], corners[-1]))
    if end or not source:
        return not end
    sheet, lines = cells.sheet, world.lines("rivers")
    ends = [lines.starts[line], lines.starts[line + 1] - 1]
    tips = sheet.project(lines.latitude[ends], lines.longitude[ends])
    here = tips[abs(tips - cells.centers[list(corners[-1])].mean()) < FARTHEST_MOUTH]
    return not sheet.land[sheet.pixel(np.add.outer(here, np.array([1, 1j, -1, -1j]) / 3))].all()


def _to_water(
    cells: Cells, course: list[Corner], free: set[Link], rivers: Container[Corner]
) -> tuple[list[Link], list[Corner]]:
    """The edges and corners from a course's end to a shore or a river, if there is one near."""
    ways: list[tuple[list[Link], list[Corner]]] = [([], course[-1:])]
    for _ in range(FARTHEST_MOUTH):
        ways = [
            ([*edges, edge], [*corners, onward])
            for edges, corners in ways
            if NONE not in (end := corners[-1])
            for edge in combinations(end, 2)
            if edge in free and end in cells.mesh.corners[edge]
            if (onward := cells.mesh.across(edge, end)) not in (*course, *corners)
        ]
        for edges, corners in ways:
            if corners[-1] in rivers or _is_shore(cells, corners[-1]):
                return edges, corners[1:]
    return [], []


def _crossings(cells: Cells) -> dict[int, set[Link]]:
    """For each of the atlas's lines in order, the links that it crosses an odd number of times."""
    sheet, mesh = cells.sheet, cells.mesh
    segments = on_sheet(sheet, longest=0.5)
    if not mesh.links:
        return {}
    first, second = cells.sites[np.array(mesh.links).T]
    # Only the links that pass through a segment's square of the sheet are tried against it.
    squares = defaultdict(list)
    for number, (a, b) in enumerate(zip(first.tolist(), second.tolist(), strict=True)):
        for column in _span(a.real, b.real):
            for row in _span(a.imag, b.imag):
                squares[column, row].append(number)
    middles = ((segments.starts + segments.ends) / 2).tolist()
    near = [squares.get((int(at.real // 1), int(at.imag // 1)), []) for at in middles]
    tried = np.array([number for numbers in near for number in numbers], int)
    piece = np.repeat(np.arange(len(near)), [len(numbers) for numbers in near])
    crossing = cross(first[tried], second[tried], segments.starts[piece], segments.ends[piece])
    found: dict[int, set[Link]] = defaultdict(set)
    for line, number in zip(segments.lines[piece][crossing].tolist(), tried[crossing], strict=True):
        found[line] ^= {mesh.links[number]}
    return found


def _span(a: float, b: float) -> range:
    return range(int((min(a, b) - 0.25) // 1), int((max(a, b) + 0.25) // 1) + 1)


def cross(a: Array, b: Array, c: Array, d: Array) -> Array:
    """Whether the segment from `a` to `b` crosses that from `c` to `d`."""

    def parts(start: Array, end: Array, one: Array, other: Array) -> Array:
        way = np.conj(end - start)
        return np.asarray((((one - start) * way).imag > 0) != (((other - start) * way).imag > 0))

    return np.asarray(parts(a, b, c, d) & parts(c, d, a, b))
