"""The position as a sheet's own merges and splits leave it."""

from dataclasses import replace

from campaign.cache import memoized
from orders.sheets.cache_keys import WEIGHT, ForecastKey
from wargame.rulebook.forces.orders import Orders
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.regrouping import regrouped


def as_regrouped(scenario: Scenario, position: Position, orders: Orders) -> Position:
    """The same object each time, since what is cached about a position is keyed by that."""
    asked = {
        id: replace(each, passing=())
        for id, each in orders.regroupings.items()
        if each.merges or each.splits
    }
    key = ForecastKey(scenario, position, "", Orders(regroupings=asked))
    return _regrouped(key) if asked else position


@memoized(lambda position: WEIGHT + 50 * (len(position.units) + len(position.control)))
def _regrouped(key: ForecastKey) -> Position:
    return regrouped(key.scenario.rules, key.position, key.orders)
