"""The hexes or areas of a map in the making, which are known by their numbers."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from wargame.atlas.mapping.rasters import NONE, Groups, commonest, sizes
from wargame.atlas.mapping.sheet import PIXELS, Sheet
from wargame.atlas.mapping.towns import Town
from wargame.atlas.world import Array
from wargame.formats.json_text import Json

Link = tuple[int, int]
"""Two cells that touch, the lower first. It is also the edge between them."""
Corner = tuple[int, ...]
"""The cells that meet there. `NONE` among them is the edge of the map."""


def link(first: int, second: int) -> Link:
    return (first, second) if first < second else (second, first)


class Mesh:
    """Which cells touch, as found from a raster of their numbers."""

    def __init__(self, labels: Array) -> None:
        self.labels, self.count = labels, int(labels.max()) + 1
        padded = np.pad(labels, 1, constant_values=NONE)
        self._windows = [padded[:-1, :-1], padded[:-1, 1:], padded[1:, :-1], padded[1:, 1:]]
        first, codes = self._windows[0], []
        for second in self._windows[1:3]:
            low, high = np.minimum(first, second), np.maximum(first, second)
            codes.append((low * self.count + high)[(low != high) & (low != NONE)])
        unique = np.unique(np.concatenate(codes)).tolist()
        self.links: list[Link] = [divmod(code, self.count) for code in unique]
        self.neighbors: list[list[int]] = [[] for _ in range(self.count)]
        for one, other in self.links:
            self.neighbors[one].append(other)
            self.neighbors[other].append(one)

    def mean(self, values: Array, where: Array | bool = True) -> Array:
        """For each cell, over some of its pixels."""
        where = (self.labels != NONE) & where
        totals = np.bincount(self.labels[where], values[where], self.count)
        return totals / np.maximum(np.bincount(self.labels[where], minlength=self.count), 1)

    def groups(self, cells: Iterable[int]) -> list[list[int]]:
        """Those of the cells that are joined to each other, the largest group first."""
        members, joined, found = set(cells), Groups(self.count), defaultdict(list)
        for first, second in self.links:
            if first in members and second in members:
                joined.join(first, second)
        for cell in sorted(members):
            found[joined.of(cell)].append(cell)
        return sorted(found.values(), key=len, reverse=True)

    @cached_property
    def corners(self) -> dict[Link, list[Corner]]:
        """The two ends of each edge. The edge around an enclave stands for its own ends."""
        windows = np.sort(np.stack(self._windows, axis=-1))
        meetings = windows[np.count_nonzero(np.diff(windows), axis=-1) >= 2].tolist()
        found: dict[Link, list[Corner]] = {each: [] for each in self.links}
        for corner in sorted({tuple(dict.fromkeys(cells)) for cells in meetings}):
            for pair in combinations(corner, 2):
                if pair in found:
                    found[pair].append(corner)
        return {each: [*ends, each, each[::-1]][:2] for each, ends in found.items()}

    @cached_property
    def rim(self) -> set[int]:
        """The cells at the edge of the map."""
        ends = (corner for corners in self.corners.values() for corner in corners)
        return {cell for corner in ends if corner[0] == NONE for cell in corner[1:]}

    def courses(self, edges: Iterable[Link]) -> Iterator[tuple[list[Link], list[Corner]]]:
        """Joins edges end to end. Each course comes with the corners along it."""
        meeting = defaultdict(list)
        for edge in sorted(edges):
            for corner in self.corners[edge]:
                meeting[corner].append(edge)
        for start in sorted(meeting, key=lambda corner: len(meeting[corner]) % 2 == 0):
            while meeting[start]:
                course, corners = [], [start]
                while meeting[corners[-1]]:
                    course.append(edge := meeting[corners[-1]].pop())
                    corners.append(self.across(edge, corners[-1]))
                    meeting[corners[-1]].remove(edge)
                yield course, corners

    def across(self, edge: Link, corner: Corner) -> Corner:
        first, second = self.corners[edge]
        return second if corner == first else first


@dataclass(frozen=True)
class Cells:
    sheet: Sheet
    mesh: Mesh
    names: list[str]
    centers: Array
    sites: Array
    """The point that says which bank of a river a cell is on: its town, if it has one."""
    land: Array
    countries: Array
    towns: dict[int, Town]
    anchor: int
    """The cell that ties the map to the globe."""
    graph: Json
    """The keys of `map` that lay the cells out."""

    @cached_property
    def ashore(self) -> list[int]:
        return list(np.flatnonzero(self.land).tolist())

    @cached_property
    def land_links(self) -> list[Link]:
        return [(a, b) for a, b in self.mesh.links if self.land[a] and self.land[b]]

    @cached_property
    def straits(self) -> list[Link]:
        """Where land touches land, though the sea really runs between. An islet is just coast."""
        masses = self.sheet.landmasses
        large = commonest(self.mesh.labels, masses, self.sheet.land & (sizes(masses) > PIXELS**2))
        return [
            (a, b) for a, b in self.land_links if {a, b} <= large.keys() and large[a] != large[b]
        ]

    def at(self, points: Array) -> Array:
        """The cell of each point, or `NONE`."""
        return np.where(self.sheet.holds(points), self.mesh.labels[self.sheet.pixel(points)], NONE)
