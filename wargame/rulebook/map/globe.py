"""Where a map lies on the globe. The rules ignore it; mission sheets use it."""

import math
from dataclasses import dataclass

from wargame.rulebook.map.board import Board
from wargame.rulebook.map.geography import Town
from wargame.rulebook.map.hexes import Hex

KM_PER_DEGREE = 111.2
FARTHEST_LATITUDE = 84
FARTHEST_TOWN = 2
"""In hexes. A town whose own position is farther from its hex is taken to be at the hex."""

Degrees = tuple[float, float]
"""Latitude and longitude."""


def offset(board: Board, start: Hex, end: Hex) -> complex:
    """From one hex's center to another's, in hexes east (real) and north (imaginary)."""

    def center(hex: Hex) -> complex:
        place, line = hex.transposed() if board.flat_topped else hex
        along, across = place + (0 if line % 2 else 0.5), line * math.sqrt(3) / 2
        return complex(across, -along) if board.flat_topped else complex(along, -across)

    return center(end) - center(start)


@dataclass(frozen=True, slots=True)
class Globe:
    """One hex's center on the globe. North is up, and the map's rows follow the parallels."""

    hex: Hex
    latitude: float
    longitude: float
    km_per_hex: float

    def locate(self, board: Board, hex: Hex) -> Degrees:
        way = offset(board, self.hex, hex) * self.km_per_hex / KM_PER_DEGREE
        latitude = self.latitude + way.imag
        return latitude, wrapped(self.longitude + way.real / math.cos(math.radians(latitude)))

    def position_of(self, board: Board, town: Town) -> Degrees | None:
        """The town's own, if it has one that is near its hex."""
        if town.position is None:
            return None
        latitude, longitude = self.locate(board, town.hex)
        east = wrapped(town.position[1] - longitude) * math.cos(math.radians(latitude))
        km = math.hypot(town.position[0] - latitude, east) * KM_PER_DEGREE
        return town.position if km <= FARTHEST_TOWN * self.km_per_hex else None


def wrapped(longitude: float) -> float:
    return (longitude + 180) % 360 - 180
