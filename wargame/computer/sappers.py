"""Spending engineer points, where a scenario has them."""

from wargame.computer.plan import Plan
from wargame.rulebook.forces.orders import Action, Order
from wargame.rulebook.options.engineering.fieldworks import (
    COVER,
    OBSTACLES,
    Engineered,
    Fieldworks,
    Labor,
)
from wargame.rulebook.options.engineering.option import Engineering


def build_fieldworks(plan: Plan) -> None:
    """A unit saves up for the best value, but with the enemy next to it buys what it can."""
    if not (option := plan.rules.option(Engineering)):
        return
    state = plan.position.state(Engineered)
    planned = dict(state.built)
    for unit in plan.free():
        here, points = plan.start(unit), option.to_spend(plan.table, unit)
        works, wanted = planned.get(here, Fieldworks()), Fieldworks()
        while True:
            gains = {
                work: option.percent(works.plus(work, 1), kinds) - option.percent(works, kinds)
                for kinds in (COVER, OBSTACLES)
                for work in kinds
                if option.prices[work] <= points or here not in plan.contact
            }
            best = max(gains, key=lambda work: gains[work] / option.prices[work], default=None)
            if not (best and gains[best] and option.prices[best] <= points):
                break
            points -= option.prices[best]
            works, wanted = works.plus(best, 1), wanted.plus(best, 1)
        if wanted:
            planned[here] = works
            plan.orders[unit.id] = Order(Action.TASK, task=Labor(build=wanted))
