"""The kinds of order that a unit can be given (O)."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import TypeVar

from wargame.rulebook.forces.stacks import Regrouping
from wargame.rulebook.map.places import Leg

T = TypeVar("T")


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
    NOT_ADJACENT = "not_adjacent"
    IMMOBILE = "immobile"
    NOT_A_LAND_UNIT = "not_a_land_unit"
    CANNOT_ASSAULT = "cannot_assault"
    IMPASSABLE = "impassable"
    HQ_CANNOT_ATTACK = "hq_cannot_attack"
    NO_TARGET = "no_target"
    NO_ASSET = "no_asset"
    NEAR_ENEMY = "near_enemy"
    NO_LINE_TO_HQ = "no_line_to_hq"
    HQ_UNSUPPLIED = "hq_unsupplied"


class SupportType(StrEnum):
    ARTILLERY = "artillery"
    MINES = "mines"
    HELICOPTERS = "helicopters"
    AIR_STRIKES = "air_strikes"


Allotment = Mapping[SupportType, int]
"""The combat support that goes to one unit (SP)."""


class Disposition(StrEnum):
    """A choice that an optional rule leaves to a unit's commander. It stands until changed."""

    PLACE = "place"
    DUTY = "duty"
    IF_BEATEN = "if_beaten"
    IF_RAIDED = "if_raided"
    AT_SEA = "at_sea"
    WITH_OTHERS = "with_others"


CHOICES = {
    Disposition.PLACE: ("forward", "rear"),
    Disposition.DUTY: ("defend", "rest"),
    Disposition.IF_BEATEN: ("hold", "withdraw"),
    Disposition.IF_RAIDED: ("intercept", "ignore"),
    Disposition.AT_SEA: ("seek", "avoid"),
    Disposition.WITH_OTHERS: ("merge", "separate"),
}
"""A unit begins with the first."""
Dispositions = Mapping[Disposition, str]
"""One unit's."""


@dataclass(frozen=True, slots=True)
class Order:
    """An attack is a move: what stands in the place decides."""

    action: Action
    path: tuple[Leg, ...] = ()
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
    allotments: Mapping[str, Allotment] = field(default_factory=dict)
    """By unit. Support goes with any order, or with none."""
    dispositions: Mapping[str, Dispositions] = field(default_factory=dict)
    """By unit, those that are to change. They too go with any order."""
    directives: Mapping[str, tuple[object, ...]] = field(default_factory=dict)
    """By government, its national sheet: at most one `Directive` of each option (NA4)."""
    regroupings: Mapping[str, Regrouping] = field(default_factory=dict)
    """By formation. The other fields speak of the stacks as these leave them (SK1)."""

    def directive(self, government: str, kind: type[T]) -> T | None:
        return next((d for d in self.directives.get(government, ()) if isinstance(d, kind)), None)

    def only(self, units: Container[str], formations: Container[str] = ()) -> "Orders":
        """What concerns these units and formations, and the parts that those split off."""
        regroupings = {id: each for id, each in self.regroupings.items() if id in formations}
        parts = {split.id for each in regroupings.values() for split in each.splits}

        def of_units(by_unit: Mapping[str, T]) -> dict[str, T]:
            return {id: each for id, each in by_unit.items() if id in units or id in parts}

        return Orders(
            of_units(self.units),
            {id: count for id, count in self.buy_assets.items() if id in formations},
            of_units(self.allotments),
            of_units(self.dispositions),
            {id: each for id, each in self.directives.items() if id in formations},
            regroupings,
        )


def combined(sheets: Iterable[Orders]) -> Orders:
    """The orders of several formations as one."""
    units: dict[str, Order] = {}
    buy_assets: dict[str, int] = {}
    allotments: dict[str, Allotment] = {}
    directives: dict[str, tuple[object, ...]] = {}
    dispositions: dict[str, Dispositions] = {}
    regroupings: dict[str, Regrouping] = {}
    for sheet in sheets:
        regroupings.update(sheet.regroupings)
        directives.update(sheet.directives)
        units.update(sheet.units)
        buy_assets.update(sheet.buy_assets)
        allotments.update(sheet.allotments)
        dispositions.update(sheet.dispositions)
    return Orders(units, buy_assets, allotments, dispositions, directives, regroupings)
