"""Proposes both sides' formations, and where each unit starts."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count, cycle
from typing import NamedTuple

from wargame.catalogs.catalog import Army, Catalog
from wargame.catalogs.musters import ATTACKERS_EDGE, Muster, line_units, musters
from wargame.catalogs.theater import Region, Theater
from wargame.catalogs.units import named, unit_entry
from wargame.formats.json_text import Json
from wargame.rulebook.map.places import Place
from wargame.rulebook.sides import Side

UNITS_PER_FORMATION = 5
RESERVE_DEPTH, HQ_DEPTH = 1, 3
COMMANDS = {"battalion": "brigade", "brigade": "division", "division": "corps"}
COMMAND_LABELS = {"brigade": "Bde", "division": "Div", "corps": "Corps"}
FIRST_NUMBER = {Side.BLUE: 1, Side.RED: 21}
"""So that like armies on the two sides have no name in common."""
ASSETS_PER_UNIT = {Side.RED: 3, Side.BLUE: 1}
INCOME = 0.02
"""Of a formation's worth."""
ASSET_PRICE = 0.08
"""Of a usual unit's worth."""
AUTHORIZED = 1.3
"""Of a unit's starting strength, so that points can be spent before the first losses."""


class Forces(NamedTuple):
    formations: list[Json]
    units: list[Json]
    asset_price: int


def forces(theater: Theater, source: Catalog, countries: Mapping[Side, Sequence[str]]) -> Forces:
    armies = {side: _armies(source, side, countries.get(side, ())) for side in Side}
    raised = {
        side: list(_formations(theater, side, muster))
        for side, muster in musters(theater, source, armies).items()
    }

    def worth(units: Iterable[Json]) -> int:
        return sum(source.worth(unit.get("equipment", {})) for unit in units)

    needs = {Side.RED: ATTACKERS_EDGE, Side.BLUE: 1}
    plenty = {side: sum(worth(own) for _, own in raised[side]) / needs[side] for side in Side}
    formations, units = [], []
    for side in Side:
        for formation, own in raised[side]:
            for unit in own[1:]:
                full, share = unit["equipment"], min(plenty.values()) / plenty[side]
                unit["equipment"] = _times(full, share)
                unit["authorized"] = _times(full, share * AUTHORIZED)
            income, assets = _rounded(worth(own) * INCOME), ASSETS_PER_UNIT[side] * len(own[1:])
            formations.append(formation | {"assets": assets, "logistics": income, "income": income})
            units += own
    usual = worth(units) / (len(units) - len(formations))
    return Forces(formations, units, _rounded(usual * ASSET_PRICE))


def _armies(source: Catalog, side: Side, countries: Sequence[str]) -> list[Army]:
    found = (source.army_of(each, side) for each in countries or [source.usual[side]])
    return list({army.id: army for army in found}.values())


def _formations(theater: Theater, side: Side, muster: Muster) -> Iterator[tuple[Json, list[Json]]]:
    """Each with its units, of which the first is its HQ."""
    size, taken = COMMANDS[muster.echelon], set[Place]()
    numbers = count(FIRST_NUMBER[side] * 2 - 1)
    for turn, (region, posts) in enumerate(_sectors(theater, side, muster.units)):
        middle, units = posts[len(posts) // 2], list[Json]()
        armies = _at_home(theater, muster.armies, region, middle)
        army, number = armies[turn % len(armies)], FIRST_NUMBER[side] + turn
        id, name = f"{side}-{turn + 1}", named(number, army, size.title())
        for template, post in zip(cycle(line_units(army, muster.echelon)), posts):
            is_reserve = not units and len(posts) > 3
            place = _spot(
                theater,
                side,
                region - taken,
                middle if is_reserve else post,
                RESERVE_DEPTH * is_reserve,
            )
            taken.add(place)
            placed = {"id": f"{id}-{len(units) + 1}", "formation": id, "hex": str(place)}
            units.append(placed | unit_entry(template, army, next(numbers)))
        hq = {
            "id": f"{id}-hq",
            "formation": id,
            "hex": str(_spot(theater, side, region, middle, HQ_DEPTH)),
            "name": f"{name} HQ",
            "label": f"{number} {COMMAND_LABELS[size]}",
            "kind": "hq",
            "arm": "headquarters",
            "size": size,
        }
        yield {"id": id, "name": name, "side": side.value}, [hq, *units]


def _at_home(
    theater: Theater, allies: Sequence[Army], region: Region, post: Place
) -> Sequence[Army]:
    """The allies that belong at a post. A map says where a country is only by its label."""
    labels = [each for each in theater.board.geography.regions if each.hex in region]
    everywhere = {each.name for each in theater.board.geography.regions}
    nearest = min(labels, key=lambda each: theater.apart(each.hex, [post]), default=None)
    own = [army for army in allies if nearest and army.name == nearest.name]
    return own or [army for army in allies if army.name not in everywhere] or allies


def _sectors(theater: Theater, side: Side, units: int) -> Iterator[tuple[Region, list[Place]]]:
    """For each formation, its region, and a place on the front for each of its units."""
    front = theater.front[side]
    for region in theater.regions[side]:
        line = _in_order(theater, [place for place in front if place in region])
        number = min(max(round(units * len(line) / len(front)), 1), len(region))
        posts = [line[int((n + 0.5) * len(line) / number)] for n in range(number)]
        parts = math.ceil(number / UNITS_PER_FORMATION)
        for part in range(parts):
            yield region, posts[part * number // parts : (part + 1) * number // parts]


def _in_order(theater: Theater, places: list[Place]) -> list[Place]:
    """From one end of a front to the other."""
    middle = theater.middle_of(places)
    line = [max(places, key=lambda place: abs(theater.at(place) - middle))]
    while left := [place for place in places if place not in line]:
        line.append(min(left, key=lambda place: theater.apart(place, line[-1:])))
    return line


def _spot(theater: Theater, side: Side, among: Region, post: Place, behind: int) -> Place:
    """The best place so many steps behind a post on the front."""

    def cost(place: Place) -> tuple[float, Place]:
        off = 2 * abs(theater.depth[side][place] - behind) + theater.apart(place, [post])
        return round(off - theater.importance(place) / 4, 6), place

    return min(
        among.intersection(theater.board.graph.within(post, HQ_DEPTH + 1)) or among, key=cost
    )


def _times(equipment: Mapping[str, int], share: float) -> dict[str, int]:
    return {item: max(round(number * share), 1) for item, number in equipment.items()}


def _rounded(points: float) -> int:
    """To two figures."""
    return max(int(float(f"{points:.2g}")), 1)
