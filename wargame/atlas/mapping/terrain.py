"""Classes each cell of land by its relief and its cover."""

import numpy as np

from wargame.atlas.mapping.cells import Cells
from wargame.atlas.world import Array
from wargame.formats.json_text import Json
from wargame.rulebook.map.geography import TownSize

OWN_TYPES: dict[str, Json] = {
    "desert": {"like": "open", "color": "#e2c27d", "sign": "dunes"},
    "jungle": {"like": "forest", "color": "#3f8f55", "sign": "palms"},
    "tundra": {"like": "open", "color": "#a9ad94", "sign": "dots"},
    "ice": {"like": "marsh", "color": "#c4e0ee", "sign": "ice"},
}
# How much each IGBP class counts as a kind of ground.
WOODED = {1: 1, 2: 1, 3: 1, 4: 1, 5: 1, 8: 0.6, 9: 0.15}
RAINFOREST, WET, BUILT_UP, FROZEN = {2: 1.0}, {11: 1.0}, {13: 1.0}, {15: 1.0}
BARREN, TREELESS = {16: 1, 7: 0.65}, {7: 1.0, 10: 1.0, 16: 1.0}
TROPICS, COLD_DESERTS, TREE_LINE = 24, 50, 60
"""Latitudes."""
HILLY_SHARE = 0.3
LEAST_HILLS, MOST_HILLS, LEAST_MOUNTAINS, MOST_MOUNTAINS = 80, 220, 480, 800
"""Meters of relief. Within these, hills are what stands out on this map, be it Hesse or Nepal."""
SLIDER_TO_DOUBLE = 30
CITY_PEOPLE_PER_KM = 12_000


def classify(cells: Cells) -> dict[int, str]:
    """All but the open ground."""
    sheet, cover = cells.sheet, cells.sheet.raster("cover")

    def share(classes: dict[int, float]) -> Array:
        weights = np.array([classes.get(number, 0) for number in range(256)], float)
        return cells.mesh.mean(weights[cover], sheet.land)

    latitude = abs(sheet.degrees(cells.centers)[0])
    relief, ease = (
        cells.mesh.mean(sheet.relief, sheet.land),
        2 ** ((50 - sheet.request.hills) / SLIDER_TO_DOUBLE),
    )
    usual = np.quantile(relief[cells.land], 1 - HILLY_SHARE)
    hilly = relief >= np.clip(usual, LEAST_HILLS, MOST_HILLS) * ease
    steep = relief >= np.clip(usual, LEAST_MOUNTAINS, MOST_MOUNTAINS) * ease
    wooded, city = share(WOODED) >= 0.45, share(BUILT_UP) >= 0.45
    for cell, town in cells.towns.items():
        city[cell] |= (
            town.size is TownSize.CITY and town.population >= CITY_PEOPLE_PER_KM * sheet.km
        )
    first_that_fits = {
        "city": city,
        "ice": share(FROZEN) >= 0.6,
        "mountains": steep,
        "forested_hills": hilly & wooded,
        "hills": hilly,
        "marsh": share(WET) >= 0.35,
        "jungle": (share(RAINFOREST) >= 0.4) & (latitude < TROPICS),
        "forest": wooded,
        "desert": (share(BARREN) >= 0.55) & (latitude < COLD_DESERTS),
        "tundra": (share(TREELESS) + share(FROZEN) >= 0.55) & (latitude > TREE_LINE),
    }
    kinds = np.select(list(first_that_fits.values()), list(first_that_fits), "").tolist()
    return {cell: kinds[cell] for cell in cells.ashore if kinds[cell]}
