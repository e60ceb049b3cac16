"""The piece of the world that a map shows, laid flat as `Globe` lays it.

A point is a complex number: hexes east (real) and south (imaginary) of the north-west corner.
"""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wargame.atlas import world
from wargame.atlas.mapping.rasters import patches
from wargame.atlas.request import AtlasError, MapRequest, Shape
from wargame.atlas.world import Array
from wargame.rulebook.map.globe import FARTHEST_LATITUDE, KM_PER_DEGREE

PIXELS = 8
"""Across a hex."""
ROW, RADIUS = math.sqrt(3) / 2, 1 / math.sqrt(3)
FARTHEST_EAST = 120
"""Degrees of longitude from the center. Near a pole, a wider map would start to meet itself."""


class Segments(NamedTuple):
    """Short pieces of roads or rivers, in order along each line."""

    starts: Array
    ends: Array
    lines: Array


class Sheet:
    def __init__(self, request: MapRequest) -> None:
        self.request, self.km = request, request.km
        self.is_flat = request.shape is Shape.FLAT
        columns, rows = request.columns, request.rows
        along, lines = (rows, columns) if self.is_flat else (columns, rows)
        size = along + 0.5, (lines - 1) * ROW + 2 * RADIUS
        self.width, self.height = size[::-1] if self.is_flat else size
        self.origin = complex(self.hex_center(np.array(columns // 2), np.array(rows // 2)))
        """Where the request's center is: in the middle hex."""
        south, east = np.indices((round(self.height * PIXELS), round(self.width * PIXELS))) + 0.5
        self.points = (east + 1j * south) / PIXELS
        self._check_reach()
        self._latitude, self._longitude = self.degrees(self.points)
        self.countries = self.raster("countries")
        self.land: Array = self.countries >= world.FIRST_COUNTRY
        self.is_enlarged = False

    def hex_center(self, column: Array, row: Array) -> Array:
        """Columns and rows count from 0 here."""
        at, line = (row, column) if self.is_flat else (column, row)
        along, across = at + 0.5 + line % 2 / 2, RADIUS + line * ROW
        return np.asarray(across + 1j * along if self.is_flat else along + 1j * across)

    def degrees(self, points: Array) -> tuple[Array, Array]:
        center, way = self.request.center, (points - self.origin) * self.km / KM_PER_DEGREE
        latitude = center.latitude - way.imag
        return latitude, center.longitude + way.real / np.cos(np.radians(latitude))

    def project(self, latitude: Array, longitude: Array) -> Array:
        center, latitude = self.request.center, latitude.astype(float)
        east = ((longitude - center.longitude + 180) % 360 - 180) * np.cos(np.radians(latitude))
        way = east + 1j * (center.latitude - latitude)
        return np.asarray(self.origin + way * KM_PER_DEGREE / self.km)

    def holds(self, points: Array, margin: float = 0) -> Array:
        rows, columns = self.points.shape
        across = (-margin <= points.real) & (points.real < columns / PIXELS + margin)
        down = (-margin <= points.imag) & (points.imag < rows / PIXELS + margin)
        return np.asarray(across & down)

    def pixel(self, points: Array) -> tuple[Array, Array]:
        """The nearest row and column."""
        rows, columns = self.points.shape
        return (
            np.clip(points.imag * PIXELS, 0, rows - 1).astype(int),
            np.clip(points.real * PIXELS, 0, columns - 1).astype(int),
        )

    def raster(self, layer: str) -> Array:
        return world.sample(layer, self._latitude, self._longitude)

    @cached_property
    def landmasses(self) -> Array:
        """A number for each piece of land, with its lakes, and for each piece of sea."""
        return patches(self.countries != world.SEA)

    @cached_property
    def relief(self) -> Array:
        """In meters."""
        return np.asarray((self.raster("relief") * world.RELIEF_STEP / 100) ** 2)

    @cached_property
    def waters(self) -> Array:
        return self.raster("waters")

    @cached_property
    def regions(self) -> Array:
        return self.raster("regions")

    def within_latitudes(self, latitude: Array) -> Array:
        """A cheap first cut of the world's points."""
        reach = (self.height / 2 + 3) * self.km / KM_PER_DEGREE
        return np.asarray(abs(latitude - self.request.center.latitude) < reach)

    def segments(self, layer: str, lowest_rank: int, longest: float) -> Segments:
        """What lies on the sheet or just off it."""
        lines, middle = world.lines(layer), self.request.center.latitude
        near, north = self.within_latitudes(lines.latitude), lines.latitude > middle
        wanted = near[:-1] | near[1:] | (north[:-1] != north[1:])
        wanted[lines.starts[1:-1] - 1] = False
        first = np.flatnonzero(wanted)
        starts, ends = (
            self.project(lines.latitude[n], lines.longitude[n]) for n in (first, first + 1)
        )
        numbers = np.searchsorted(lines.starts, first, side="right") - 1
        east = (lines.longitude[first] - self.request.center.longitude + 180) % 360 - 180
        kept = (
            (lines.ranks[numbers] <= lowest_rank)
            & (abs(east) < FARTHEST_EAST + 10)
            & (np.maximum(starts.real, ends.real) > -1)
            & (np.minimum(starts.real, ends.real) < self.width + 1)
        )
        starts, ways, numbers = starts[kept], (ends - starts)[kept], numbers[kept]
        counts = (abs(ways) // longest).astype(int) + 1
        whole = np.repeat(np.arange(len(counts)), counts)
        part, step = (
            np.arange(len(whole)) - (np.cumsum(counts) - counts)[whole],
            (ways / counts)[whole],
        )
        starts = starts[whole] + part * step
        kept = self.holds(starts, margin=1)
        return Segments(starts[kept], (starts + step)[kept], numbers[whole][kept])

    def _check_reach(self) -> None:
        corners = np.array([0, self.width]) + np.array([[0], [self.height]]) * 1j
        latitude, longitude = self.degrees(corners)
        east = abs(longitude - self.request.center.longitude)
        if abs(latitude).max() > FARTHEST_LATITUDE or east.max() > FARTHEST_EAST:
            raise AtlasError(
                "The map would come too near the pole. Use fewer hexes, or smaller ones."
            )
