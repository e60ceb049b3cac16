"""Lays roads from hex to hex through the places they passed."""

from collections.abc import Iterator
from itertools import pairwise

from atlas import Atlas
from grid import Hex, Hexside
from recipe import RecipeError
from routing import cheapest_path, distance_to_line

COST_OF_A_BRIDGE = 0.4


def lay_roads(
    atlas: Atlas, roads: dict[str, list[str]], rivers: dict[str, list[Hexside]]
) -> dict[str, list[Hex]]:
    crossings = {frozenset((s.left, s.right)) for course in rivers.values() for s in course}
    laid = {}
    for name, via in roads.items():
        road = [atlas.locate(via[0])]
        for start, end in pairwise(via):
            road += _leg(atlas, atlas.locate(start), atlas.locate(end), crossings)[1:]
        if len(road) < 2 or len(set(road)) < len(road):
            raise RecipeError(
                f"the {name} goes nowhere or doubles back: {' '.join(map(str, road))}"
            )
        laid[name] = road
    return laid


def _leg(atlas: Atlas, start: Hex, end: Hex, crossings: set[frozenset[Hex]]) -> list[Hex]:
    """A leg never strays into water or a third country."""
    countries = {atlas.country_of[start], atlas.country_of[end]}

    def steps(hex_: Hex) -> Iterator[tuple[Hex, float]]:
        for neighbor in hex_.neighbors:
            if atlas.country_of.get(neighbor) in countries:
                bridge = COST_OF_A_BRIDGE if frozenset((hex_, neighbor)) in crossings else 0
                detour = distance_to_line(neighbor.center, (start.center, end.center))
                yield neighbor, 1 + bridge + detour / 2

    leg = cheapest_path(start, steps, lambda hex_: hex_ == end)
    if leg is None:
        raise RecipeError(f"no road can join {start} to {end} without crossing water or a border")
    return leg
