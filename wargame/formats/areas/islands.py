"""Linking land that touches no other land, across the narrowest gap."""

import numpy as np

from wargame.formats.json_text import Json
from wargame.formats.sections.areas import read_ring
from wargame.rulebook.map.area_map import UNITS

WIDEST_CROSSING = 300
"""In the sheet's units: about an area and a half."""
NARROW_KM, WIDE_KM = 40, 150
"""Whatever the scale, a gap under the first is crossed, and one over the second is not."""
MOST_SAMPLES = 6_000


def landmasses(land: dict[str, Json]) -> list[list[str]]:
    """The groups of areas that links join, the largest first."""
    groups, seen = [], set()
    for start in land:
        if start not in seen:
            seen.add(start)
            groups.append(group := [start])
            for name in group:
                fresh = [near for near in land[name]["links"] if near in land and near not in seen]
                seen.update(fresh)
                group += fresh
    return sorted(groups, key=len, reverse=True)


def crossings(land: dict[str, Json], km_per_hex: float | None) -> list[tuple[str, str]]:
    """The shortest that join the landmasses, by Prim's method. None is wider than the limit."""
    groups = landmasses(land)
    if len(groups) < 2:
        return []
    widest: float = WIDEST_CROSSING
    if km_per_hex:
        widest = min(max(widest * km_per_hex / UNITS, NARROW_KM), WIDE_KM) * UNITS / km_per_hex
    owners, masses, samples = [], [], []
    for mass, name in ((mass, name) for mass, group in enumerate(groups) for name in group):
        corners = [complex(*corner) for ring in land[name]["outline"] for corner in read_ring(ring)]
        taken = corners[:: -(-len(corners) * len(land) // MOST_SAMPLES)]
        owners += [name] * len(taken)
        masses += [mass] * len(taken)
        samples += taken
    points, mass_of = np.array(samples), np.array(masses)
    gaps, sources = np.full(len(points), np.inf), np.zeros(len(points), int)
    waiting, found, reached = np.arange(len(points)), [], 0
    for _ in groups[1:]:
        waiting = waiting[mass_of[waiting] != mass_of[reached]]
        for source in np.flatnonzero(mass_of == mass_of[reached]):
            ways = abs(points[waiting] - points[source])
            nearer = ways < gaps[waiting]
            gaps[waiting[nearer]], sources[waiting[nearer]] = ways[nearer], source
        reached = waiting[gaps[waiting].argmin()]
        if gaps[reached] <= widest:
            found.append((owners[reached], owners[sources[reached]]))
    return found
