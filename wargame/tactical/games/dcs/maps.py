"""The maps of DCS World."""

from typing import NamedTuple

from wargame.tactical.sheet.places import Coordinates


class Map(NamedTuple):
    """Its class in pydcs, and a box in degrees that it lies well within."""

    terrain: str
    south: int
    north: int
    west: int
    east: int

    def is_near(self, place: Coordinates) -> bool:
        return self.south < place.latitude < self.north and self.west < place.longitude < self.east


MAPS = {
    "Germany": Map("Germany", 48, 57, 5, 16),
    "Caucasus": Map("Caucasus", 41, 46, 36, 46),
    "Syria": Map("Syria", 30, 39, 31, 41),
    "Sinai": Map("Sinai", 26, 35, 29, 38),
    "Normandy": Map("Normandy", 47, 53, -4, 4),
    "Kola": Map("Kola", 64, 71, 12, 36),
    "Persian Gulf": Map("PersianGulf", 23, 31, 52, 59),
    "Afghanistan": Map("Afghanistan", 30, 37, 61, 72),
    "The Channel": Map("TheChannel", 49, 52, -1, 4),
    "South Atlantic": Map("Falklands", -56, -47, -74, -56),
    "Nevada": Map("Nevada", 34, 39, -119, -113),
    "Marianas": Map("MarianaIslands", 12, 19, 144, 147),
}
"""Where several cover a place, the first is used."""

STAND_INS = {
    "Caucasus": Coordinates(43.95, 44.2),
    "Germany": Coordinates(52.2, 10.15),
    "Syria": Coordinates(35.3, 37.0),
    "Normandy": Coordinates(49.03, -0.2),
}
"""Open, inland ground on each. The first is the default, because it comes with the game."""
