"""Chooses each side's units, so that their size suits the map and their strength makes a game."""

import math
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from wargame.catalogs.catalog import Army, Catalog, Template
from wargame.catalogs.theater import Theater
from wargame.rulebook.sides import Side

ECHELONS = ("battalion", "brigade", "division")
WIDEST_KM = (7.5, 24)
"""The longest step, in km, that suits battalions, and that suits brigades."""
USUAL_KM = 12
LINE_ARMS = ("armor", "mechanized", "motorized", "infantry")
DENSITY = 0.75
"""Units on each side for each place of the front."""
FEWEST, MOST = 4, 26
ATTACKERS_EDGE = 1.5
"""Red's strength over Blue's."""
OUTCLASSED = 2.5
"""A side whose units are this many times weaker than the enemy's fields the next size up."""
MOST_CROWDED = 1.35
"""The most that a side's count of units is raised or cut to make up for their quality."""


class Muster(NamedTuple):
    armies: Sequence[Army]
    echelon: str
    units: int


def musters(
    theater: Theater, source: Catalog, armies: Mapping[Side, Sequence[Army]]
) -> dict[Side, Muster]:
    km = (theater.board.geography.km_per_hex or USUAL_KM) * theater.stride
    sizes = dict.fromkeys(Side, bisect_left(WIDEST_KM, km))

    def weight(side: Side) -> float:
        """A usual unit's worth, against what its side needs."""
        lines = (line_units(army, ECHELONS[sizes[side]]) for army in armies[side])
        mean = fmean(fmean(source.worth(unit.equipment) for unit in line) for line in lines)
        return mean / (ATTACKERS_EDGE if side is Side.RED else 1)

    weak = min(Side, key=weight)
    if weight(weak.enemy) > OUTCLASSED * weight(weak):
        if sizes[weak] + 1 < len(ECHELONS):
            sizes[weak] += 1
        else:
            sizes[weak.enemy] -= 1
    front = fmean(map(len, theater.front.values()))
    usual = min(max(DENSITY * front * math.sqrt(theater.stride), FEWEST), MOST)
    found = {}
    for side in Side:
        crowding = math.sqrt(weight(side.enemy) / weight(side))
        count = round(usual * min(max(crowding, 1 / MOST_CROWDED), MOST_CROWDED))
        found[side] = Muster(
            armies[side], ECHELONS[sizes[side]], min(count, len(theater.depth[side]))
        )
    return found


def line_units(army: Army, echelon: str) -> list[Template]:
    """Those that hold a front, as against guns, scouts and paratroops."""
    return [u for u in army.units.values() if u.echelon == echelon and u.arm in LINE_ARMS][:3]
