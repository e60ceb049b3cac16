"""What a user asks the atlas for, and the limits on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from wargame.rulebook.map.globe import FARTHEST_LATITUDE

FINEST_KM, COARSEST_KM = 5, 100
SHORTEST_SIDE, LONGEST_SIDE = 8, 100
LONGEST_SIDE_KM = 5000
"""Beyond this a flat map of the globe is too distorted to fight on."""
MOST_HEXES_AS_AREAS = 8000
"""Their ground makes fewer areas than the 3,000 that a scenario may have."""
MOST_FRONT_POINTS = 200


@dataclass(frozen=True)
class Location:
    latitude: float
    longitude: float
    name: str = ""
    """The town's, if it was found by name."""
    label: str = ""
    """Such as "Springfield, Illinois, US". `find_place` finds the same place again from it."""
    population: int = 0


class AtlasError(Exception):
    """Its text is for the user. `choices` are the towns that they may have meant."""

    def __init__(self, message: str, choices: Sequence[Location] = ()) -> None:
        super().__init__(message)
        self.choices = tuple(choices)


class Shape(StrEnum):
    POINTY = "pointy"
    FLAT = "flat"
    AREAS = "areas"


@dataclass(frozen=True)
class Front:
    """A drawn line. Its ends run straight on to the edge of the map."""

    points: tuple[tuple[float, float], ...]
    """East and south of the north-west corner, as shares from 0 to 1 of the width and height."""
    red_on_left: bool = True
    """As seen on the way from the first point to the last: east of a line drawn southward."""


@dataclass(frozen=True)
class MapRequest:
    """Raises `AtlasError` past a limit. An area map covers the ground of as many pointy hexes."""

    center: Location
    km: float = 10
    columns: int = 30
    rows: int = 24
    shape: Shape = Shape.POINTY
    towns: int = 50
    roads: int = 50
    hills: int = 50
    """These three are sliders, from 0 for the fewest to 100 for the most."""
    red: tuple[str, ...] = ()
    blue: tuple[str, ...] = ()
    """Two-letter country codes. With a `front` they only name the sides."""
    front: Front | None = None

    def __post_init__(self) -> None:
        for what, value, least, most in (
            ("The latitude", self.center.latitude, -FARTHEST_LATITUDE, FARTHEST_LATITUDE),
            ("The longitude", self.center.longitude, -180, 180),
            ("The scale, in km,", self.km, FINEST_KM, COARSEST_KM),
            ("The number of columns", self.columns, SHORTEST_SIDE, LONGEST_SIDE),
            ("The number of rows", self.rows, SHORTEST_SIDE, LONGEST_SIDE),
            ("The setting for towns", self.towns, 0, 100),
            ("The setting for roads", self.roads, 0, 100),
            ("The setting for hills", self.hills, 0, 100),
        ):
            if not least <= value <= most:
                raise AtlasError(f"{what} must be from {least} to {most}.")
        if (side := self.km * max(self.columns, self.rows)) > LONGEST_SIDE_KM:
            raise AtlasError(
                f"The map would be {side:,.0f} km across, and the limit is {LONGEST_SIDE_KM:,} km."
                " Use fewer hexes, or smaller ones."
            )
        if self.shape is Shape.AREAS and self.columns * self.rows > MOST_HEXES_AS_AREAS:
            raise AtlasError(f"For areas, keep columns times rows within {MOST_HEXES_AS_AREAS:,}.")
        if self.front:
            points = self.front.points
            if len(set(points)) < 2 or len(points) > MOST_FRONT_POINTS:
                raise AtlasError(f"Draw the front with 2 to {MOST_FRONT_POINTS} points.")
            if not all(0 <= share <= 1 for point in points for share in point):
                raise AtlasError("Keep the front on the map.")


@dataclass(frozen=True)
class Country:
    code: str
    name: str
    share: float
    """Of the map's land, from 0 to 1."""
