"""Choosing the map for a battle, and laying the sheet's places on it."""

from dataclasses import dataclass
from functools import cache

import dcs
from dcs.mapping import LatLng
from dcs.terrain import Terrain

from wargame.tactical.games.dcs.maps import MAPS, STAND_INS
from wargame.tactical.sheet.places import Coordinates, Point

COVERED_METERS = 50_000
"""From an airfield. pydcs has no true bounds of a map, and converts any place on earth."""


@dataclass(frozen=True)
class Ground:
    map: str
    center: Coordinates
    why_elsewhere: str = ""
    """Empty if it is the battle's real place."""

    @property
    def terrain(self) -> Terrain:
        return _terrain(self.map)

    @property
    def in_words(self) -> str:
        if self.why_elsewhere:
            return f"{self.why_elsewhere}, so open ground on the {self.map} map stands in."
        return f"It is at the real place, on the {self.map} map."

    def at(self, point: Point) -> dcs.Point:
        place = self.center.locate(point)
        exact = dcs.Point.from_latlng(LatLng(place.latitude, place.longitude), self.terrain)
        return exact.new_in_same_map(round(exact.x, 1), round(exact.y, 1))

    def heading(self, point: Point, bearing: int) -> int:
        """A map's grid north is up to ten degrees from true north."""
        return round(self.at(point).heading_between_point(self.at(point.toward(bearing, 1000))))


def ground_for(center: Coordinates | None, chosen: str) -> Ground:
    if chosen:
        return Ground(chosen, STAND_INS[chosen], "The leaders chose another map")
    # A map is slow to load, so only those nearby are tried.
    near = (Ground(name, center) for name, map in MAPS.items() if center and map.is_near(center))
    if real := next(filter(_covered, near), None):
        return real
    why = "No DCS map covers this place" if center else "This scenario is not tied to a real place"
    return Ground(*next(iter(STAND_INS.items())), why)


def _covered(ground: Ground) -> bool:
    center, airfields = ground.at(Point()), ground.terrain.airports.values()
    return any(center.distance_to_point(each.position) <= COVERED_METERS for each in airfields)


@cache
def _terrain(name: str) -> Terrain:
    terrain: Terrain = getattr(dcs.terrain, MAPS[name].terrain)()
    return terrain
