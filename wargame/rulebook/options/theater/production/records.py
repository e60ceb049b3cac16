"""A head's production orders, and what each nation has on its books."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Any

from wargame.rulebook.map.places import Place
from wargame.rulebook.options.theater.nations.records import Nation
from wargame.rulebook.options.theater.purchases import government_of
from wargame.rulebook.options.theater.unit_purchases import Delivery, Design, Purchase
from wargame.rulebook.rules.nationhood import FormationId, NationId
from wargame.rulebook.rules.rule_option import Visible, setting
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table


class Target(StrEnum):
    FACTORIES = auto()
    HARBORS = auto()
    OIL = auto()


@dataclass(frozen=True)
class Rebuild:
    unit: str = field(metadata={"meaning": "The lost unit.", "of_units": True})
    at: Place | None = field(
        default=None, metadata={"meaning": "Where it is placed.", "blank": "Nearest its formation"}
    )


@dataclass(frozen=True)
class Budget:
    """A national sheet's part. It is paid for from the top down, as far as the treasury goes."""

    rebuild: tuple[Rebuild, ...] = setting((), "Lost units to rebuild.")
    build: tuple[Purchase, ...] = setting((), "New units to build.")
    upgrades: int = setting(0, "Levels of upgrade to buy.", most=20)
    bombers: int = setting(0, "Strategic bombers to buy.", most=20)
    target: Target | None = field(
        default=None,
        metadata={"meaning": "What the strategic bombers raid from now on.", "blank": "As before"},
    )
    against: NationId | None = field(
        default=None,
        metadata={"meaning": "The nation that they raid from now on.", "blank": "As before"},
    )


@dataclass(frozen=True)
class Loss:
    turn: int
    cut_off: bool = setting(False, "It had no line to a supply source, or was lost at sea.")


@dataclass(frozen=True)
class Account:
    deliveries: tuple[Delivery, ...] = setting((), "The units in production.")
    built: Mapping[str, int] = setting({}, "By design, how many it has bought.")
    lost: Mapping[str, Loss] = setting({}, "By id, the units that it could rebuild.", of_units=True)
    damage: Mapping[str, int] = setting(
        {},
        "What bombing has added to each price: a unit's by its id, and that of the second "
        "to be built of a design by “NAME #2”.",
    )
    fuel: Mapping[str, int] = setting({}, "By unit, the action points lost to raids on oil.")
    bombers: int = setting(0, "Its strategic bombers.", most=1000)
    target: Target = setting(Target.FACTORIES, "What they raid.")
    against: NationId | None = setting(None, "Whom they raid. By default, the first enemy.")
    convoys: int = setting(0, "The convoy points that have come in since its last income.")


@dataclass(frozen=True)
class Economy:
    accounts: Mapping[FormationId, Account] = setting({}, "By government.", Visible.NATIONAL)
    upgrades: Mapping[FormationId, int] = setting(
        {}, "Each government's level of upgrade.", Visible.TO_ALL, most=100
    )


NOTHING = Account()


def account_of(now: Position | Table, nation: Nation) -> Account:
    return now.state(Economy).accounts.get(FormationId(nation.government or ""), NOTHING)


def amend(table: Table, nation: Nation, **changes: Any) -> None:
    state, account = table.state(Economy), replace(account_of(table, nation), **changes)
    if account != account_of(table, nation):
        id = FormationId(government_of(table, nation).id)
        table.keep(replace(state, accounts={**state.accounts, id: account}))


def serial(design: Design, number: int) -> str:
    """The key, in `Account.damage`, of a unit that is yet to be bought."""
    return f"{design.name} #{number}"
