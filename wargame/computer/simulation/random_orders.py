"""A yardstick for the computer commander: legal orders, drawn at random."""

from collections.abc import Collection
from dataclasses import replace
from random import Random

from wargame.rulebook.forces.orders import HOLD, Action, Orders
from wargame.rulebook.planning.legal_orders import Maneuver, OrderChecker
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.visibility.secrets import Known


def random_orders(
    scenario: Scenario, known: Known, formations: Collection[str], friends: Orders, seed: str
) -> Orders:
    """Each order that a unit's sheet offers is as likely, but no attack goes unpaid for."""
    position, random = known.position, Random(seed.encode(errors="backslashreplace"))
    trial = OrderChecker(scenario.rules, position)
    assets = {id: position.formations[id].assets for id in formations}
    orders = {}
    for unit in position.units.values():
        if unit.formation not in assets:
            continue
        choices = [HOLD, *trial.candidates(unit)]
        random.shuffle(choices)
        for order in choices[: choices.index(HOLD)]:
            option = trial.option(unit, order)
            attacks = option and option.maneuver in (Maneuver.ATTACK, Maneuver.SUPPORT)
            cost = scenario.rules.attack_cost(unit) if attacks else 0
            if option and cost <= assets[unit.formation]:
                assets[unit.formation] -= cost
                lacking = tuple((item, n) for item in unit.authorized if (n := unit.lacks(item)))
                refits = order.action is Action.REPLACE
                orders[unit.id] = replace(order, buy=lacking) if refits else order
                break
    return Orders(orders)
