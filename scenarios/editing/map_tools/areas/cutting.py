"""Cutting an area's outline in two along a straight line."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from wargame.cartography.geometry import Point, between, heading
from wargame.rulebook.map.outlines import Corner, Edge, Ring, a_point_in, edges_of, holds, size_of


class Cut(NamedTuple):
    """`corners` are the two new ones, each under the edge that it parts."""

    halves: tuple[list[Ring], list[Ring]]
    corners: dict[Edge, Corner]


def cut(rings: Sequence[Ring], start: Point, end: Point) -> Cut | None:
    """From edge to edge, through the middle of a stroke. None if that cannot be done.

    An island goes with the half on its side of the line, and a hole with the half around it.
    """
    middle, way = complex(*between(start, end)), complex(*heading(start, end))
    if not way or not holds(rings, middle.real, middle.imag):
        return None

    def along(corner: Corner) -> complex:
        """How far ahead of the middle it is, and how far to the right."""
        return (complex(*corner) - middle) / way

    crossings = []
    for ring in rings:
        for number, (first, second) in enumerate(pairwise([*ring, ring[0]])):
            a, b = along(first), along(second)
            if (a.imag <= 0) != (b.imag <= 0):
                ahead = a.real + (b.real - a.real) * a.imag / (a.imag - b.imag)
                at = middle + ahead * way
                crossings.append((ahead, ring, number, (round(at.real), round(at.imag))))
    behind = max((each for each in crossings if each[0] < 0), default=None)
    before = min((each for each in crossings if each[0] > 0), default=None)
    if not (behind and before) or behind[1] != before[1] or size_of(ring := before[1]) < 0:
        return None
    (first_at, one), (second_at, other) = sorted(each[2:] for each in (behind, before))
    inner = (one, *ring[first_at + 1 : second_at + 1], other)
    outer = (other, *ring[second_at + 1 :], *ring[: first_at + 1], one)
    halves = tuple([tuple(corner for corner, _ in edges_of(half))] for half in (inner, outer))
    if any(len(half[0]) < 3 or not size_of(half[0]) for half in halves):
        return None
    for rest in (each for each in rings if each != ring):
        inside = a_point_in([rest])
        if size_of(rest) < 0:
            is_inner = holds(halves[0][:1], *inside)
        else:
            is_inner = (along(inside).imag > 0) == (along(a_point_in(halves[0])).imag > 0)
        halves[not is_inner].append(rest)
    parted = ((first_at, one), (second_at, other))
    corners = {(ring[n], ring[(n + 1) % len(ring)]): corner for n, corner in parted}
    return Cut((halves[0], halves[1]), corners)


def with_corners(ring: Ring, corners: Mapping[Edge, Corner]) -> Ring:
    """A neighbor's ring, with the new corners of a cut on the border that they share."""
    parted: list[Corner] = []
    for start, end in edges_of(ring):
        new = corners.get((start, end)) or corners.get((end, start))
        parted += [start, new] if new and new not in (start, end) else [start]
    return tuple(parted)
