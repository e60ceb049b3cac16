"""A declared battle, the position that holds it, and its result."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from wargame.rulebook.forces.orders import Orders
from wargame.rulebook.forces.units import Domain, Holdings
from wargame.rulebook.map.places import Place
from wargame.rulebook.rules.calculator import Odds
from wargame.rulebook.rules.numbers import Posture
from wargame.rulebook.sides import Side
from wargame.rulebook.state.position import Position

DRAW, DELAY = "draw", "delay"


class Engagement(StrEnum):
    MEETING = "meeting"
    MUTUAL_ATTACK = "mutual_attack"
    ASSAULT = "assault"


@dataclass(frozen=True, slots=True)
class Thrust:
    """A unit's attack, or its way to a meeting. The path ends in the target hex."""

    start: Place
    path: tuple[Place, ...]
    supporting: bool = False

    @property
    def target(self) -> Place:
        return self.path[-1]

    @property
    def last_step(self) -> tuple[Place, Place]:
        """The hex from which it enters its target, and the target."""
        return (self.start, *self.path)[-2], self.target


@dataclass(frozen=True, slots=True)
class Force:
    """One side of a battle. Its units are in roster order."""

    units: tuple[str, ...]
    in_column: tuple[str, ...]
    strength: float
    posture: Posture
    odds: Odds
    multiplier: int
    joined: tuple[str, ...] = ()
    """The aircraft and the bombarding ships that roll in it (DB12). They add no `strength`."""

    @property
    def engaged(self) -> tuple[str, ...]:
        return self.units + self.joined

    def exposed(self, position: Position) -> list[str]:
        """The units that can take losses, which ships offshore cannot."""
        aloft = (id for id in self.joined if position.units[id].domain is Domain.AIR)
        return [*self.units, *aloft]


@dataclass(frozen=True, slots=True)
class Battle:
    """`thrusts` holds the units that attack or meet in this battle, in roster order."""

    engagement: Engagement
    hexes: tuple[Place, ...]
    forces: Mapping[Side, Force]
    thrusts: Mapping[str, Thrust]

    @property
    def hex(self) -> Place:
        """The hex by which the battle is known. No two battles share a hex."""
        return self.hexes[0]

    def ratio(self, side: Side) -> float:
        """A side's strength over the enemy's, rounded so that percentages cannot tip a line."""
        return round(self.forces[side].strength / self.forces[side.enemy].strength, 9)


@dataclass(frozen=True, slots=True)
class Moved:
    """A turn after its orders deadline: the battles, and the orders still to be carried out."""

    position: Position
    battles: tuple[Battle, ...] = ()
    pending: Orders = field(default_factory=Orders)


@dataclass(frozen=True, slots=True)
class Result:
    """The winner, or None for a draw, and each side's losses before the multiplier."""

    winner: Side | None
    losses: Mapping[Side, Holdings] = field(default_factory=dict)
    delayed: bool = False
    """The defender reached its delaying goal (DL2). Such a battle has no winner."""
    full_size: bool = False
    """The losses are of the whole force, and R1 divides them by the scale as it multiplies (T1)."""

    @classmethod
    def of(cls, verdict: str, losses: Mapping[Side, Holdings]) -> "Result":
        winner = None if verdict in (DRAW, DELAY) else Side(verdict)
        return cls(winner, losses, delayed=verdict == DELAY)

    @property
    def verdict(self) -> str:
        """How it ended, as files and forms say it: a side, `DRAW` or `DELAY`."""
        return self.winner or (DELAY if self.delayed else DRAW)


@dataclass(frozen=True, slots=True)
class Unplayed:
    """A battle left to the auto-resolver, perhaps because one side did not take part (W5)."""

    no_show: Side | None = None


Results = Mapping[Place, Result | Unplayed]
"""By `Battle.hex`. A battle with no entry is unplayed."""
