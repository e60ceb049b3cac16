"""The kinds of order that a unit can be given (O)."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from wargame.rulebook.map.hexes import Direction


class Action(StrEnum):
    HOLD = "hold"
    DIG = "dig"
    REPLACE = "replace"
    SUPPORT = "support"
    MOVE = "move"
    TASK = "task"
    """Something that an optional rule lets a unit do."""


class Refusal(StrEnum):
    NOT_ON_MAP = "not_on_map"
    SURPRISED = "surprised"
    CANNOT_DIG = "cannot_dig"
    NO_SUCH_DIRECTION = "no_such_direction"
    IMPASSABLE = "impassable"
    HQ_CANNOT_ATTACK = "hq_cannot_attack"
    NO_TARGET = "no_target"
    NO_ASSET = "no_asset"
    NEAR_ENEMY = "near_enemy"
    NO_LINE_TO_HQ = "no_line_to_hq"
    HQ_UNSUPPLIED = "hq_unsupplied"


@dataclass(frozen=True, slots=True)
class Order:
    """An attack is a move: what stands in the hex decides."""

    action: Action
    path: tuple[Direction, ...] = ()
    buy: tuple[tuple[str, int], ...] = ()
    task: object = None

    def cut_to(self, steps: int, action: Action | None = None) -> "Order":
        """The same order with only its first steps, and perhaps another action."""
        return replace(self, action=action or self.action, path=self.path[:steps])


HOLD = Order(Action.HOLD)


@dataclass(frozen=True, slots=True)
class Orders:
    """An order for each unit that has one, and the assets that each formation asks to buy."""

    units: Mapping[str, Order] = field(default_factory=dict)
    buy_assets: Mapping[str, int] = field(default_factory=dict)


def combined(sheets: Iterable[Orders]) -> Orders:
    """The orders of several formations as one."""
    units: dict[str, Order] = {}
    buy_assets: dict[str, int] = {}
    for sheet in sheets:
        units.update(sheet.units)
        buy_assets.update(sheet.buy_assets)
    return Orders(units, buy_assets)
