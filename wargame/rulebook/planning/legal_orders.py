"""The orders that a unit can be given, found by putting each one through part O."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

from wargame.rulebook.forces.orders import HOLD, Action, Order, Orders
from wargame.rulebook.forces.tasks import target_of
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.planning.routes import Movement
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.state.hooks import OptionHooks
from wargame.rulebook.state.industry import has_supply
from wargame.rulebook.state.phases import Moving
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps.checking import pay_for_attacks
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
    path: tuple[Place, ...] = ()
    cost: int | None = None
    """In action points, where moves are paid for."""

    @property
    def aim(self) -> Place | None:
        return self.path[-1] if self.path else target_of(self.order.task)


def options_for(rules: Rules, position: Position, units: Iterable[Unit]) -> dict[str, list[Option]]:
    """For each unit, every order that would stand as given if it were the only one."""
    trial = OrderChecker(rules, position)
    return {unit.id: trial.options(unit) for unit in units}


class OrderChecker:
    """A table on which orders are tried one at a time, each as if it were the only one."""

    def __init__(self, rules: Rules, position: Position) -> None:
        self._table = Table(rules, position)
        self._part_o = tuple(move_steps(rules).up_to(pay_for_attacks))

    def options(self, unit: Unit) -> list[Option]:
        tried = (self.option(unit, order) for order in self.candidates(unit))
        return [Option(HOLD, Maneuver.HOLD), *filter(None, tried)]

    def candidates(self, unit: Unit) -> Iterator[Order]:
        """The orders worth trying, which include all that would stand."""
        if unit.hex is None:
            return
        rules, board = self._table.rules, self._table.board
        yield Order(Action.DIG)
        if not unit.is_hq and has_supply(rules, board):
            yield Order(Action.REPLACE)
        for option in rules.options_of(OptionHooks):
            yield from (Order(Action.TASK, task=t) for t in option.tasks_for(self._table, unit))
        if not unit.on_land:
            return
        if movement := rules.option(Movement):
            yield from movement.orders(self._table, unit)
            return
        for first in board.neighbors(unit.hex):
            leg = board.graph.leg(unit.hex, first)
            yield Order(Action.MOVE, (leg,))
            yield Order(Action.SUPPORT, (leg,))
            for second in board.neighbors(first) if board.joined_by_road(unit.hex, first) else ():
                yield Order(Action.MOVE, (leg, board.graph.leg(first, second)))

    def option(self, unit: Unit, order: Order) -> Option | None:
        """What an order amounts to, if it would stand as given."""
        turn = self._checked(unit, order)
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

    def _checked(self, unit: Unit, order: Order) -> Moving:
        table = self._table
        turn = Moving(table, Orders({unit.id: order}))
        for step in self._part_o:
            step(turn)
            if table.events and turn.orders.get(unit.id) != order:
                break
        # Part O only notes events and pays for attacks, so with both undone the table serves again.
        table.events.clear()
        table.formations[unit.formation] = table.start.formations[unit.formation]
        return turn
