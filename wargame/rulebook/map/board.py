"""The board: all that the rules know of the map's shape (G1)."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from wargame.rulebook.map.hexes import Direction, Hex, Layout, hex_at
from wargame.rulebook.sides import Side

# Each direction, clockwise, as a step in columns and rows: from an even line, and from an odd one.
# The lines are the rows of a pointy-topped board, and the columns of a flat-topped one.
STEPS = {
    Layout.POINTY: {
        Direction.NE: ((1, -1), (0, -1)),
        Direction.E: ((1, 0), (1, 0)),
        Direction.SE: ((1, 1), (0, 1)),
        Direction.SW: ((0, 1), (-1, 1)),
        Direction.W: ((-1, 0), (-1, 0)),
        Direction.NW: ((0, -1), (-1, -1)),
    },
    Layout.FLAT: {
        Direction.N: ((0, -1), (0, -1)),
        Direction.NE: ((1, 0), (1, -1)),
        Direction.SE: ((1, 1), (1, 0)),
        Direction.S: ((0, 1), (0, 1)),
        Direction.SW: ((-1, 1), (-1, 0)),
        Direction.NW: ((-1, 0), (-1, -1)),
    },
}
CLOCKWISE = {layout: tuple(steps) for layout, steps in STEPS.items()}


@dataclass(frozen=True)
class Board:
    """Even rows of pointy-topped hexes sit half a hex east; even columns of flat ones, south."""

    columns: int
    rows: int
    water: frozenset[Hex] = frozenset()
    roads: Mapping[str, tuple[Hex, ...]] = field(default_factory=dict)
    sources: Mapping[Side, tuple[Hex, ...]] = field(default_factory=dict)
    layout: Layout = Layout.POINTY
    terrain: Mapping[Hex, str] = field(default_factory=dict, compare=False)
    rivers: frozenset[frozenset[Hex]] = field(default=frozenset(), compare=False)
    towns: Mapping[Hex, str] = field(default_factory=dict, compare=False)
    """Each town's size. Only optional rules read these three."""
    objectives: frozenset[Hex] = field(default=frozenset(), compare=False)

    @cached_property
    def flat_topped(self) -> bool:
        return self.layout is Layout.FLAT

    @cached_property
    def directions(self) -> tuple[Direction, ...]:
        """The directions, clockwise."""
        return CLOCKWISE[self.layout]

    def hexes(self) -> Iterator[Hex]:
        """Every hex, water included, in reading order."""
        for row in range(1, self.rows + 1):
            for column in range(1, self.columns + 1):
                yield hex_at(column, row)

    def has(self, hex: Hex) -> bool:
        return 1 <= hex.column <= self.columns and 1 <= hex.row <= self.rows

    def is_land(self, hex: Hex) -> bool:
        return self.has(hex) and hex not in self.water

    def step(self, hex: Hex, direction: Direction) -> Hex:
        """The next hex in a direction, which may be off the map."""
        column, row = hex
        across, down = STEPS[self.layout][direction][(column if self.flat_topped else row) % 2]
        return hex_at(column + across, row + down)

    def neighbors(self, hex: Hex) -> tuple[Hex, ...]:
        """The adjacent land hexes, clockwise."""
        return self._neighbors[hex]

    def around(self, hexes: Iterable[Hex]) -> set[Hex]:
        """The land hexes that are adjacent to any of these."""
        return set[Hex]().union(*map(self._neighbors.__getitem__, hexes))

    def bearing(self, start: Hex, end: Hex) -> Direction:
        """The direction from a hex to one that is adjacent."""
        for direction in self.directions:
            if self.step(start, direction) == end:
                return direction
        raise ValueError(f"{start} and {end} are not adjacent")

    def swing(self, line: Direction, direction: Direction) -> int:
        """How many hexsides a direction lies clockwise of a line; counterclockwise is negative."""
        return (self.directions.index(direction) - self.directions.index(line) + 2) % 6 - 2

    def distance(self, start: Hex, end: Hex) -> int:
        """The count of hexes, ignoring water and control."""
        if self.flat_topped:
            start, end = start.transposed(), end.transposed()
        down = end.row - start.row
        across = (end.column - (end.row - 1) // 2) - (start.column - (start.row - 1) // 2)
        return max(abs(across), abs(down), abs(across + down))

    def nearest_side(self, hex: Hex) -> Side | None:
        """The side with the nearest supply source, unless the other's is as near."""
        if hex not in self._nearest_sides:
            ranges = {
                side: min(self.distance(hex, source) for source in sources)
                for side, sources in self.sources.items()
                if sources
            }
            sides = [side for side in ranges if ranges[side] == min(ranges.values())]
            self._nearest_sides[hex] = sides[0] if len(sides) == 1 else None
        return self._nearest_sides[hex]

    def terrain_of(self, hex: Hex) -> str:
        """A `geography.Terrain`."""
        return self.terrain.get(hex, "open")

    def river_between(self, start: Hex, end: Hex) -> bool:
        return frozenset((start, end)) in self.rivers

    def joined_by_road(self, start: Hex, end: Hex) -> bool:
        """Whether two hexes follow each other on some road."""
        return (start, end) in self._road_steps

    @cached_property
    def _neighbors(self) -> "_Neighbors":
        return _Neighbors(self)

    @cached_property
    def _nearest_sides(self) -> dict[Hex, Side | None]:
        return {}

    @cached_property
    def _road_steps(self) -> frozenset[tuple[Hex, Hex]]:
        forward = [step for road in self.roads.values() for step in pairwise(road)]
        return frozenset(forward) | {(end, start) for start, end in forward}


class _Neighbors(dict[Hex, tuple[Hex, ...]]):
    """Each hex's are worked out when first asked for."""

    def __init__(self, board: Board) -> None:
        self._board = board

    def __missing__(self, hex: Hex) -> tuple[Hex, ...]:
        around = (self._board.step(hex, direction) for direction in self._board.directions)
        return self.setdefault(hex, tuple(filter(self._board.is_land, around)))
