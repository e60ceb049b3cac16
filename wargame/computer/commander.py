"""The computer commander's orders, as a list of steps. Each takes units that are still free."""

from collections.abc import Callable, Collection

from wargame.computer import attacks, headquarters, marches, missions, quartermaster, sappers
from wargame.computer.plan import Plan
from wargame.rulebook.forces.orders import Orders
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.visibility.secrets import Known

STEPS: tuple[Callable[[Plan], None], ...] = (
    missions.assign_objectives,
    missions.form_lines,
    attacks.attack_at_good_odds,
    marches.escape_encirclement,
    quartermaster.refit_the_worn,
    marches.march_to_posts,
    marches.dig_in,
    sappers.build_fieldworks,
    quartermaster.refit_the_idle,
    quartermaster.buy_assets,
    headquarters.place_hqs,
)


def sheet_of(formation: str, known: Known, orders: Orders) -> Orders:
    """One formation's part of a joint plan."""
    units = known.position.units
    return Orders(
        {id: order for id, order in orders.units.items() if units[id].formation == formation},
        {id: count for id, count in orders.buy_assets.items() if id == formation},
    )


def joint_orders(
    scenario: Scenario, known: Known, formations: Collection[str], friends: Orders, seed: str
) -> Orders:
    """Orders for several formations of one side, which can then mass for the same attack.

    A unit that has an order in `friends` keeps it, and gets none here.
    """
    sides = {known.position.formations[id].side for id in formations}
    if len(sides) > 1:
        raise ValueError("one plan cannot serve formations of both sides")
    if not sides or known.position.is_surprised(side := sides.pop()):
        return Orders()
    plan = Plan(scenario, known.position, side, formations, friends, seed)
    for step in STEPS:
        step(plan)
    return Orders(plan.orders, plan.buy_assets)
