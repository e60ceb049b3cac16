"""Sides, formations and units (G2)."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from wargame.rulebook.hexes import Hex

Holdings = Mapping[str, int]
"""A count for each type of equipment."""


class Side(StrEnum):
    RED = "red"
    BLUE = "blue"

    @property
    def enemy(self) -> "Side":
        return Side.BLUE if self is Side.RED else Side.RED


class Kind(StrEnum):
    DIVISION = "division"
    BRIGADE = "brigade"
    ACR = "acr"
    RECON = "recon"
    HQ = "hq"


@dataclass(frozen=True, slots=True)
class Formation:
    id: str
    side: Side
    assets: int = 0
    logistics: int = 0
    income: int = 0


@dataclass(frozen=True, slots=True)
class Unit:
    """`hex` is None for a destroyed unit or an eliminated HQ, which is due on turn `returns`."""

    id: str
    formation: str
    side: Side
    kind: Kind
    hex: Hex | None
    equipment: Holdings = field(default_factory=dict)
    authorized: Holdings = field(default_factory=dict)
    repulsed: bool = False
    returns: int | None = None

    @property
    def fights(self) -> bool:
        return self.kind is not Kind.HQ

    def lacks(self, item: str) -> int:
        """How far the unit is below its authorized strength in one type of equipment."""
        return max(0, self.authorized.get(item, 0) - self.equipment.get(item, 0))


def pooled(holdings: Iterable[Holdings]) -> Holdings:
    """Several holdings added up."""
    total: Counter[str] = Counter()
    for each in holdings:
        total.update(each)
    return dict(total)
