"""What the rest of the rules know of the option that splits and merges stacks (SK)."""

from collections.abc import Container
from dataclasses import replace

from wargame.rulebook.forces.orders import Orders
from wargame.rulebook.forces.stacks import Regrouping
from wargame.rulebook.forces.tasks import unit_named_in
from wargame.rulebook.forces.units import Holdings, Unit
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table

MERGED = "stacks.merged"


class Regrouper:
    def regroup(self, table: Table, orders: Orders) -> None:
        """Merge and split stacks as the orders ask, and note what is refused."""
        raise NotImplementedError

    def can_detach(self, table: Table, unit: Unit) -> bool:
        """Whether a rule may part a stack until the end of the turn."""
        raise NotImplementedError

    def detach(self, table: Table, unit: Unit, pieces: Holdings) -> Unit:
        raise NotImplementedError


def regrouped(rules: Rules, position: Position, orders: Orders) -> Position:
    """The position of which the orders speak. Regrouping it again by them changes nothing."""
    if not (orders.regroupings and (option := rules.option(Regrouper))):
        return position
    option.regroup(table := Table(rules, position), orders)
    return table.position()


def of_units_that_exist(orders: Orders, units: Container[str]) -> Orders:
    """Without any order that speaks of a part that was refused."""
    return replace(
        orders,
        units={
            id: order
            for id, order in orders.units.items()
            if id in units and (unit_named_in(order.task) or id) in units
        },
        allotments={id: each for id, each in orders.allotments.items() if id in units},
        dispositions={id: each for id, each in orders.dispositions.items() if id in units},
    )


def with_passing(sheet: Orders, formation: str, passing: tuple[str, ...]) -> Orders:
    """One formation's orders, with these as the stacks that are only passing through (SK5)."""
    asked = replace(sheet.regroupings.get(formation, Regrouping()), passing=passing)
    return replace(sheet, regroupings={formation: asked} if asked else {})


def stem_for_new_ids(table: Table, stem: str) -> str:
    """Where units leave the roster, an id has its turn in it, so that none is used twice (SK6)."""
    return f"{stem}-t{table.start.turn}" if table.rules.option(Regrouper) else stem
