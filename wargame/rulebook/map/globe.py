"""Where a map lies on the globe. The rules ignore it; mission sheets use it."""

import math
from dataclasses import dataclass

from wargame.rulebook.map.board import Board
from wargame.rulebook.map.geography import Town
from wargame.rulebook.map.places import Place

KM_PER_DEGREE = 111.2
FARTHEST_LATITUDE = 84
FARTHEST_TOWN = 2
"""In steps. A town whose own position is farther from its place is taken to be at the center."""

Degrees = tuple[float, float]
"""Latitude and longitude."""


def offset(board: Board, start: Place, end: Place) -> complex:
    """From one place's center to another's, in hexes east (real) and north (imaginary)."""
    return board.graph.way(start, end)


@dataclass(frozen=True, slots=True)
class Globe:
    """One place's center on the globe. North is up, and the map's rows follow the parallels."""

    hex: Place
    latitude: float
    longitude: float
    km_per_hex: float

    def locate(self, board: Board, hex: Place) -> Degrees:
        return self.away(offset(board, self.hex, hex))

    def away(self, hexes: complex) -> Degrees:
        """The point that lies so far east (real) and north (imaginary)."""
        way = hexes * self.km_per_hex / KM_PER_DEGREE
        latitude = self.latitude + way.imag
        return latitude, wrapped(self.longitude + way.real / math.cos(math.radians(latitude)))

    def position_of(self, board: Board, town: Town) -> Degrees | None:
        """The town's own, if it has one that is near its hex."""
        if town.position is None:
            return None
        latitude, longitude = self.locate(board, town.hex)
        east = wrapped(town.position[1] - longitude) * math.cos(math.radians(latitude))
        km = math.hypot(town.position[0] - latitude, east) * KM_PER_DEGREE
        step = max(
            (abs(offset(board, town.hex, n)) for n in board.graph.adjacent(town.hex)), default=1
        )
        return town.position if km <= FARTHEST_TOWN * step * self.km_per_hex else None


def wrapped(longitude: float) -> float:
    return (longitude + 180) % 360 - 180
