"""The `geography` key of a scenario file."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Annotated, Literal

from pydantic import Field, StrictBool

from wargame.formats.faults import Fault, unknown
from wargame.formats.fields import (
    PLACE,
    Color,
    Name,
    NewWord,
    Number,
    PlaceName,
    RangeName,
    Section,
    TerrainName,
    read_by,
    read_place,
)
from wargame.formats.place_ranges import places_covered
from wargame.formats.sections.board import not_adjacent, off_the_map, places_on, ranges_off_the_map
from wargame.formats.vocabulary import MOST_WORDS, Vocabulary
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.geography import Course, Geography, Link, Region, Town, TownSize
from wargame.rulebook.map.globe import FARTHEST_LATITUDE
from wargame.rulebook.map.hex_grid import HexGrid
from wargame.rulebook.map.place_sets import PlaceSet
from wargame.rulebook.map.places import Place
from wargame.rulebook.map.terrain import STANDARD_TERRAIN, Sign, Terrain, TerrainType
from wargame.rulebook.rules.phrases import Phrase


def _read_link(value: object, words: Vocabulary | None) -> Link:
    if not isinstance(value, str) or "/" not in value:
        on_areas = words and words.on_areas
        example = 'two areas such as "Tata/Bicske"' if on_areas else 'a hexside such as "C4/D4"'
        raise ValueError(f"should be {example}")
    first, _, second = value.partition("/")
    return read_place(first, words), read_place(second, words)


LinkName = Annotated[Link, read_by(_read_link, f"{PLACE}/{PLACE}")]
Latitude = Annotated[Number, Field(ge=-FARTHEST_LATITUDE, le=FARTHEST_LATITUDE)]
Longitude = Annotated[Number, Field(ge=-180, le=180)]
NUMBERED_HIGHWAY = re.compile(r"A ?\d")


class RegionSection(Section):
    name: Name
    hex: PlaceName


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
    course: Annotated[tuple[LinkName, ...], Field(min_length=1)]

    def faults(self, board: Board, field: str) -> Iterator[Fault]:
        for link in self.course:
            yield from off_the_map(board, field, link)
            yield from not_adjacent(board, field, [link])
        for side, onward in pairwise(self.course) if isinstance(board.graph, HexGrid) else ():
            # Two hexsides share a corner when they lie between three hexes that all touch.
            apart = list(set(side) ^ set(onward))
            if len(apart) != 2 or board.distance(*apart) != 1:
                shown = " and ".join(f"{a}/{b}" for a, b in (side, onward))
                suggestion = "Add the hexsides between them, or start a second course."
                yield Fault(field, f"{shown} do not follow each other", suggestion, side[0])


class TerrainSection(Section):
    like: Literal["open", "forest", "hills", "forested_hills", "mountains", "marsh", "city"] = (
        "open"
    )
    color: Color | None = None
    sign: Sign = Sign.NONE

    def terrain_type(self, name: str) -> TerrainType:
        """With no color of its own, it looks like what it is like. A standard one stays itself."""
        usual = STANDARD_TERRAIN.get(Terrain(name))
        if not usual:
            like = Terrain(self.like)
            return TerrainType(like, self.color, self.sign, () if self.color else (like,))
        sign = self.sign if "sign" in self.model_fields_set else usual.sign
        return replace(usual, color=self.color or usual.color, sign=sign)


class GeographySection(Section):
    terrain_types: Annotated[dict[NewWord, TerrainSection], Field(max_length=MOST_WORDS)] = {}
    km_per_hex: Annotated[Number, Field(gt=0)] | None = None
    terrain: dict[TerrainName, list[RangeName]] = {}
    towns: list[TownSection] = []
    rivers: list[CourseSection] = []
    borders: list[CourseSection] = []
    regions: list[RegionSection] = []
    highways: list[Name] | None = None

    def faults(self, board: Board) -> Iterator[Fault]:
        if "water" in self.terrain_types:
            yield Fault(
                "geography.terrain_types.water", "water is no terrain", "List it in map.water."
            )
        yield from self._terrain_faults(board)
        for key, places in (("towns", self.towns), ("regions", self.regions)):
            taken: dict[Place, str] = {}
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
            {hex: kind for kind, areas in self.terrain.items() for hex in places_on(board, areas)},
            tuple(town.town() for town in self.towns),
            tuple(Course(river.name, river.course, river.major) for river in self.rivers),
            tuple(Course(border.name, border.course, border.major) for border in self.borders),
            tuple(Region(region.name, region.hex) for region in self.regions),
            frozenset(numbered if self.highways is None else self.highways),
            STANDARD_TERRAIN
            | {Terrain(name): each.terrain_type(name) for name, each in self.terrain_types.items()},
        )

    def _terrain_faults(self, board: Board) -> Iterator[Fault]:
        painted: dict[Terrain, PlaceSet] = {}
        for terrain, areas in self.terrain.items():
            field, hexes = f"geography.terrain.{terrain}", places_covered(board.graph, areas)
            yield from ranges_off_the_map(board, field, areas)
            for other, earlier in painted.items():
                for hex in hexes & earlier:
                    cause = f"{hex} is already {other}"
                    yield Fault(field, cause, "List it under only one terrain.", hex)
                hexes &= ~earlier
            painted[terrain] = hexes
