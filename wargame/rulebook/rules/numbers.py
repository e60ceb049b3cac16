"""Every number that the rules use. A scenario may change any; `standard.py` has the defaults."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any

from wargame.rulebook.forces.units import Domain, Holdings, Kind, Unit
from wargame.rulebook.map.board import Board
from wargame.rulebook.rules.nationhood import HasNations
from wargame.rulebook.rules.rule_option import RuleOption, Slot, T
from wargame.rulebook.rules.stacking import Limit, Stacking

VERSION = 3
"""Goes up whenever the same turn file would resolve differently. Earlier ones can still be run.

Version 1 lacks `events.SINCE_VERSION_2`, and its auto-resolver can round a small loss to nothing.
Before version 3, no one is overrun (T1), an HQ takes objectives (V2), and a side with no combat
unit plays on (V3).
"""


class Posture(StrEnum):
    HASTY_ATTACK = "hasty_attack"
    DELIBERATE_ATTACK = "deliberate_attack"
    CONTACT = "contact"
    HASTY_DEFENSE = "hasty_defense"
    DELIBERATE_DEFENSE = "deliberate_defense"


@dataclass(frozen=True, slots=True)
class KindRules:
    """A row of the table in G2."""

    stacking: int
    pays_to_attack: bool
    digs: bool
    moves: bool = True
    assaults: bool = True
    """If not, as with artillery, it attacks only in support (O8)."""
    domain: Domain = Domain.LAND


@dataclass(frozen=True, slots=True)
class Equipment:
    """A row of the price list (P)."""

    price: int
    stand_in: str | None = None
    vehicle: bool = True


@dataclass(frozen=True, slots=True)
class TacticalRules:
    """How a battle is scaled down to be played (T1)."""

    scale: int
    most_vehicles: int
    fewest_vehicles: int
    walkover_ratio: int
    per_player: int
    fewest_per_player: int
    most_per_player: int
    wave_ratio: int
    most_waves: int


@dataclass(frozen=True, slots=True)
class AutoResolverRules:
    """The auto-resolver's model, which `auto_resolver.py` explains."""

    rounds: int
    attrition: float
    luck: float
    friction: float
    winning_margin: float
    no_show_advantage: float
    postures: Mapping[Posture, float] = field(hash=False)


@dataclass(frozen=True)
class Rules:
    equipment: Mapping[str, Equipment]
    kinds: Mapping[Kind, KindRules]
    stacking_limit: int
    most_works: int
    works_to_attack_deliberately: int
    works_to_defend_deliberately: int
    column_strength: float
    calculator: Mapping[Posture, Mapping[Posture, tuple[int, ...]]]
    """Multipliers by own posture, then the enemy's, from the worst odds to the best (B6)."""
    highest_multiplier: int
    asset_price: int
    assets_per_turn: int
    hq_return_turns: int
    tactical: TacticalRules
    auto_resolver: AutoResolverRules
    options: tuple[RuleOption, ...] = ()
    """Those that are on, in the order in which they act."""
    version: int = VERSION
    """Lower only to recompute a turn that was played under an earlier one."""

    def option(self, kind: type[T]) -> T | None:
        """None if it is off."""
        found = self.options_of(kind)
        return found[0] if found else None

    def options_of(self, kind: type[T]) -> tuple[T, ...]:
        """Those of a kind that are on, in the order in which they act."""
        if kind not in self._by_kind:
            self._by_kind[kind] = tuple(each for each in self.options if isinstance(each, kind))
        return self._by_kind[kind]

    @cached_property
    def _by_kind(self) -> dict[type, tuple[Any, ...]]:
        return {}

    @property
    def limits(self) -> tuple[Limit, ...]:
        """On what one hex holds."""
        if stacking := self.option(Stacking):
            return stacking.limits()
        kinds, most = self.kinds, self.stacking_limit
        return (Limit(most, "stacking points", "G3", lambda unit: kinds[unit.kind].stacking),)

    @property
    def craft_limits(self) -> tuple[Limit, ...]:
        """On the aircraft, and on the ships, that a side has in one hex."""
        stacking = self.option(Stacking)
        return stacking.craft_limits() if stacking else ()

    @property
    def governments(self) -> frozenset[str]:
        """The formations that stand for major nations. They have no units, and keep secrets."""
        nations = self.option(HasNations)
        return nations.governments if nations else frozenset()

    def bordered(self, board: Board) -> Board:
        """A map's board, with any neutrals' borders closed (NA2)."""
        nations = self.option(HasNations)
        return nations.bordered(board) if nations else board

    @property
    def multiplies_losses(self) -> bool:
        """Whether the resolver is the standard one. Another's results are losses on the map."""
        return all(option.slot is not Slot.RESOLVER for option in self.options)

    @property
    def result_scale(self) -> int:
        """The tactical scale at which one loss in a battle is one loss in its result (T1)."""
        return self.tactical.scale if self.multiplies_losses else 1

    @property
    def best_odds(self) -> int:
        """The n of the calculator's last column, n:1."""
        return (len(self.calculator[Posture.CONTACT][Posture.CONTACT]) + 1) // 2

    def attack_cost(self, unit: Unit) -> int:
        """In assets (O7)."""
        return int(self.kinds[unit.kind].pays_to_attack)

    def dearest_first(self, holdings: Holdings) -> list[str]:
        return sorted(holdings, key=lambda item: (-self.equipment[item].price, item))

    def strength(self, holdings: Holdings, *, in_column: bool) -> float:
        """B5."""
        return self.worth(holdings) * (self.column_strength if in_column else 1.0)

    def worth(self, holdings: Holdings) -> int:
        """Equipment at list price."""
        total = 0
        for item, count in holdings.items():  # Quicker than `sum`, and history asks of every unit.
            total += self.equipment[item].price * count
        return total
