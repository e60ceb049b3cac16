"""The `map` key of turn files and scenario files."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import filterfalse, pairwise
from typing import Annotated

from pydantic import Field, ValidationInfo, ValidatorFunctionWrapHandler, field_validator
from pydantic_core import PydanticKnownError

from wargame.formats.faults import Fault, unknown
from wargame.formats.fields import (
    Name,
    PlaceName,
    Positive,
    Range,
    RangeName,
    Rectangle,
    Section,
    places_of,
    ranges_of,
)
from wargame.formats.json_text import Json
from wargame.formats.limits import LONGEST_SIDE
from wargame.formats.sections.areas import (
    LARGEST_COORDINATE,
    AreaSection,
    area_faults,
    area_map,
    seam_faults,
    write_areas,
)
from wargame.rulebook.map.area_map import AreaMap
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.geography import Link
from wargame.rulebook.map.graph import Graph
from wargame.rulebook.map.hex_grid import HexGrid, Layout
from wargame.rulebook.map.places import Hex, Place
from wargame.rulebook.sides import Side

OFF_THE_MAP = "Choose a hex on the map, or make the map larger."


Length = Annotated[Positive, Field(le=LONGEST_SIDE)]


class MapSection(Section):
    areas: list[AreaSection] = []
    columns: Length = Field(None, validate_default=True)
    rows: Length = Field(None, validate_default=True)
    hexes: Layout = Layout.POINTY
    wraps_at: Annotated[Positive, Field(le=LARGEST_COORDINATE)] | None = None
    water: list[RangeName] = []
    roads: dict[Name, list[PlaceName]] = {}
    sources: dict[Side, list[PlaceName]] = {}

    @field_validator("columns", "rows", mode="wrap")
    @classmethod
    def _only_of_hexes(
        cls, value: object, inner: ValidatorFunctionWrapHandler, info: ValidationInfo
    ) -> object:
        # Areas that are spoiled are missing from the data, and have their own faults.
        if info.data.get("areas", True):
            if value is not None:
                raise PydanticKnownError("extra_forbidden")
            return 0
        if value is None:
            raise PydanticKnownError("missing")
        return inner(value)

    @cached_property
    def graph(self) -> Graph:
        if self.areas:
            return area_map(self.areas, self.wraps_at)
        return HexGrid(self.columns, self.rows, self.hexes)

    def faults(self) -> Iterator[Fault]:
        board = Board(self.graph)
        yield from area_faults(self.areas)
        if self.wraps_at:
            yield from seam_faults(self.graph, self.wraps_at)
        yield from ranges_off_the_map(board, "map.water", self.water)
        for side, sources in self.sources.items():
            yield from off_the_map(board, f"map.sources.{side}", sources)
        for name, road in self.roads.items():
            yield from off_the_map(board, f"map.roads.{name}", road)
            yield from not_adjacent(board, f"map.roads.{name}", pairwise(road))

    def board(self) -> Board:
        return Board(
            self.graph,
            frozenset(places_on(Board(self.graph), self.water)),
            {name: tuple(road) for name, road in self.roads.items()},
            {side: tuple(sources) for side, sources in self.sources.items()},
        )


def places_on(board: Board, ranges: Iterable[Range]) -> Iterator[Place]:
    """The places of those ranges that keep to the map. The others are faults."""
    for each in dict.fromkeys(ranges):
        if board.has(_last(each)):
            yield from places_of(each)


def not_adjacent(board: Board, field: str, steps: Iterable[Link]) -> Iterator[Fault]:
    """For a road or river that skips a place."""
    graph, many = board.graph, board.graph.terms.many
    for start, end in steps:
        if board.has(start) and board.has(end) and not graph.follow(start, end):
            names = ", ".join(map(str, graph.adjacent(start)))
            advice = (
                f"The {many} next to {start} are {names}."
                if names
                else f"Keep to {many} that touch."
            )
            yield Fault(field, f"{start} and {end} are not adjacent", advice, start)


def off_the_map(board: Board, field: str, places: Iterable[Place]) -> Iterator[Fault]:
    graph = board.graph
    for place in filterfalse(graph.__contains__, places):
        if isinstance(graph, HexGrid):
            last = Hex(graph.columns, graph.rows)
            yield Fault(field, f"{place} is off the map, which runs from A1 to {last}", OFF_THE_MAP)
        else:
            cause = unknown("area", str(place), map(str, graph))
            yield Fault(field, cause, "Use the name of one of the map's areas.")


def ranges_off_the_map(board: Board, field: str, ranges: Iterable[Range]) -> Iterator[Fault]:
    return off_the_map(board, field, map(_last, ranges))


def write_map(board: Board) -> Json:
    return _write_graph(board.graph) | {
        "water": ranges_of(board.water),
        "roads": {name: [str(hex) for hex in road] for name, road in board.roads.items()},
        "sources": {side: [str(hex) for hex in hexes] for side, hexes in board.sources.items()},
    }


def _write_graph(graph: Graph) -> Json:
    if isinstance(graph, AreaMap):
        seam = {"wraps_at": graph.wraps_at} if graph.wraps_at else {}
        return {**seam, "areas": write_areas(graph)}
    assert isinstance(graph, HexGrid)
    layout = {"hexes": graph.layout} if graph.flat_topped else {}
    return {"columns": graph.columns, "rows": graph.rows, **layout}


def _last(places: Range) -> Place:
    return places.last if isinstance(places, Rectangle) else places
