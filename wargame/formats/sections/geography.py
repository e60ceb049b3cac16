"""The `geography` key of a scenario file."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated

from pydantic import Field, PlainValidator, StrictBool

from wargame.formats.faults import Fault, unknown
from wargame.formats.fields import (
    HEX,
    AreaName,
    HexName,
    Name,
    Number,
    Section,
    read_hex,
    written_as,
)
from wargame.formats.hex_sets import HexSet
from wargame.formats.sections.board import areas_off_the_map, hexes_beside, hexes_on, off_the_map
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.geography import (
    Course,
    Geography,
    Hexside,
    Region,
    Terrain,
    Town,
    TownSize,
)
from wargame.rulebook.map.globe import FARTHEST_LATITUDE
from wargame.rulebook.map.hexes import Hex
from wargame.rulebook.rules.phrases import Phrase


def _read_hexside(value: object) -> Hexside:
    if not isinstance(value, str) or "/" not in value:
        raise ValueError('should be a hexside such as "C4/D4"')
    first, _, second = value.partition("/")
    return read_hex(first), read_hex(second)


HexsideName = Annotated[
    Hexside, PlainValidator(_read_hexside, json_schema_input_type=written_as(f"{HEX}/{HEX}"))
]
Latitude = Annotated[Number, Field(ge=-FARTHEST_LATITUDE, le=FARTHEST_LATITUDE)]
Longitude = Annotated[Number, Field(ge=-180, le=180)]
NUMBERED_HIGHWAY = re.compile(r"A ?\d")


class RegionSection(Section):
    name: Name
    hex: HexName


class TownSection(RegionSection):
    size: TownSize = TownSize.TOWN
    latitude: Latitude | None = None
    longitude: Longitude | None = None

    def town(self) -> Town:
        if self.latitude is None or self.longitude is None:
            return Town(self.name, self.hex, self.size)
        return Town(self.name, self.hex, self.size, (self.latitude, self.longitude))


class CourseSection(Section):
    name: Name
    major: StrictBool = False
    course: Annotated[tuple[HexsideName, ...], Field(min_length=1)]

    def faults(self, board: Board, field: str) -> Iterator[Fault]:
        for first, second in self.course:
            yield from off_the_map(board, field, (first, second))
            if board.distance(first, second) != 1:
                cause = f"{first} and {second} are not adjacent"
                yield Fault(field, cause, hexes_beside(board, first), first)
        for side, onward in pairwise(self.course):
            # Two hexsides share a corner when they lie between three hexes that all touch.
            apart = list(set(side) ^ set(onward))
            if len(apart) != 2 or board.distance(*apart) != 1:
                shown = " and ".join(f"{a}/{b}" for a, b in (side, onward))
                suggestion = "Add the hexsides between them, or start a second course."
                yield Fault(field, f"{shown} do not follow each other", suggestion, side[0])


class GeographySection(Section):
    km_per_hex: Annotated[Number, Field(gt=0)] | None = None
    terrain: dict[Terrain, list[AreaName]] = {}
    towns: list[TownSection] = []
    rivers: list[CourseSection] = []
    borders: list[CourseSection] = []
    regions: list[RegionSection] = []
    highways: list[Name] | None = None

    def faults(self, board: Board) -> Iterator[Fault]:
        yield from self._terrain_faults(board)
        for key, places in (("towns", self.towns), ("regions", self.regions)):
            taken: dict[Hex, str] = {}
            for index, place in enumerate(places):
                field = f"geography.{key}[{index}].hex"
                yield from off_the_map(board, field, [place.hex])
                if place.hex in taken:
                    cause = f"{place.hex} already has {taken[place.hex]}"
                    yield Fault(field, cause, "Move one of the two, or leave it out.", place.hex)
                taken[place.hex] = place.name
        for key, courses in (("rivers", self.rivers), ("borders", self.borders)):
            for index, course in enumerate(courses):
                yield from course.faults(board, f"geography.{key}[{index}].course")
        for index, name in enumerate(self.highways or ()):
            if name not in board.roads:
                cause = unknown("road", name, board.roads)
                suggestion = Phrase("Use a name from map.roads.", "use_road_name")
                yield Fault(f"geography.highways[{index}]", cause, suggestion)

    def geography(self, board: Board) -> Geography:
        numbered = filter(NUMBERED_HIGHWAY.match, board.roads)
        return Geography(
            self.km_per_hex,
            {hex: kind for kind, areas in self.terrain.items() for hex in hexes_on(board, areas)},
            tuple(town.town() for town in self.towns),
            tuple(Course(river.name, river.course, river.major) for river in self.rivers),
            tuple(Course(border.name, border.course, border.major) for border in self.borders),
            tuple(Region(region.name, region.hex) for region in self.regions),
            frozenset(numbered if self.highways is None else self.highways),
        )

    def _terrain_faults(self, board: Board) -> Iterator[Fault]:
        painted: dict[Terrain, HexSet] = {}
        for terrain, areas in self.terrain.items():
            field, hexes = f"geography.terrain.{terrain}", HexSet.covering(board, areas)
            yield from areas_off_the_map(board, field, areas)
            for other, earlier in painted.items():
                for hex in hexes & earlier:
                    cause = f"{hex} is already {other}"
                    yield Fault(field, cause, "List each hex under one terrain.", hex)
                hexes &= ~earlier
            painted[terrain] = hexes
