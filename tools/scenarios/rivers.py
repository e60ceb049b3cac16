"""Lays rivers along hexsides, with each riverside town on its own bank."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from atlas import Atlas
from grid import Corner, Hexside, corner_point
from recipe import RecipeError, River
from routing import cheapest_path, distance_to_line

# Against the square of a hexside's distance from the real river: higher gives straighter rivers.
COST_OF_A_HEXSIDE = 0.15


class Reach(NamedTuple):
    """How far a river has come."""

    corner: Corner
    last: Hexside | None
    towns_passed: int


def lay_rivers(atlas: Atlas, rivers: list[River]) -> dict[str, list[Hexside]]:
    courses: dict[str, list[Hexside]] = {}
    for river in rivers:
        if river.joins and river.joins not in courses:
            raise RecipeError(f"the {river.name} must be listed after the {river.joins}")
        if strays := {*river.left, *river.right} - (atlas.towns.keys() & river.via):
            raise RecipeError(f"the {river.name} passes no town named {min(strays)}")
        courses[river.name] = _lay(atlas, river, courses)
    return courses


def _corners(course: list[Hexside]) -> set[Corner]:
    return {corner for hexside in course for corner in (hexside.start, hexside.end)}


def _lay(atlas: Atlas, river: River, earlier: dict[str, list[Hexside]]) -> list[Hexside]:
    line = [atlas.point(name) for name in river.via]
    towns = [atlas.towns[name] for name in river.via if name in river.left + river.right]
    left = {atlas.towns[name] for name in river.left}
    right = {atlas.towns[name] for name in river.right}
    wet = {corner for course in earlier.values() for corner in _corners(course)}

    onward: dict[Corner, list[Hexside]] = defaultdict(list)
    for hexside in atlas.grid.hexsides:
        if hexside.left in atlas.water or hexside.right in atlas.water:
            continue
        if hexside.start not in wet and hexside.left not in right and hexside.right not in left:
            onward[hexside.start].append(hexside)

    spring = min(onward, key=lambda corner: math.dist(line[0], corner_point(corner)))
    shore = {corner for hex_ in atlas.water for corner in hex_.corners}
    mouths = _corners(earlier[river.joins]) if river.joins else shore | atlas.grid.rim()

    def steps(reach: Reach) -> Iterator[tuple[Reach, float]]:
        for hexside in onward[reach.corner]:
            if reach.last and hexside.end == reach.last.start:
                continue
            passed = reach.towns_passed
            while passed < len(towns) and towns[passed] in (hexside.left, hexside.right):
                passed += 1
            cost = COST_OF_A_HEXSIDE + distance_to_line(hexside.middle, line) ** 2
            yield Reach(hexside.end, hexside, passed), cost

    def arrived(reach: Reach) -> bool:
        return reach.towns_passed == len(towns) and reach.corner in mouths

    path = cheapest_path(Reach(spring, None, 0), steps, arrived)
    if path is None or len({reach.corner for reach in path}) < len(path):
        raise RecipeError(f"the {river.name} cannot keep its towns on their banks; drop one")
    return [reach.last for reach in path if reach.last]
