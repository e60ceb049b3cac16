"""How a campaign is won (V1)."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from wargame.rulebook.map.hexes import Hex
from wargame.rulebook.sides import Side
from wargame.rulebook.state.hooks import OptionHooks
from wargame.rulebook.state.position import Position


@dataclass(frozen=True, slots=True)
class Victory:
    """Red wins if it holds enough of the objectives after the last turn. Otherwise Blue does."""

    last_turn: int
    objectives: tuple[Hex, ...]
    red_needs: int
    outright: Mapping[Side, int] = field(default_factory=dict)
    """How many objectives win at the end of any turn, for each side that can win so."""

    def held_by(self, side: Side, position: Position) -> list[Hex]:
        return [hex for hex in self.objectives if position.control.get(hex) is side]

    def winner(self, position: Position) -> Side | None:
        """None while the campaign goes on."""
        if position.turn > self.last_turn:
            return self.leader(position)
        return self.outright_winner(position) if position.turn > 1 else None

    def outright_winner(self, position: Position) -> Side | None:
        return self._outright_with([position.control.get(hex) for hex in self.objectives])

    def leader(self, position: Position) -> Side:
        """Who would win if it ended now."""
        return self.leader_by(position.control)

    def leader_by(self, control: Mapping[Hex, Side]) -> Side:
        """The same, from who holds the objectives."""
        holders = [control.get(hex) for hex in self.objectives]
        enough = holders.count(Side.RED) >= self.red_needs
        return self._outright_with(holders) or (Side.RED if enough else Side.BLUE)

    def _outright_with(self, holders: list[Side | None]) -> Side | None:
        return next((side for side, n in self.outright.items() if holders.count(side) >= n), None)


class WayToWin(OptionHooks):
    """An option that changes how a campaign is won."""

    def victory(self, standard: Victory, opening: Position) -> Victory:
        raise NotImplementedError
