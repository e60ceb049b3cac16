"""Making the areas of a sheet out of polygons, and tying it to the globe."""

import math
from collections.abc import Callable
from itertools import groupby
from statistics import median
from typing import NamedTuple

import numpy as np

from wargame.formats.areas import projection, rasters
from wargame.formats.areas.geojson import Rings
from wargame.formats.areas.projection import Figure, Line, box_of, surface_of
from wargame.formats.areas.tracing import NONE, trace
from wargame.formats.json_text import Json
from wargame.rulebook.map.area_map import UNITS
from wargame.rulebook.map.globe import KM_PER_DEGREE, wrapped

FINEST_PIXEL = 4
MOST_PIXELS = 3_000_000
SMALLEST_WIDTH = 50
"""In the sheet's units. A smaller area could not be seen or picked."""
MARGIN = 50


class Traced(NamedTuple):
    """`globe` and `km_per_hex` are None for a map that is not tied to the globe."""

    areas: list[Json]
    enlarged: list[str]
    globe: Json | None
    km_per_hex: float | None


def traced(polygons: list[list[Rings]], names: list[str], water: set[str], tied: bool) -> Traced:
    """An area that lies wholly under others is missing from the result."""
    figures = projection.as_figures(polygons)
    land = [area for area, name in enumerate(names) if name not in water] or [0]
    if tied:
        figures = projection.unwrapped(figures)
        anchor = _anchor(figures, land)
        meridian = rasters.middle_of(figures[anchor]).real
        figures = _moved(figures, lambda ring: projection.in_kilometers(ring, meridian))
    low, high = box_of(figures)
    step = projection.length_of_a_step([figures[area] for area in land], high - low)
    extent = (high - low) * UNITS / step + 2 * complex(MARGIN, MARGIN)
    pixel = max(FINEST_PIXEL, math.sqrt(extent.real * extent.imag / MOST_PIXELS))

    def in_pixels(ring: Line) -> Line:
        units = (ring - complex(low.real, high.imag)).conj() * UNITS / step
        return np.asarray((units + complex(MARGIN, MARGIN)) / pixel)

    figures = _moved(figures, in_pixels)
    labels = rasters.drawn(figures, (int(extent.real / pixel) + 1, int(extent.imag / pixel) + 1))
    rasters.close_slivers(labels)
    radius = max(SMALLEST_WIDTH / 2 / pixel, 2)
    small = [area for area, each in enumerate(figures) if surface_of(each) < 2.5 * radius**2]
    rasters.enlarge(labels, {area: rasters.middle_of(figures[area], 16) for area in small}, radius)
    borders = {(names[a], names[b]) for a, b in rasters.borders_in(labels) if min(a, b) >= 0}
    areas = {area["name"]: area for area in trace(labels, names, pixel) if area["outline"]}
    hemmed = {
        name for name, area in areas.items() if not any((name, n) in borders for n in area["links"])
    }
    for name, area in areas.items():
        links = (near for near in area["links"] if near in areas)
        area["links"] = [n for n in links if (name, n) in borders or {name, n} & hemmed]
    enlarged = [names[area] for area in small if names[area] in areas]
    if not tied:
        return Traced(list(areas.values()), enlarged, None, None)
    # The projection holds only about the meridian through the tied area's center.
    east = in_pixels(np.zeros(1, complex))[0].real
    column = labels[:, min(max(int(east), 0), labels.shape[1] - 1)].tolist()
    anchor, row = _deepest(column, anchor)
    if anchor == NONE or names[anchor] not in areas:
        return Traced(list(areas.values()), enlarged, None, None)
    south = round(row * pixel)
    areas[names[anchor]]["center"] = [round(east * pixel), south]
    latitude = (high.imag - (south - MARGIN) * step / UNITS) / KM_PER_DEGREE
    globe = {"latitude": round(latitude, 5), "longitude": round(wrapped(meridian), 5)}
    return Traced(list(areas.values()), enlarged, {"hex": names[anchor]} | globe, step)


def _deepest(column: list[int], wanted: int) -> tuple[int, float]:
    """The area and middle of the longest run of pixels: the wanted area's, unless it is covered."""
    runs = [(area, list(rows)) for area, rows in groupby(range(len(column)), column.__getitem__)]
    area, rows = max(runs, key=lambda run: (run[0] == wanted, run[0] != NONE, len(run[1])))
    return area, rows[0] + len(rows) / 2


def _moved(figures: list[Figure], move: Callable[[Line], Line]) -> list[Figure]:
    return [[list(map(move, rings)) for rings in figure] for figure in figures]


def _anchor(figures: list[Figure], land: list[int]) -> int:
    """Of the larger areas, the one nearest the middle, where the map is then least bent."""
    sizes = {area: surface_of(figures[area]) for area in land}
    usual, middle = median(sizes.values()), sum(box_of(figures)) / 2

    def distance(area: int) -> float:
        way = sum(box_of([figures[area]])) / 2 - middle
        return abs(way.real) + abs(way.imag) / 4

    return min((area for area in land if sizes[area] >= usual), key=distance)
