"""The orders that a unit can be given, found by putting each one through part O."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

from wargame.rulebook.dice import Dice
from wargame.rulebook.forces import Unit
from wargame.rulebook.hexes import Hex
from wargame.rulebook.orders import HOLD, Action, Order, Orders
from wargame.rulebook.phases import Moving
from wargame.rulebook.position import Position
from wargame.rulebook.routes import Movement
from wargame.rulebook.rules import Rules
from wargame.rulebook.steps.checking import pay_for_attacks
from wargame.rulebook.table import Table
from wargame.rulebook.turn import move_steps


class Maneuver(StrEnum):
    """What an order amounts to, given what stands on the board."""

    HOLD = "hold"
    DIG = "dig"
    REPLACE = "replace"
    MOVE = "move"
    ROAD = "road"
    ATTACK = "attack"
    SUPPORT = "support"
    TASK = "task"


class Option(NamedTuple):
    order: Order
    maneuver: Maneuver
    path: tuple[Hex, ...] = ()
    cost: int | None = None
    """In action points, where moves are paid for."""


def options_for(rules: Rules, position: Position, units: Iterable[Unit]) -> dict[str, list[Option]]:
    """For each unit, every order that would stand as given if it were the only one."""
    table = Table(rules, position, Dice(""))
    return {
        unit.id: [Option(HOLD, Maneuver.HOLD)]
        + [option for order in candidates(table, unit) if (option := tried(table, unit, order))]
        for unit in units
    }


def candidates(table: Table, unit: Unit) -> Iterator[Order]:
    """The orders worth trying, which include all that would stand."""
    if unit.hex is None:
        return
    board = table.board
    yield Order(Action.DIG)
    if unit.fights:
        yield Order(Action.REPLACE)
    yield from (Order(Action.TASK, task=each.Task()) for each in table.rules.options if each.Task)
    if movement := table.rules.option(Movement):
        yield from movement.orders(table, unit)
        return
    for first in board.directions:
        yield Order(Action.MOVE, (first,))
        yield Order(Action.SUPPORT, (first,))
        if board.joined_by_road(unit.hex, board.step(unit.hex, first)):
            yield from (Order(Action.MOVE, (first, second)) for second in board.directions)


def tried(table: Table, unit: Unit, order: Order) -> Option | None:
    """What an order amounts to if it would stand as given. The table is left fit to try more."""
    turn = Moving(table, Orders({unit.id: order}))
    table.part_o = table.part_o or tuple(move_steps(table.rules).up_to(pay_for_attacks))
    for step in table.part_o:
        step(turn)
    # Paying is all that part O does to the table, so with the asset back it serves again.
    table.formations[unit.formation] = table.start.formations[unit.formation]
    if turn.orders.get(unit.id) != order:
        return None
    path, cost = turn.paths.get(unit.id, ()), max(turn.spent.get(unit.id, ()), default=None)
    if attack := turn.attacks.get(unit.id) or turn.overruns.get(unit.id):
        maneuver = Maneuver.SUPPORT if attack.supporting else Maneuver.ATTACK
        return Option(order, maneuver, path + attack.path, cost)
    if path:
        maneuver = Maneuver.ROAD if unit.id in turn.in_column else Maneuver.MOVE
        return Option(order, maneuver, path, cost)
    return Option(order, Maneuver(order.action))
