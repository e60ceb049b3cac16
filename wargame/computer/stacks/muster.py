"""The stacks that one plan commands, as its steps merge and split them."""

from collections.abc import Collection
from dataclasses import replace
from random import Random

from wargame.rulebook.forces.orders import Order, Orders
from wargame.rulebook.forces.stacks import CODES, Merge, Regrouping, Split, part_id
from wargame.rulebook.forces.tasks import unit_named_in
from wargame.rulebook.forces.units import Domain, Holdings, Unit
from wargame.rulebook.options.stacks.option import Stacks
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table


class Muster:
    """`table` has the known position, with each merge and split so far. Merges must come first."""

    def __init__(
        self,
        scenario: Scenario,
        position: Position,
        side: Side,
        formations: Collection[str],
        friends: Orders,
        random: Random,
    ) -> None:
        option = scenario.rules.option(Stacks)
        assert option
        self.scenario, self.side, self.random = scenario, side, random
        self.table = Table(scenario.rules, position)
        self.sorter = option.sorter(self.table)
        self.regroupings: dict[str, Regrouping] = {}
        self.orders: dict[str, Order] = {}
        """Of the parts that were split off for a purpose. The plan fits in with them."""
        self.friends = friends
        self._formations = set(formations)
        named = (unit_named_in(order.task) for order in friends.units.values())
        self._spoken_for = {*friends.units, *friends.allotments, *friends.dispositions, *named}

    def commanded(self, domain: Domain) -> list[Unit]:
        """A domain's stacks that are the plan's to order, as they now stand."""
        return [
            unit
            for unit in self.table.afield(domain)
            if unit.formation in self._formations
            if unit.id not in self.friends.units and unit.id not in self.orders
        ]

    def free(self, domain: Domain) -> list[Unit]:
        """Those of them that it may regroup."""
        return list(filter(self._may_regroup, self.commanded(domain)))

    def may_split(self, unit: Unit) -> bool:
        return self._may_regroup(unit) and self.sorter.can_split(unit)

    def _may_regroup(self, unit: Unit) -> bool:
        is_settled = unit.formation in self.friends.regroupings or unit.id in self._spoken_for
        return not is_settled and self.sorter.is_loose(unit)

    def merge(self, unit: Unit, into: Unit) -> None:
        """Of two that `sorter.alike` has put together."""
        self.sorter.merge(unit.id, into.id)
        so_far = self.regroupings.get(unit.formation, Regrouping())
        merges = (*so_far.merges, Merge(unit.id, into.id))
        self.regroupings[unit.formation] = replace(so_far, merges=merges)

    def split(self, unit: Unit, pieces: Holdings) -> Unit | None:
        """The part, which the plan will order like any other unit. None if the rules refuse."""
        table, pick = self.table, self.random.randrange(len(CODES))
        id = part_id(unit.formation, table.start.turn, table.units, pick)
        if self.sorter.split_fault(split := Split.of(id, unit.id, pieces)):
            return None
        so_far = self.regroupings.get(unit.formation, Regrouping())
        self.regroupings[unit.formation] = replace(so_far, splits=(*so_far.splits, split))
        return self.sorter.split(split)
