"""Lines of supply (L)."""

from collections.abc import Mapping

from wargame.rulebook.board import Board
from wargame.rulebook.forces import Side
from wargame.rulebook.hexes import Hex


class Lines:
    """Answers which hexes are joined by a chain of hexes that one side controls."""

    def __init__(self, board: Board, control: Mapping[Hex, Side]) -> None:
        self._board = board
        self._control = control
        self._regions: dict[Hex, set[Hex]] = {}

    def region(self, start: Hex) -> set[Hex]:
        """Every hex that has a line to this one, which some side controls."""
        if start not in self._regions:
            side, region, frontier = self._control[start], {start}, [start]
            while frontier:
                for hex in self._board.neighbors(frontier.pop()):
                    if hex not in region and self._control.get(hex) is side:
                        region.add(hex)
                        frontier.append(hex)
            self._regions.update(dict.fromkeys(region, region))
        return self._regions[start]

    def reach_source(self, hex: Hex) -> bool:
        """Whether a hex has a line to a supply source of the side that controls it."""
        return not self.region(hex).isdisjoint(self._board.sources.get(self._control[hex], ()))
