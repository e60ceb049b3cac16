"""How a campaign is won (V1, V3), and what the options for winning change."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from math import ceil
from typing import NamedTuple

from wargame.rulebook.map.places import Place
from wargame.rulebook.rules.rule_option import Visible, setting
from wargame.rulebook.sides import Side
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.hooks import OptionHooks
from wargame.rulebook.state.position import Position

MOST_POINTS = 1_000_000_000


@dataclass(frozen=True)
class Score:
    """Red's victory points (SC1). Under fog, each reader has only a count of their own (SC3)."""

    points: int | None = setting(None, "The victory points of the red side.", most=MOST_POINTS)
    by_side: Mapping[Side, int] = setting(
        {}, "Under fog of war, each side's count of them.", Visible.BY_SIDE, most=MOST_POINTS
    )
    by_spectators: int = setting(
        0, "Under fog of war, the spectators' count.", Visible.TO_ALL, most=MOST_POINTS
    )

    @property
    def known(self) -> int:
        """The best count that the reader of the position has."""
        if self.points is not None:
            return self.points
        return next(iter(self.by_side.values()), self.by_spectators)


class Progress(NamedTuple):
    """How a campaign stands as a turn begins: who holds each objective, and Red's points."""

    turn: int
    holders: Mapping[Place, Side]
    points: int = 0

    def held(self, side: Side) -> int:
        return sum(holder is side for holder in self.holders.values())


class How(Enum):
    AT_THE_END = auto()
    OUTRIGHT = auto()
    WIPED_OUT = auto()


class Decision(NamedTuple):
    winner: Side
    how: How


class EndRoll(NamedTuple):
    """HE1: a die from 1 to 100, and the most that ends the campaign."""

    die: int
    ends_on: int

    @property
    def ends(self) -> bool:
        return self.die <= self.ends_on


@dataclass(frozen=True, slots=True)
class Victory:
    """Red wins if it holds enough of the objectives after the last turn. Otherwise Blue does."""

    last_turn: int
    objectives: tuple[Place, ...]
    red_needs: int
    allowance: int | None = None
    """Where objectives score turn by turn, the points that Red is let off (SC2)."""
    outright: Mapping[Side, int] = field(default_factory=dict)
    """How many objectives win at the end of any turn, for each side that can win so."""
    points_needed: int | None = None
    """Where objectives score turn by turn, Red needs this many points instead."""
    earliest_end: int | None = None
    """Where the last turn is hidden, the first that may be the last."""

    def held_by(self, side: Side, position: Position) -> list[Place]:
        return [hex for hex in self.objectives if position.control.get(hex) is side]

    def progress(self, position: Position) -> Progress:
        holders = {hex: position.control[hex] for hex in self.objectives if hex in position.control}
        return Progress(position.turn, holders, position.state(Score).known)

    def projected(self, progress: Progress) -> int:
        """Red's points after the last turn, if no more objectives change hands."""
        turns_left = max(self.last_turn - progress.turn + 1, 0)
        return progress.points + turns_left * progress.held(Side.RED)

    def leader(self, progress: Progress) -> Side:
        """Who would win if no more objectives changed hands."""
        if self.points_needed is None:
            enough = progress.held(Side.RED) >= self.red_needs
        else:
            enough = self.projected(progress) >= self.points_needed
        return self._outright(progress) or (Side.RED if enough else Side.BLUE)

    def winner(self, position: Position, dice: Dice | None = None) -> Side | None:
        """None while the campaign goes on. The `dice` are those of the turn that has just ended."""
        if position.turn == 1:
            return None
        decision, roll = self.decision(position), dice and self.roll(position.turn - 1, dice)
        is_over = position.turn > self.last_turn or (roll and roll.ends)
        return decision.winner if is_over or decision.how is not How.AT_THE_END else None

    def decision(self, position: Position, rules_version: int = 3) -> Decision:
        """How a campaign that ends in this position is won."""
        progress = self.progress(position)
        left = [side for side in Side if self._fights_on(side, position)]
        if len(left) < len(Side) and rules_version >= 3:
            return Decision(left[0] if left else self.leader(progress), How.WIPED_OUT)
        how = How.OUTRIGHT if self._outright(progress) else How.AT_THE_END
        return Decision(self.leader(progress), how)

    def chance_to_end(self, turn: int) -> float:
        """That a turn, once reached, is the last. Each that may be is as likely from the start."""
        if turn < min(self.earliest_end or self.last_turn, self.last_turn):
            return 0.0
        return 1 / max(self.last_turn - turn + 1, 1)

    def roll(self, turn: int, dice: Dice) -> EndRoll | None:
        """None unless the dice decide whether this turn is the last."""
        if not 0 < (chance := self.chance_to_end(turn)) < 1:
            return None
        return EndRoll(ceil(100 * dice.roll("HE1", turn)), max(round(100 * chance), 1))

    def _outright(self, progress: Progress) -> Side | None:
        return next((side for side, n in self.outright.items() if progress.held(side) >= n), None)

    def _fights_on(self, side: Side, position: Position) -> bool:
        """V3. A reader under fog cannot know that the enemy has nothing left."""
        if position.is_fogged(side):
            return True
        return any(
            unit.hex or unit.aboard or (unit.arrival and unit.arrival.turn <= self.last_turn)
            for unit in position.units.values()
            if unit.side is side and unit.fights
        )


class WayToWin(OptionHooks):
    """An option that changes how a campaign is won."""

    def victory(self, so_far: Victory, opening: Position) -> Victory:
        raise NotImplementedError
