"""Spend a formation's points on replacements and assets, as far as the rules would allow."""

from collections import defaultdict
from dataclasses import replace

from wargame.computer.plan import Plan
from wargame.rulebook.forces.orders import Action, Order, Orders
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.dice import NO_DICE
from wargame.rulebook.state.events import Event, What
from wargame.rulebook.turn import finish

WORN = 0.7
"""The share of its authorized strength below which a unit stops to refit."""
WORTH_A_HALT = 0.15
"""The least that a halt must bring, as a share of authorized strength."""
TIME_TO_RETURN = 3


def refit_the_worn(plan: Plan) -> None:
    if plan.turns_left > TIME_TO_RETURN:
        worth = plan.rules.worth
        worn = [u for u in plan.free() if worth(u.equipment) < WORN * _full_strength(plan, u)]
        _refit(plan, worn, WORTH_A_HALT)


def refit_the_idle(plan: Plan) -> None:
    _refit(plan, [u for u in plan.free() if any(map(u.lacks, u.authorized))], 0.0)


def buy_assets(plan: Plan) -> None:
    """Enough for each unit in contact to attack next turn."""
    wanted = {id: -purse.assets - plan.rules.assets_per_turn for id, purse in plan.purses.items()}
    for unit in plan.own:
        if unit.formation in wanted and plan.ends[unit.id] in plan.contact:
            wanted[unit.formation] += plan.rules.attack_cost(unit)
    asked = {id: n for id, n in wanted.items() if n > 0 and id not in plan.given.buy_assets}
    if asked:
        for event in _delivered(plan, Orders(buy_assets=asked), What.ASSETS_BOUGHT):
            plan.buy_assets[str(event.formation)] = event.assets


def _refit(plan: Plan, units: list[Unit], least: float) -> None:
    if not units:
        return
    asked = Orders({unit.id: _wish_list(plan, unit) for unit in units})
    deliveries = defaultdict(list)
    for event in _delivered(plan, asked, What.REPLACED):
        deliveries[event.unit].append(event)
    for unit in units:
        points = -sum(event.points for event in deliveries[unit.id])
        if points > least * _full_strength(plan, unit):
            buy = tuple(line for event in deliveries[unit.id] for line in event.equipment.items())
            plan.orders[unit.id] = Order(Action.REPLACE, buy=buy)
            plan.spend(unit.formation, points=points)


def _wish_list(plan: Plan, unit: Unit) -> Order:
    dearest = sorted(unit.authorized, key=lambda item: -plan.rules.equipment[item].price)
    return Order(Action.REPLACE, buy=tuple((i, unit.lacks(i)) for i in dearest if unit.lacks(i)))


def _delivered(plan: Plan, asked: Orders, what: What) -> list[Event]:
    position = replace(plan.position, formations={**plan.position.formations, **plan.purses})
    _, events = finish(plan.rules, Moved(position, pending=asked), {}, NO_DICE)
    return [event for event in events if event.what is what]


def _full_strength(plan: Plan, unit: Unit) -> int:
    return plan.rules.worth(unit.authorized)
