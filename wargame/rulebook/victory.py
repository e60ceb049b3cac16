"""How a campaign is won (V1)."""

from dataclasses import dataclass

from wargame.rulebook.forces import Side
from wargame.rulebook.hexes import Hex
from wargame.rulebook.position import Position


@dataclass(frozen=True, slots=True)
class Victory:
    """Red wins if it holds enough of the objectives after the last turn. Otherwise Blue does."""

    last_turn: int
    objectives: tuple[Hex, ...]
    red_needs: int

    def held_by(self, side: Side, position: Position) -> list[Hex]:
        return [hex for hex in self.objectives if position.control.get(hex) is side]

    def winner(self, position: Position) -> Side | None:
        """None while the campaign goes on."""
        return self.leader(position) if position.turn > self.last_turn else None

    def leader(self, position: Position) -> Side:
        """Who would win if it ended now."""
        return Side.RED if len(self.held_by(Side.RED, position)) >= self.red_needs else Side.BLUE
