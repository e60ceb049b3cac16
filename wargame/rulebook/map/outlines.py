"""The outlines of areas, and the borders that they share. No rule reads them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

Corner = tuple[int, int]
"""In the map's units, east and south of its north-west corner."""
Ring = tuple[Corner, ...]
Edge = tuple[Corner, Corner]


def edges_of(ring: Sequence[Corner]) -> Iterator[Edge]:
    return (edge for edge in pairwise([*ring, ring[0]]) if edge[0] != edge[1])


def size_of(ring: Sequence[Corner]) -> float:
    """The ground inside it, which is negative if it runs counterclockwise."""
    return sum(x * to_y - to_x * y for (x, y), (to_x, to_y) in edges_of(ring)) / 2


def spans(rings: Iterable[Ring], y: float) -> list[tuple[float, float]]:
    """From west to east, the stretches of a parallel that lie inside an outline."""
    xs = sorted(
        x0 + (x1 - x0) * (y - y0) / (y1 - y0)
        for ring in rings
        for (x0, y0), (x1, y1) in edges_of(ring)
        if (y0 <= y) != (y1 <= y)
    )
    return list(zip(xs[::2], xs[1::2], strict=True))


def holds(rings: Iterable[Ring], x: float, y: float) -> bool:
    return any(west <= x < east for west, east in spans(rings, y))


def oriented(rings: Sequence[Ring]) -> tuple[Ring, ...]:
    """With the area on the right of every edge: so holes run counterclockwise, and the rest not."""

    def turned(ring: Ring) -> Ring:
        inside = a_point_in([ring])
        larger = (each for each in rings if abs(sizes[each]) > abs(sizes[ring]))
        return ring[::-1] if holds(larger, *inside) != (sizes[ring] < 0) else ring

    sizes = {ring: size_of(ring) for ring in rings}
    if len(rings) == 1:
        return (rings[0][::-1] if sizes[rings[0]] < 0 else rings[0],)
    return tuple(map(turned, rings))


def a_point_in(rings: Sequence[Ring]) -> Corner:
    """Well inside: the middle of the widest of a few parallels, the central ones preferred."""
    top, bottom = (end(y for ring in rings for _, y in ring) for end in (min, max))
    parallels = ((top + (bottom - top) * n / 12, n * (12 - n)) for n in range(1, 12))
    found = (
        ((east - west) * weight, (round((west + east) / 2), round(y)))
        for y, weight in parallels
        for west, east in spans(rings, y)
    )
    return max(found, default=(0, rings[0][0]))[1]


def union(rings: Iterable[Ring]) -> list[Ring]:
    """The outline of several areas together, without the borders between them."""
    edges = dict.fromkeys(edge for ring in rings for edge in edges_of(ring))
    lines = chained((start, end) for start, end in edges if (end, start) not in edges)
    return [tuple(line[:-1]) for line in lines if line[3:]]


def chained(edges: Iterable[Edge]) -> list[list[Corner]]:
    """Edges joined end to start. A line that closes ends on its first corner."""
    onward: dict[Corner, list[Corner]] = defaultdict(list)
    arrivals = Counter[Corner]()
    for start, end in edges:
        onward[start].append(end)
        arrivals[end] += 1
    loose_ends = [corner for corner, ends in onward.items() if len(ends) > arrivals[corner]]
    lines = []
    for start in [*loose_ends, *onward]:
        while onward[start]:
            lines.append(line := [start, onward[start].pop()])
            while line[-1] != start and onward.get(line[-1]):
                line.append(onward[line[-1]].pop())
    return lines
