"""Spending engineer points, where a scenario has them."""

from wargame.computer.plan import Plan
from wargame.computer.tactics.drafts import Step
from wargame.rulebook.forces.orders import Action, Order
from wargame.rulebook.options.konrad.engineering.fieldworks import (
    COVER,
    OBSTACLES,
    Engineered,
    Fieldworks,
    Labor,
)
from wargame.rulebook.options.konrad.engineering.option import Engineering


def build_fieldworks(plan: Plan) -> None:
    """A unit saves up for the best value, but with the enemy next to it buys what it can."""
    if not (option := plan.picture.rules.option(Engineering)):
        return
    picture = plan.picture
    state = picture.position.state(Engineered)
    planned = dict(state.built)
    for piece in (piece for piece in plan.posts if piece.id not in plan.draft.steps):
        here, points = piece.hex, option.to_spend(picture.table, piece.unit)
        works, wanted = planned.get(here, Fieldworks()), Fieldworks()
        while True:
            gains = {
                work: option.percent(works.plus(work, 1), kinds) - option.percent(works, kinds)
                for kinds in (COVER, OBSTACLES)
                for work in kinds
                if option.prices[work] <= points or here not in picture.pressure[picture.side]
            }
            best = max(gains, key=lambda work: gains[work] / option.prices[work], default=None)
            if not (best and gains[best] and option.prices[best] <= points):
                break
            points -= option.prices[best]
            works, wanted = works.plus(best, 1), wanted.plus(best, 1)
        if wanted:
            planned[here] = works
            plan.draft.impose({piece.id: Step(Order(Action.TASK, task=Labor(build=wanted)))})
