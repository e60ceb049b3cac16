"""The computer commander's orders."""

from collections.abc import Callable, Collection
from dataclasses import replace
from random import Random

from wargame.computer import fighting
from wargame.computer.air import fly_missions
from wargame.computer.bombing import bomb_industry
from wargame.computer.governments import national_sheets
from wargame.computer.levels import EFFORTS, Level
from wargame.computer.logistics import (
    dispositions,
    fieldworks,
    halts,
    headquarters,
    long_moves,
    purchases,
)
from wargame.computer.picture import Picture
from wargame.computer.pieces.staff import is_a_war_of_pieces, orders_by_piece
from wargame.computer.pieces.traffic import halt_those_turned_back
from wargame.computer.plan import Plan
from wargame.computer.sea import admiral
from wargame.computer.stacks import steps as stacks
from wargame.computer.stacks.muster import Muster
from wargame.rulebook.forces.orders import Orders, combined
from wargame.rulebook.planning.forecast import split
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.state.regrouping import Regrouper, of_units_that_exist, regrouped
from wargame.rulebook.visibility.secrets import Known

STEPS: tuple[Callable[[Plan], None], ...] = (
    fighting.maneuver,
    halts.keep_reserves,
    long_moves.drive_on,
    long_moves.redeploy,
    fieldworks.build_fieldworks,
    purchases.allot_support,
    fly_missions,
    purchases.buy_assets,
    halts.refit,
    dispositions.choose_dispositions,
    headquarters.place_hqs,
    halts.withdraw_refused,
    admiral.command_the_sea,
    bomb_industry,
)


def sheet_of(formation: str, known: Known, orders: Orders) -> Orders:
    """One formation's part of a joint plan."""
    return split(orders, known.position, formation)[0]


def joint_orders(
    scenario: Scenario,
    known: Known,
    formations: Collection[str],
    friends: Orders,
    seed: str,
    level: Level = Level.NORMAL,
) -> Orders:
    """Orders for several formations of one side, which can then mass for the same attack.

    A unit that has an order in `friends` keeps it, and gets none here.
    """
    sides = {known.position.formations[id].side for id in formations}
    if len(sides) > 1:
        raise ValueError("one plan cannot serve formations of both sides")
    if not sides or known.position.is_surprised(side := sides.pop()):
        return Orders()
    national = national_sheets(scenario, known.position, formations, friends)
    if not (formations := [id for id in formations if id not in scenario.rules.governments]):
        return national
    effort, random = EFFORTS[level], Random(seed.encode(errors="backslashreplace"))
    position, regrouping = known.position, Orders()
    if scenario.rules.option(Regrouper):
        position = regrouped(scenario.rules, position, friends)
        muster = Muster(scenario, position, side, formations, friends, random)
        if is_a_war_of_pieces(scenario):
            own = orders_by_piece(muster)
            return combined(
                [halt_those_turned_back(scenario.rules, known.position, friends, own), national]
            )
        for regroup in stacks.STEPS:
            regroup(muster)
        regrouping = Orders(muster.orders, regroupings=muster.regroupings)
        position = regrouped(scenario.rules, position, regrouping)
        friends = of_units_that_exist(combined([friends, regrouping]), position.units)
        friends = replace(friends, regroupings={})
    picture = Picture(scenario, position, side, dict.fromkeys(formations))
    foreseen = _enemy_plans(picture, effort.enemy_plans, random)
    plan = Plan(picture, friends, effort, random, foreseen)
    for step in STEPS:
        step(plan)
    return combined([plan.orders(), national, regrouping])


def _enemy_plans(picture: Picture, count: int, random: Random) -> list[Plan]:
    """As if the enemy saw all of this side, and had only the units that this side knows of."""
    position, foe = picture.position, picture.side.enemy
    if not count or position.is_surprised(foe):
        return []
    formations = {id for id, each in position.formations.items() if each.side is foe}
    theirs = Picture(picture.scenario, position, foe, formations)
    theirs.in_sight = None
    plans = [Plan(theirs, Orders(), EFFORTS[Level.NORMAL], random) for _ in range(count)]
    for plan in plans:
        fighting.maneuver(plan)
    return plans
