"""The `geography` key of a scenario file."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated

from pydantic import Field, PlainValidator, StrictBool

from wargame.formats.faults import Fault
from wargame.formats.fields import AreaName, HexName, Name, Number, Section, read_hex
from wargame.formats.map_section import areas_off_the_map, off_the_map
from wargame.rulebook.board import Board
from wargame.rulebook.geography import Course, Geography, Hexside, Region, Terrain, Town, TownSize
from wargame.rulebook.hexes import Hex


def _read_hexside(value: object) -> Hexside:
    if not isinstance(value, str) or "/" not in value:
        raise ValueError('should be a hexside such as "C4/D4"')
    first, _, second = value.partition("/")
    return read_hex(first), read_hex(second)


HexsideName = Annotated[Hexside, PlainValidator(_read_hexside, json_schema_input_type=str)]


class RegionSection(Section):
    name: Name
    hex: HexName


class TownSection(RegionSection):
    size: TownSize = TownSize.TOWN


class CourseSection(Section):
    name: Name
    major: StrictBool = False
    course: Annotated[tuple[HexsideName, ...], Field(min_length=1)]

    def faults(self, board: Board, field: str) -> Iterator[Fault]:
        for first, second in self.course:
            yield from off_the_map(board, field, (first, second))
            if board.distance(first, second) != 1:
                yield Fault(field, f"{first} and {second} are not adjacent")
        for side, onward in pairwise(self.course):
            # Two hexsides share a corner when they lie between three hexes that all touch.
            apart = list(set(side) ^ set(onward))
            if len(apart) != 2 or board.distance(*apart) != 1:
                shown = " and ".join(f"{a}/{b}" for a, b in (side, onward))
                yield Fault(field, f"{shown} do not follow each other")


class GeographySection(Section):
    km_per_hex: Annotated[Number, Field(gt=0)] | None = None
    terrain: dict[Terrain, list[AreaName]] = {}
    towns: list[TownSection] = []
    rivers: list[CourseSection] = []
    borders: list[CourseSection] = []
    regions: list[RegionSection] = []

    def faults(self, board: Board) -> Iterator[Fault]:
        yield from self._terrain_faults(board)
        for key, places in (("towns", self.towns), ("regions", self.regions)):
            taken: dict[Hex, str] = {}
            for index, place in enumerate(places):
                field = f"geography.{key}[{index}].hex"
                yield from off_the_map(board, field, [place.hex])
                if place.hex in taken:
                    yield Fault(field, f"{place.hex} already has {taken[place.hex]}")
                taken[place.hex] = place.name
        for key, courses in (("rivers", self.rivers), ("borders", self.borders)):
            for index, course in enumerate(courses):
                yield from course.faults(board, f"geography.{key}[{index}].course")

    def geography(self) -> Geography:
        return Geography(
            self.km_per_hex,
            {h: kind for kind, areas in self.terrain.items() for a in areas for h in a.hexes()},
            tuple(Town(town.name, town.hex, town.size) for town in self.towns),
            tuple(Course(river.name, river.course, river.major) for river in self.rivers),
            tuple(Course(border.name, border.course, border.major) for border in self.borders),
            tuple(Region(region.name, region.hex) for region in self.regions),
        )

    def _terrain_faults(self, board: Board) -> Iterator[Fault]:
        painted: dict[Hex, Terrain] = {}
        for terrain, areas in self.terrain.items():
            field = f"geography.terrain.{terrain}"
            yield from areas_off_the_map(board, field, areas)
            for hex in (h for area in areas if board.has(area.last) for h in area.hexes()):
                if painted.setdefault(hex, terrain) is not terrain:
                    yield Fault(field, f"{hex} is already {painted[hex]}")
