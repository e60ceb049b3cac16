"""Formations and units (G2)."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, NewType, TypeVar

from wargame.rulebook.map.places import Place
from wargame.rulebook.sides import Side

K = TypeVar("K")
Holdings = Mapping[str, int]
"""A count for each type of equipment."""


Kind = NewType("Kind", str)
"""A row of `Rules.kinds`. These five are the standard ones, and only the last does not fight."""
DIVISION, BRIGADE, ACR, RECON, HQ = map(Kind, ("division", "brigade", "acr", "recon", "hq"))


class Domain(StrEnum):
    """Air and sea units take no ground, stack against no one and join no land battle (G2)."""

    LAND = "land"
    AIR = "air"
    SEA = "sea"


_LAND = Domain.LAND
"""Python 3.11 takes several times as long to find it in its class, and every step asks."""


@dataclass(frozen=True, slots=True)
class Insignia:
    """How a unit is named in a sentence, and shown on its counter by a scenario's `Symbols`."""

    name: str
    label: str
    arm: str
    size: str


class Formation(NamedTuple):
    id: str
    side: Side
    assets: int = 0
    logistics: int = 0
    income: int = 0
    secret: bool = False
    """Under fog of war: the reader does not know its stores, and these only stand in for them."""

    def plus(self, assets: int = 0, points: int = 0) -> "Formation":
        """With more assets and logistics points, or fewer."""
        return self._replace(assets=self.assets + assets, logistics=self.logistics + points)


@dataclass(frozen=True, slots=True)
class Arrival:
    """The turn on which a reinforcement is to take its first orders, and where it enters (L7)."""

    turn: int
    hex: Place


@dataclass(frozen=True, slots=True)
class LastSeen:
    turn: int
    hex: Place


class Unit(NamedTuple):
    """`hex` is None for a destroyed unit, cargo, an HQ due back on `returns`, or one to arrive."""

    id: str
    formation: str
    side: Side
    kind: Kind
    hex: Place | None
    equipment: Holdings = {}
    authorized: Holdings = {}
    repulsed: bool = False
    returns: int | None = None
    arrival: Arrival | None = None
    rough: bool = False
    """Under fog of war: `equipment` is only the reader's estimate."""
    last_seen: LastSeen | None = None
    """Under fog of war: it is out of the reader's sight, and so has no `hex`."""
    insignia: Insignia | None = None
    """Of a unit that was created in play, or that a turn file names. The scenario has the rest."""
    domain: Domain = Domain.LAND
    """That of its kind."""
    aboard: str | None = None
    """The unit that carries it. Cargo takes no orders: its carrier's task names it."""
    merged: bool = False
    """Its pieces have joined another stack, and it will soon leave the roster (SK6)."""

    @property
    def fights(self) -> bool:
        """Whether it is a land combat unit."""
        return self.kind != HQ and self.domain is _LAND

    @property
    def is_hq(self) -> bool:
        return self.kind == HQ

    @property
    def is_landing(self) -> bool:
        """Whether it is cargo that fights for a beach, and stands in the water off it meanwhile."""
        return bool(self.aboard and self.hex)

    @property
    def on_land(self) -> bool:
        """Whether it is of the land forces, wherever it now is."""
        return self.domain is _LAND

    def at(self, hex: Place) -> "Unit":
        """The same unit in another hex."""
        return self._replace(hex=hex)

    def lacks(self, item: str) -> int:
        """How far the unit is below its authorized strength in one type of equipment."""
        return max(0, self.authorized.get(item, 0) - self.equipment.get(item, 0))


def reinforcements(units: Iterable[Unit]) -> list[Unit]:
    """Those still to arrive, the soonest first."""
    due = [(unit.arrival.turn, unit) for unit in units if unit.arrival]
    return [unit for _, unit in sorted(due, key=lambda pair: pair[0])]


def pooled(holdings: Iterable[Holdings]) -> Holdings:
    """Several holdings added up."""
    total: dict[str, int] = {}
    for each in holdings:
        for item, count in each.items():
            total[item] = total.get(item, 0) + count
    return total


def apportion(loss: int, held: Mapping[K, int]) -> dict[K, int]:
    """Share a loss in proportion to holdings, by largest remainder, ties going to the first."""
    total = sum(held.values())
    loss = min(loss, total)
    if not loss:
        return {}
    shares = {id: loss * count // total for id, count in held.items()}
    by_remainder = sorted(held, key=lambda id: -(loss * held[id] % total))
    for id in by_remainder[: loss - sum(shares.values())]:
        shares[id] += 1
    return shares
