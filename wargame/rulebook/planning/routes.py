"""Where a unit can go when movement is paid for by the step."""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from wargame.rulebook.forces.orders import Action, Order
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.places import Leg, Place
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import Slot
from wargame.rulebook.state.hooks import OptionHooks
from wargame.rulebook.state.table import Table

LONGEST = 12
"""No unit has more action points than this, so no order has more steps."""


class Route(NamedTuple):
    """`spent` is the points used after each step."""

    legs: tuple[Leg, ...] = ()
    hexes: tuple[Place, ...] = ()
    spent: tuple[int, ...] = ()

    @property
    def cost(self) -> int:
        return self.spent[-1] if self.spent else 0

    def then(self, leg: Leg, hex: Place, cost: int) -> "Route":
        return self._replace(
            legs=(*self.legs, leg),
            hexes=(*self.hexes, hex),
            spent=(*self.spent, self.cost + cost),
        )


class Stop(NamedTuple):
    """Why a unit may neither make a step nor attack that way."""

    rule: str
    cause: str


Stopper = Callable[[Place, Place], Stop | None]
"""For one unit, given a step's start and end."""


class Barrier(OptionHooks):
    """An option that closes some steps to some units."""

    def stopper(self, table: Table, unit: Unit) -> Stopper | None:
        """None if it has nothing against the unit."""
        raise NotImplementedError


def stopper_for(table: Table, unit: Unit) -> Stopper | None:
    """All the options' together."""
    each = [s for option in table.rules.options_of(Barrier) if (s := option.stopper(table, unit))]
    if len(each) < 2:
        return next(iter(each), None)
    return lambda start, end: next(filter(None, (stop(start, end) for stop in each)), None)


class Movement(OptionHooks):
    """An option that takes the place of single steps and road moves."""

    slot = Slot.MOVEMENT
    attack: int
    """What an attack costs."""

    @property
    def needed_to_attack(self) -> int:
        """Even an attack that costs nothing needs a point to be left."""
        return max(self.attack, 1)

    def full_allowance(self, rules: Rules, unit: Unit) -> int:
        raise NotImplementedError

    def allowance(self, table: Table, unit: Unit) -> int:
        """A unit's points this turn."""
        points = self.full_allowance(table.rules, unit)
        for option in table.rules.options_of(OptionHooks):
            points = option.action_points(points, table, unit)
        return points

    def routes(self, table: Table, unit: Unit) -> dict[Place, Route]:
        """The cheapest way to each hex in reach, or of several, the straightest."""
        return self.routes_from(table, unit, table.hex_of(unit.id), self.allowance(table, unit))

    def routes_from(
        self, table: Table, unit: Unit, start: Place, points: int
    ) -> dict[Place, Route]:
        board, stop = table.board, stopper_for(table, unit)
        found: dict[Place, Route] = {}
        frontier = [(0, 0, start, Route())]
        while frontier:
            cost, bends, here, route = heappop(frontier)
            if here in found:
                continue
            found[here] = route
            if cost >= points or not can_go_on_from(table, unit, here):
                continue
            for hex in board.neighbors(here):
                if hex in found or bars(table, unit, hex) or (stop and stop(here, hex)):
                    continue
                leg = board.graph.leg(here, hex)
                onward = route.then(leg, hex, step_cost(table, unit, here, hex))
                if onward.cost <= points:
                    bend = route.legs[-1:] != (leg,)
                    heappush(frontier, (onward.cost, bends + bend, hex, onward))
        return found

    def orders(self, table: Table, unit: Unit) -> Iterator[Order]:
        """A move to each hex in reach, and an attack on each enemy from each of its sides."""
        board, points = table.board, self.allowance(table, unit)
        for here, route in self.routes(table, unit).items():
            if route.legs:
                yield Order(Action.MOVE, route.legs)
            if route.cost + self.needed_to_attack <= points and can_go_on_from(table, unit, here):
                for hex in board.neighbors(here):
                    if unit.fights and bars(table, unit, hex):
                        path = (*route.legs, board.graph.leg(here, hex))
                        yield from (Order(Action.MOVE, path), Order(Action.SUPPORT, path))


def step_cost(table: Table, unit: Unit, start: Place, end: Place) -> int:
    cost = 1
    for option in table.rules.options_of(OptionHooks):
        cost = option.move_cost(cost, table, unit, start, end)
    return max(1, cost)


def bars(table: Table, unit: Unit, hex: Place) -> bool:
    """Whether the enemy keeps a unit out of a hex. A lone HQ keeps out only another HQ."""
    return any(
        other.side is not unit.side and (other.fights or not unit.fights)
        for other in table.units_in(hex)
    )


def can_go_on_from(table: Table, unit: Unit, hex: Place) -> bool:
    """Whether a unit could pass through a hex if everyone else stood still."""
    if hex == unit.hex:
        return True
    others = table.units_in(hex)
    return not others or (others[0].side is unit.side and table.has_room(hex, unit))
