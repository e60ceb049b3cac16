"""Makes room for a war on an island that is too small for the map's scale."""

import numpy as np

from wargame.atlas import world
from wargame.atlas.mapping.rasters import patches, sizes, widened
from wargame.atlas.mapping.sheet import PIXELS, Sheet
from wargame.atlas.mapping.towns import candidates

LEAST_LAND = 8 * PIXELS**2
NEAR_THE_CENTER = 1.5
"""In hexes."""


def enlarge_island(sheet: Sheet) -> None:
    """Only around a town at the center, and only if the map has no larger piece of land."""
    if sizes(patches(sheet.land))[sheet.land].max(initial=0) >= LEAST_LAND:
        return
    towns = [town for town in candidates(sheet) if abs(town.point - sheet.origin) < NEAR_THE_CENTER]
    if not towns:
        return
    pixel, land = sheet.pixel(np.array(towns[0].point)), sheet.land.copy()
    land[pixel] = True
    islands = patches(land)
    island = islands == islands[pixel]
    # Growing by distance, and not by steps, keeps it from turning into a diamond.
    gaps = abs(sheet.points[~island, None] - sheet.points[island & widened(~island)]).min(axis=1)
    island[~island] = gaps <= np.sort(gaps)[LEAST_LAND - island.sum()]
    sheet.countries[island & (sheet.countries < world.FIRST_COUNTRY)] = towns[0].country
    sheet.land |= island
    sheet.is_enlarged = True
