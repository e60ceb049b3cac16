"""The cheapest path that keeps close to a line on the real map."""

import heapq
import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import count, pairwise
from typing import TypeVar

from grid import Point

Node = TypeVar("Node", bound=Hashable)


def cheapest_path(
    start: Node,
    steps: Callable[[Node], Iterable[tuple[Node, float]]],
    arrived: Callable[[Node], bool],
) -> list[Node] | None:
    """Dijkstra's search. Costs are made whole, so that rounding never decides a tie."""
    order = count()
    frontier = [(0, next(order), [start])]
    visited: set[Node] = set()
    while frontier:
        cost, _, path = heapq.heappop(frontier)
        if path[-1] in visited:
            continue
        if arrived(path[-1]):
            return path
        visited.add(path[-1])
        for node, price in steps(path[-1]):
            heapq.heappush(frontier, (cost + round(1000 * price), next(order), [*path, node]))
    return None


def distance_to_line(point: Point, line: Sequence[Point]) -> float:
    return min(_distance_to_segment(point, start, end) for start, end in pairwise(line))


def _distance_to_segment(point: Point, start: Point, end: Point) -> float:
    dx, dy = end[0] - start[0], end[1] - start[1]
    along = ((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / (dx * dx + dy * dy or 1)
    along = min(1, max(0, along))
    return math.dist(point, (start[0] + along * dx, start[1] + along * dy))
