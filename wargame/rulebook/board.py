"""The board: all that the rules know of the map's shape (G1)."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from wargame.rulebook.forces import Side
from wargame.rulebook.hexes import Direction, Hex

# Each direction as a step in columns from an odd row, in columns from an even row, and in rows.
STEPS = {
    Direction.NE: (0, 1, -1),
    Direction.E: (1, 1, 0),
    Direction.SE: (0, 1, 1),
    Direction.SW: (-1, 0, 1),
    Direction.W: (-1, -1, 0),
    Direction.NW: (-1, 0, -1),
}
CLOCKWISE = tuple(STEPS)


@dataclass(frozen=True)
class Board:
    """Pointy-topped hexes, with the even rows half a hex to the east."""

    columns: int
    rows: int
    water: frozenset[Hex] = frozenset()
    roads: Mapping[str, tuple[Hex, ...]] = field(default_factory=dict)
    sources: Mapping[Side, tuple[Hex, ...]] = field(default_factory=dict)

    @property
    def directions(self) -> tuple[Direction, ...]:
        """The directions, clockwise."""
        return CLOCKWISE

    def hexes(self) -> Iterator[Hex]:
        """Every hex, water included, in reading order."""
        for row in range(1, self.rows + 1):
            for column in range(1, self.columns + 1):
                yield Hex(column, row)

    def has(self, hex: Hex) -> bool:
        return 1 <= hex.column <= self.columns and 1 <= hex.row <= self.rows

    def is_land(self, hex: Hex) -> bool:
        return self.has(hex) and hex not in self.water

    def step(self, hex: Hex, direction: Direction) -> Hex:
        """The next hex in a direction, which may be off the map."""
        from_odd, from_even, down = STEPS[direction]
        return Hex(hex.column + (from_odd if hex.row % 2 else from_even), hex.row + down)

    def neighbors(self, hex: Hex) -> tuple[Hex, ...]:
        """The adjacent land hexes, clockwise."""
        known = self._neighbors.get(hex)
        if known is None:
            around = (self.step(hex, direction) for direction in CLOCKWISE)
            known = self._neighbors[hex] = tuple(filter(self.is_land, around))
        return known

    def bearing(self, start: Hex, end: Hex) -> Direction:
        """The direction from a hex to one that is adjacent."""
        for direction in CLOCKWISE:
            if self.step(start, direction) == end:
                return direction
        raise ValueError(f"{start} and {end} are not adjacent")

    def swing(self, line: Direction, direction: Direction) -> int:
        """How many hexsides a direction lies clockwise of a line; counterclockwise is negative."""
        return (CLOCKWISE.index(direction) - CLOCKWISE.index(line) + 2) % 6 - 2

    def distance(self, start: Hex, end: Hex) -> int:
        """The count of hexes, ignoring water and control."""
        down = end.row - start.row
        across = (end.column - (end.row - 1) // 2) - (start.column - (start.row - 1) // 2)
        return max(abs(across), abs(down), abs(across + down))

    def joined_by_road(self, start: Hex, end: Hex) -> bool:
        """Whether two hexes follow each other on some road."""
        return (start, end) in self._road_steps

    @cached_property
    def _neighbors(self) -> dict[Hex, tuple[Hex, ...]]:
        return {}

    @cached_property
    def _road_steps(self) -> frozenset[tuple[Hex, Hex]]:
        forward = [step for road in self.roads.values() for step in pairwise(road)]
        return frozenset(forward) | {(end, start) for start, end in forward}
