"""Places on a battlefield, in meters from its center, and the same places on the globe."""

import math
from dataclasses import dataclass

from mgrs import MGRS

from wargame.rulebook.map.globe import KM_PER_DEGREE, wrapped

METERS_PER_DEGREE = 1000 * KM_PER_DEGREE
QUARTERS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")


def quarter(bearing: float) -> str:
    return QUARTERS[round(bearing / 45) % 8]


@dataclass(frozen=True, slots=True)
class Point:
    """In meters from the center of the battle's box. Every sheet has these, globe or no globe."""

    east: float = 0
    north: float = 0

    def toward(self, bearing: float, meters: float) -> "Point":
        """A bearing is in degrees clockwise from true north."""
        angle = math.radians(bearing)
        east, north = self.east + meters * math.sin(angle), self.north + meters * math.cos(angle)
        return Point(round(east), round(north))

    def bearing_to(self, other: "Point") -> int:
        angle = math.atan2(other.east - self.east, other.north - self.north)
        return round(math.degrees(angle)) % 360

    def distance_to(self, other: "Point") -> float:
        return math.hypot(other.east - self.east, other.north - self.north)


@dataclass(frozen=True, slots=True)
class Coordinates:
    """In degrees north and east, on WGS 84."""

    latitude: float
    longitude: float

    def locate(self, point: Point) -> "Coordinates":
        """Where a point is, on a battlefield whose center is here."""
        latitude = self.latitude + point.north / METERS_PER_DEGREE
        east = point.east / METERS_PER_DEGREE / math.cos(math.radians(latitude))
        return Coordinates(round(latitude, 5), round(wrapped(self.longitude + east), 5))

    def __str__(self) -> str:
        north, east = "NS"[self.latitude < 0], "EW"[self.longitude < 0]
        return f"{abs(self.latitude):.4f}°{north} {abs(self.longitude):.4f}°{east}"

    @property
    def mgrs(self) -> str:
        """To ten meters, such as 32U NB 4784 0007."""
        code = MGRS().toMGRS(self.latitude, self.longitude, MGRSPrecision=4)
        return f"{code[:-10]} {code[-10:-8]} {code[-8:-4]} {code[-4:]}"
