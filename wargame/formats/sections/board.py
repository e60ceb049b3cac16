"""The `map` key of turn files and scenario files."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Annotated

from pydantic import Field

from wargame.formats.faults import Fault
from wargame.formats.fields import Area, AreaName, HexName, Name, Positive, Section, areas_of
from wargame.formats.json_text import Json
from wargame.formats.limits import LONGEST_SIDE
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.hexes import Hex, Layout
from wargame.rulebook.sides import Side

OFF_THE_MAP = "Choose a hex on the map, or make the map larger."


class MapSection(Section):
    columns: Annotated[Positive, Field(le=LONGEST_SIDE)]
    rows: Annotated[Positive, Field(le=LONGEST_SIDE)]
    hexes: Layout = Layout.POINTY
    water: list[AreaName] = []
    roads: dict[Name, list[HexName]] = {}
    sources: dict[Side, list[HexName]] = {}

    def faults(self) -> Iterator[Fault]:
        grid = Board(self.columns, self.rows, layout=self.hexes)
        yield from areas_off_the_map(grid, "map.water", self.water)
        for side, sources in self.sources.items():
            yield from off_the_map(grid, f"map.sources.{side}", sources)
        for name, road in self.roads.items():
            yield from off_the_map(grid, f"map.roads.{name}", road)
            for start, end in pairwise(road):
                if grid.distance(start, end) != 1:
                    cause = f"{start} and {end} are not adjacent"
                    yield Fault(f"map.roads.{name}", cause, hexes_beside(grid, start), start)

    def board(self) -> Board:
        return Board(
            self.columns,
            self.rows,
            frozenset(hexes_on(Board(self.columns, self.rows), self.water)),
            {name: tuple(road) for name, road in self.roads.items()},
            {side: tuple(sources) for side, sources in self.sources.items()},
            self.hexes,
        )


def hexes_on(board: Board, areas: Iterable[Area]) -> Iterator[Hex]:
    """The hexes of those areas that keep to the map. The others are faults."""
    return (hex for area in dict.fromkeys(areas) if board.has(area.last) for hex in area.hexes())


def hexes_beside(board: Board, hex: Hex) -> str:
    """A suggestion for a road or river that skips a hex."""
    around = [board.step(hex, direction) for direction in board.directions]
    names = ", ".join(str(each) for each in around if board.has(each))
    return f"The hexes next to {hex} are {names}." if names else "Keep to hexes that touch."


def off_the_map(board: Board, field: str, hexes: Iterable[Hex]) -> Iterator[Fault]:
    for hex in hexes:
        if not board.has(hex):
            last = Hex(board.columns, board.rows)
            yield Fault(field, f"{hex} is off the map, which runs from A1 to {last}", OFF_THE_MAP)


def areas_off_the_map(board: Board, field: str, areas: Iterable[Area]) -> Iterator[Fault]:
    return off_the_map(board, field, (area.last for area in areas))


def write_map(board: Board) -> Json:
    return {
        "columns": board.columns,
        "rows": board.rows,
        **({"hexes": board.layout} if board.flat_topped else {}),
        "water": areas_of(board.water),
        "roads": {name: [str(hex) for hex in road] for name, road in board.roads.items()},
        "sources": {side: [str(hex) for hex in hexes] for side, hexes in board.sources.items()},
    }
