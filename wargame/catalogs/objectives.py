"""Proposes supply sources, and what the sides fight for."""

import math
from functools import partial

from wargame.catalogs.theater import Region, Theater
from wargame.formats.json_text import Json
from wargame.rulebook.map.geography import TownSize
from wargame.rulebook.map.places import Place
from wargame.rulebook.sides import Side

PLACES_PER_SOURCE, MOST_SOURCES = 50, 3
DEPTHS = {Side.BLUE: (1, 2, 0, 3, 1, 2, 4), Side.RED: (1, 2)}
"""How far behind its side's front each objective should lie. Red is the attacker."""
PLACES_PER_OBJECTIVE = 4
SPACING = 3
"""Objectives or sources that are fewer steps apart fall together."""
LAST_TURN, SHORT_GAME = 10, 6


def sources(theater: Theater) -> dict[Side, list[Place]]:
    """Deep in each region that reaches the front, on roads and in towns where there are any."""
    return {
        side: [place for region in regions for place in _sources_in(theater, side, region)]
        for side, regions in theater.regions.items()
    }


def victory(theater: Theater) -> Json:
    """Red must keep its own objectives, and take about half of Blue's."""
    blue = _objectives(theater, Side.BLUE, [], least=1)
    red = _objectives(theater, Side.RED, blue, least=0)
    is_shallow = max(theater.depth[Side.BLUE].values()) < SPACING
    return {
        "last_turn": SHORT_GAME if is_shallow else LAST_TURN,
        "objectives": [str(place) for place in blue + red],
        "red_needs": len(red) + math.ceil(len(blue) / 2),
    }


def _sources_in(theater: Theater, side: Side, region: Region) -> list[Place]:
    depth, chosen = theater.depth[side], list[Place]()
    deepest = max(depth[place] for place in region)
    rear = sorted(place for place in region if depth[place] >= 0.6 * deepest)

    def merit(place: Place) -> float:
        spread = min(theater.apart(place, chosen), deepest) if chosen else 0
        return (
            depth[place] + spread + theater.importance(place) + 2 * (place in theater.roads_through)
        )

    while rear and len(chosen) < min(1 + len(region) // PLACES_PER_SOURCE, MOST_SOURCES):
        chosen.append(max(rear, key=merit))
        rear = [place for place in rear if theater.apart(place, chosen) > SPACING]
    return chosen


def _objectives(theater: Theater, side: Side, others: list[Place], least: int) -> list[Place]:
    depth, chosen = theater.depth[side], list[Place]()
    near = {place: steps for place, steps in depth.items() if steps <= max(DEPTHS[side]) + 1}
    towns = [town for town in theater.board.geography.towns if town.hex in near]
    # The town in the title, and the largest: the atlas lists towns by population.
    prizes = {town.hex for town in towns if town.name in theater.title}
    prizes |= {town.hex for town in towns[:1] if town.size is TownSize.CITY}

    def merit(wanted: int, place: Place) -> float:
        crowding = max(SPACING - theater.apart(place, chosen + others), 0)
        remoteness = abs(theater.at(place) - theater.middle) / theater.stride / 8
        worth = 1.5 * theater.importance(place) + 4 * (place in prizes)
        return worth - abs(near[place] - wanted) - 2 * crowding - remoteness

    for wanted in DEPTHS[side][: max(len(near) // PLACES_PER_OBJECTIVE, least)]:
        chosen.append(max((p for p in near if p not in chosen), key=partial(merit, wanted)))
    return chosen
