"""All that an order sheet's lines depend on, as a value that can key a cache."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from django.utils.functional import cached_property

from orders.sheets.spending import Spending
from wargame.rulebook.forces.orders import Orders
from wargame.rulebook.planning.standing_orders import Standing
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.state.position import Position

WEIGHT = 100_000
"""Bytes to count in a cache for premises, which hold on to a position that they mostly share."""


@dataclass(frozen=True, eq=False)
class ForecastKey:
    """A formation's `orders`, the `others` to foresee them with, and the position as it is known.

    What is kept under them cannot go stale, or reach anyone who does not know them all.
    """

    scenario: Scenario
    position: Position
    formation: str
    orders: Orders = field(default_factory=Orders)
    others: Orders = field(default_factory=Orders)
    standing: Standing = field(default_factory=dict)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ForecastKey) and self._key == other._key

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(self._key)

    @cached_property
    def _key(self) -> Hashable:
        """A position never changes, and no other can take its id while these hold it."""
        sheets = [
            (
                *each.units.items(),
                *each.buy_assets.items(),
                *each.regroupings.items(),
                Spending.in_sheet(each),
            )
            for each in (self.orders, self.others)
        ]
        national = repr([self.orders.directives, self.others.directives])
        about = self.scenario, id(self.position), self.formation
        return *about, national, *sheets, *self.standing.items()
