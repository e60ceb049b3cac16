"""The kinds of webmaster's edit. Each sets a new value, so applying it twice is harmless."""

from dataclasses import dataclass

from wargame.rulebook.forces.units import Holdings, Insignia, Kind
from wargame.rulebook.map.places import Place
from wargame.rulebook.sides import Side


@dataclass(frozen=True, slots=True)
class Move:
    unit: str
    to: Place


@dataclass(frozen=True, slots=True)
class Withdraw:
    """The unit leaves the map, and keeps its place in the roster."""

    unit: str


@dataclass(frozen=True, slots=True)
class BringBack:
    """For a unit that is off the map: destroyed, eliminated, withdrawn or yet to arrive."""

    unit: str
    to: Place
    equipment: Holdings


@dataclass(frozen=True, slots=True)
class Reinforce:
    """A new unit at full strength, which comes last in the roster (G4)."""

    unit: str
    formation: str
    kind: Kind
    to: Place
    equipment: Holdings
    insignia: Insignia | None = None


@dataclass(frozen=True, slots=True)
class SetHoldings:
    unit: str
    equipment: Holdings
    authorized: Holdings


@dataclass(frozen=True, slots=True)
class SetStores:
    formation: str
    assets: int
    logistics: int


@dataclass(frozen=True, slots=True)
class SetControl:
    hexes: tuple[Place, ...]
    side: Side | None


@dataclass(frozen=True, slots=True)
class SetWorks:
    hex: Place
    level: int


Edit = Move | Withdraw | BringBack | Reinforce | SetHoldings | SetStores | SetControl | SetWorks
