"""A map of areas: places of any shape, each linked to some of the others (G1)."""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice, pairwise
from unicodedata import normalize

from wargame.rulebook.map.graph import Graph, Terms
from wargame.rulebook.map.outlines import Corner, Edge, Ring, edges_of, oriented
from wargame.rulebook.map.places import Area, Leg, Place

UNITS = 100
"""An area map's units to a hex's width, to which its scale and its drawings keep."""


@dataclass(frozen=True, slots=True)
class Shape:
    """Counters stand at the `center`. A ring of the `outline` is an edge, an island or a hole."""

    center: Corner
    outline: tuple[Ring, ...]
    links: frozenset[Place]


@dataclass(frozen=True)
class AreaMap(Graph):
    """Each link is listed at both of its ends."""

    shapes: Mapping[Place, Shape]
    wraps_at: int | None = None
    """How far east its east edge lies, if that edge meets the west one."""

    terms = Terms("area", "areas", "an area")

    def __iter__(self) -> Iterator[Place]:
        return iter(self.shapes)

    def __len__(self) -> int:
        return len(self.shapes)

    def __contains__(self, place: object) -> bool:
        return place in self.shapes

    def __str__(self) -> str:
        return f"{len(self):,} areas"

    @cached_property
    def numbers(self) -> Mapping[Place, int]:
        """Each area's place in the list."""
        return {area: number for number, area in enumerate(self.shapes)}

    @cached_property
    def rings(self) -> Mapping[Place, tuple[Ring, ...]]:
        """Each outline, with its area on the right of every edge."""
        return {area: oriented(shape.outline) for area, shape in self.shapes.items()}

    @cached_property
    def bounds(self) -> Mapping[Place, tuple[int, int, int, int]]:
        """Each area's west, north, east and south."""
        corners = {a: [s.center, *chain.from_iterable(s.outline)] for a, s in self.shapes.items()}
        axes = {area: tuple(zip(*each, strict=True)) for area, each in corners.items()}
        return {area: (min(xs), min(ys), max(xs), max(ys)) for area, (xs, ys) in axes.items()}

    @cached_property
    def borders(self) -> Mapping[tuple[Place, Place | None], list[Edge]]:
        """The edges that an area shares with another, or with none.

        Along the seam, each of two areas has the border on its own edge of the map.
        """
        owners = {
            edge: area for area, rings in self.rings.items() for r in rings for edge in edges_of(r)
        }
        borders = defaultdict(list)
        for (start, end), area in owners.items():
            whole = owners.get((end, start)), (start, end)
            for other, edge in self._along_the_seam(start, end) or [whole]:
                borders[area, other].append(edge)
        return dict(borders)

    def _along_the_seam(self, start: Corner, end: Corner) -> list[tuple[Place | None, Edge]]:
        """An edge on the seam, in a piece for each area beyond it. One that straddles it counts."""
        (x, y), (to_x, to_y) = start, end
        if not self.wraps_at or x != to_x or x not in (0, self.wraps_at):
            return []
        facing = self._on_the_seam[self.wraps_at - x]
        cuts = {cut for _, *ends in facing for cut in ends if min(y, to_y) < cut < max(y, to_y)}
        pieces = []
        for first, last in pairwise(sorted({y, to_y, *cuts}, reverse=y > to_y)):
            beyond = (area for area, north, south in facing if north < (first + last) / 2 < south)
            pieces.append((next(beyond, None), ((x, first), (x, last))))
        return pieces

    @cached_property
    def _on_the_seam(self) -> Mapping[int, list[tuple[Place, int, int]]]:
        """For the west edge and the east one, the areas along it with their north and south."""
        along = defaultdict(list)
        for area, rings in self.rings.items():
            for (x, y), (to_x, to_y) in chain.from_iterable(map(edges_of, rings)):
                if x == to_x and x in (0, self.wraps_at):
                    along[x].append((area, min(y, to_y), max(y, to_y)))
        return along

    def adjacent(self, place: Place) -> tuple[Place, ...]:
        return self._adjacent.get(place, ())

    def center(self, place: Place) -> complex:
        x, y = self.shapes[place].center
        return complex(x, -y) / UNITS

    def laps(self, start: Place, end: Place) -> int:
        """1 if the short way crosses the seam eastward, -1 if westward, and otherwise 0."""
        if not self.wraps_at:
            return 0
        return round((self.shapes[start].center[0] - self.shapes[end].center[0]) / self.wraps_at)

    def way(self, start: Place, end: Place) -> complex:
        return super().way(start, end) + self.laps(start, end) * (self.wraps_at or 0) / UNITS

    def distance(self, start: Place, end: Place) -> int:
        """Between areas that no links join, it is the number of areas."""
        if start in self._distances:
            start, end = end, start
        if end not in self._distances:
            steps = array("H", [len(self)]) * len(self)
            for count, ring in enumerate(self._outward(end)):
                for area in ring:
                    steps[self.numbers[area]] = count
            self._distances[end] = steps
        return self._distances[end][self.numbers[start]]

    def within(self, place: Place, reach: int) -> tuple[Place, ...]:
        return tuple(sorted(chain.from_iterable(islice(self._outward(place), reach + 1))))

    def aside(self, start: Place, place: Place, goal: Place) -> float:
        line, way = self.way(start, goal), self.way(start, place)
        return round(abs((way * line.conjugate()).imag), 6)

    def follow(self, start: Place, leg: Leg) -> Place | None:
        return leg if isinstance(leg, Area) and leg in self.adjacent(start) else None

    def leg(self, start: Place, end: Place) -> Leg:
        return end

    @property
    def example(self) -> str:
        return str(next(iter(self)))

    def find(self, typed: str) -> Place | None:
        name = normalize("NFC", " ".join(typed.split()))
        return Area(name) if name in self else self._by_folded_name.get(name.casefold())

    def _outward(self, start: Place) -> Iterator[set[Place]]:
        """The area itself, then those one step away, and so on."""
        ring, reached = {start}, {start}
        while ring:
            yield ring
            ring = {near for area in ring for near in self.adjacent(area)} - reached
            reached |= ring

    @cached_property
    def _adjacent(self) -> Mapping[Place, tuple[Place, ...]]:
        def clockwise(area: Place) -> tuple[Place, ...]:
            links = sorted(self.shapes[area].links)
            return tuple(sorted(links, key=lambda near: self.bearing(area, near)))

        return {area: clockwise(area) for area in self.shapes}

    @cached_property
    def _distances(self) -> dict[Place, Sequence[int]]:
        return {}

    @cached_property
    def _by_folded_name(self) -> Mapping[str, Place]:
        return {str(area).casefold(): area for area in self.shapes}
