"""Single pieces that the computer splits off: to take empty ground, and to hold an objective."""

from collections.abc import Iterator

from wargame.computer.stacks.muster import Muster
from wargame.rulebook.forces.orders import HOLD, Action, Order
from wargame.rulebook.forces.units import Domain, Holdings, Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.economy.territory_income.numbers import IncomeNumbers
from wargame.rulebook.planning.legal_orders import Maneuver, OrderChecker

FEWEST = 3
"""A stack with fewer pieces than this stays whole."""
REACH = 2
"""How many steps off an enemy is a threat to an empty objective."""


def take_empty_ground(muster: Muster) -> None:
    """A piece goes to each empty place next to its stack that is worth having."""
    table, rules = muster.table, muster.table.rules
    income = rules.option(IncomeNumbers)
    prizes = {*muster.scenario.victory.objectives}
    if income:
        prizes.update(hex for hex, value in income.values(table.board).items() if value)
    prizes -= set(_bound_for(muster))
    checker = OrderChecker(rules, table.position())
    for unit in _able(muster):
        for hex in table.board.neighbors(here := table.hex_of(unit.id)):
            if hex not in prizes or table.control.get(hex) is unit.side or table.units_in(hex):
                continue
            order = Order(Action.MOVE, table.board.legs(here, (hex,)))
            option = checker.option(unit, order)
            if option and option.maneuver is Maneuver.MOVE and _detach(muster, unit, order):
                prizes.remove(hex)


def leave_garrisons(muster: Muster) -> None:
    """A piece stays in a threatened objective, so that the rest of its only stack is free to go."""
    table, objectives = muster.table, set(muster.scenario.victory.objectives)
    for unit in _able(muster):
        here = table.hex_of(unit.id)
        guards = [id for id in table.combat_units_in(here, unit.side) if id not in muster.orders]
        if here in objectives and guards == [unit.id]:
            near = table.board.graph.within(here, REACH)
            if any(table.combat_units_in(hex, unit.side.enemy) for hex in near):
                _detach(muster, unit, HOLD)


def _able(muster: Muster) -> list[Unit]:
    """The largest first."""
    kinds = muster.table.rules.kinds
    able = (unit for unit in muster.free(Domain.LAND) if kinds[unit.kind].moves)
    return sorted(able, key=lambda unit: -_size(unit.equipment))


def _detach(muster: Muster, unit: Unit, order: Order) -> bool:
    """Its cheapest piece, if it can spare one."""
    held = muster.table.units[unit.id].equipment
    cheapest = muster.table.rules.dearest_first(held)[-1]
    part = muster.split(unit, {cheapest: 1}) if _size(held) >= FEWEST else None
    if part:
        muster.orders[part.id] = order
    return bool(part)


def _bound_for(muster: Muster) -> Iterator[Place]:
    table = muster.table
    for id, order in muster.friends.units.items():
        if hex := id in table.units and table.units[id].hex:
            yield from table.board.entered(hex, order.path)


def _size(held: Holdings) -> int:
    return sum(held.values())
