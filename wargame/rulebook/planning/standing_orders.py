"""Standing orders, which fill in a unit's line of each turn's draft until they end.

They are no part of a turn. Each only chooses a legal order, from the position that it is given.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import pairwise

from wargame.rulebook.forces.orders import HOLD, Action, Order, Orders, Refusal
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.planning.forecast import events_until
from wargame.rulebook.planning.legal_orders import Maneuver, OrderChecker
from wargame.rulebook.planning.long_routes import long_route
from wargame.rulebook.planning.routes import LONGEST, Movement, bars
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.dice import NO_DICE
from wargame.rulebook.state.events import Event, What, Why
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps import logistics
from wargame.rulebook.turn import move

DIG = Order(Action.DIG)
MOVES = (Maneuver.MOVE, Maneuver.ROAD)


class Aim(StrEnum):
    MARCH = "march"
    DIG = "keep_digging"
    REPLACE = "keep_replacing"


class Ending(StrEnum):
    ARRIVED = "arrived"
    CONTACT = "contact"
    NO_ROUTE = "no_route"
    WORKS_COMPLETE = "works_complete"
    CANNOT_DIG = "cannot_dig"
    FULL_STRENGTH = "full_strength"
    NO_POINTS = "no_points"
    CUT_OFF = "cut_off"
    BATTLE = "battle"
    DRIVEN_BACK = "driven_back"
    COMPUTER = "computer"


FROM_LAST_TURN = (Ending.BATTLE, Ending.DRIVEN_BACK, Ending.COMPUTER)
"""The other endings follow from the position, and so may change if it is edited."""


@dataclass(frozen=True, slots=True)
class StandingOrder:
    aim: Aim
    to: Place | None = None
    """A march's destination."""


@dataclass(frozen=True, slots=True)
class Progress:
    """A standing order given on turn `since`. A march's `route` starts where its unit stands."""

    order: StandingOrder
    since: int
    route: tuple[Place, ...] = ()
    ending: Ending | None = None


Standing = Mapping[str, Progress]
"""By unit."""


def begin(rules: Rules, position: Position, unit: str, order: StandingOrder) -> Progress:
    """A new standing order, as if it were the only order. It may have ended at once."""
    return fill_in(rules, position, Orders(), {unit: Progress(order, position.turn)})[1][unit]


def fill_in(
    rules: Rules, position: Position, given: Orders, standing: Standing
) -> tuple[Orders, Standing]:
    """A formation's sheet with this turn's order for each standing one, and how those now stand.

    The `given` orders have first call on room and points. A unit left without waits, and holds.
    """
    draft = _Draft(rules, position, given, standing)
    draft.march()
    draft.dig()
    draft.replace()
    return replace(given, units=draft.orders), draft.standing


def under_way(orders: Orders, standing: Standing) -> tuple[str, ...]:
    """The units whose marches will still have some way to go after this turn."""
    return tuple(
        id
        for id, each in standing.items()
        if not each.ending and each.route[len(orders.units.get(id, HOLD).path) + 1 :]
    )


def carried_over(
    standing: Standing, moved: Moved, after: Position, *, by_computer: bool
) -> Standing:
    """Those of a turn that had not ended, for the next. `moved` is that turn after its moves."""
    fought = {
        id for battle in moved.battles for force in battle.forces.values() for id in force.units
    }

    def ending(id: str, aim: Aim) -> Ending | None:
        if by_computer:
            return Ending.COMPUTER
        if aim is Aim.DIG and after.units[id].hex != moved.position.units[id].hex:
            return Ending.DRIVEN_BACK
        return Ending.BATTLE if aim is Aim.MARCH and id in fought else None

    return {
        id: replace(each, ending=ending(id, each.order.aim))
        for id, each in standing.items()
        if not each.ending and id in after.units and after.units[id].hex
    }


class _Draft:
    def __init__(self, rules: Rules, position: Position, given: Orders, standing: Standing) -> None:
        self.rules, self.position, self.given = rules, position, given
        self.orders = dict(given.units)
        self.standing = {
            id: each if each.ending in FROM_LAST_TURN else replace(each, ending=None)
            for id, unit in position.units.items()
            if unit.hex and (each := standing.get(id))
        }
        self.checker = OrderChecker(rules, position)

    def march(self) -> None:
        """Those nearest their destinations go first, and make room for those behind."""
        if not (marching := self._with_aim(Aim.MARCH)):
            return
        table = Table(self.rules, self.position)
        for id, order in self.given.units.items():
            option = self.checker.option(table.units[id], order) if order.path else None
            if option and option.maneuver in MOVES:
                table.change(id, hex=option.path[-1])
        marching.sort(
            key=lambda unit: table.board.distance(table.hex_of(unit.id), self._goal(unit))
        )
        for unit in marching:
            if ending := self._march(table, unit):
                self._end(unit, ending)

    def dig(self) -> None:
        diggers = self._with_aim(Aim.DIG)
        able = {unit.id: DIG for unit in diggers if self.checker.option(unit, DIG)}
        events = self._end_of_turn(self.position, Orders(able))
        finished = {event.unit for event in events if event.cause == Why.WORKS_FINISHED}
        for unit in diggers:
            if unit.id not in able:
                self._end(unit, Ending.CANNOT_DIG)
            elif unit.id in finished:
                self._end(unit, Ending.WORKS_COMPLETE)
            else:
                self.orders[unit.id] = DIG

    def replace(self) -> None:
        """Each asks for just what it would be given, so that its line raises no warning."""
        if not (units := self._with_aim(Aim.REPLACE)):
            return
        wanted = {unit.id: self._wish_list(unit) for unit in units}
        refused, bought = {}, defaultdict[str | None, list[tuple[str, int]]](list)
        for event in self._end_of_turn(self._after_purchases(units[0].formation), Orders(wanted)):
            if event.what is What.REPLACEMENTS_REFUSED:
                refused[event.unit] = event.cause
            elif event.what is What.REPLACED:
                bought[event.unit] += event.equipment.items()
        for unit in units:
            if not any(map(unit.lacks, unit.authorized)):
                self._end(unit, Ending.FULL_STRENGTH)
            elif unit.id in refused:
                near = refused[unit.id] == Refusal.NEAR_ENEMY
                self._end(unit, Ending.CONTACT if near else Ending.CUT_OFF)
            elif not wanted[unit.id].buy:
                self._end(unit, Ending.NO_POINTS)
            elif bought[unit.id]:
                self.orders[unit.id] = Order(Action.REPLACE, buy=tuple(bought[unit.id]))

    def _march(self, table: Table, unit: Unit) -> Ending | None:
        """On the `table`, each unit with an order so far stands where that will leave it."""
        progress, here, goal = self.standing[unit.id], table.hex_of(unit.id), self._goal(unit)
        if here == goal:
            return Ending.ARRIVED
        # An order given in contact is meant to lead out of it.
        if self._in_contact(unit, here) and progress.since < self.position.turn:
            return Ending.CONTACT
        kept = progress.route[progress.route.index(here) :] if here in progress.route else ()
        if not (route := kept or long_route(table, unit, goal)):
            return Ending.NO_ROUTE
        if bars(table, unit, route[1]):
            return Ending.CONTACT
        if not (order := self._leg(table, unit, route)):
            full = {hex for hex in table.board.neighbors(here) if not table.has_room(hex, unit)}
            detour = long_route(table, unit, goal, full) if route[1] in full else ()
            if order := self._leg(table, unit, detour):
                route = detour
        self.standing[unit.id] = replace(progress, route=route)
        if order:
            self.orders[unit.id] = order
            table.change(unit.id, hex=route[len(order.path)])
        return None

    def _leg(self, table: Table, unit: Unit, route: tuple[Place, ...]) -> Order | None:
        """The longest move along a route that would stand, has room and stops at contact."""
        paid = self.rules.option(Movement)
        leg, path = None, []
        for start, hex in pairwise(route[: (LONGEST if paid else 2) + 1]):
            path.append(table.board.graph.leg(start, hex))
            option = self.checker.option(unit, Order(Action.MOVE, tuple(path)))
            if not (option and option.maneuver in MOVES):
                break
            contact, room = self._in_contact(unit, hex), table.has_room(hex, unit)
            # No one chose to meet the enemy in column, where a unit fights at its worst.
            if room and not (contact and option.maneuver is Maneuver.ROAD):
                leg = option.order
            if contact or (paid and not room):
                break
        return leg

    def _wish_list(self, unit: Unit) -> Order:
        points, kinds = self.position.formations[unit.formation].logistics, self.rules.equipment
        lacking = filter(unit.lacks, self.rules.dearest_first(unit.authorized))
        buy = tuple((item, unit.lacks(item)) for item in lacking if kinds[item].price <= points)
        return Order(Action.REPLACE, buy=buy)

    def _after_purchases(self, formation: str) -> Position:
        """The position with only the points that the given orders leave."""
        buying = {id: order for id, order in self.given.units.items() if order.buy}
        position = self.position
        if self.given.allotments:
            moved, _ = move(self.rules, position, replace(self.given, units={}), NO_DICE)
            position = replace(position, formations=moved.position.formations)
        events = self._end_of_turn(position, Orders(buying, self.given.buy_assets))
        stores = position.formations[formation]
        bought = (What.REPLACED, What.ASSETS_BOUGHT)
        left = stores.logistics + sum(event.points for event in events if event.what in bought)
        if any(event.what is What.REPLACEMENTS_CUT and not event.cause for event in events):
            left = 0  # L3: once the points fall short, the later purchases are dropped.
        formations = {**self.position.formations, formation: stores._replace(logistics=left)}
        return replace(self.position, formations=formations)

    def _end_of_turn(self, position: Position, pending: Orders) -> list[Event]:
        if pending == Orders():
            return []
        return events_until(logistics.buy_assets, self.rules, Moved(position, (), pending), {})

    def _with_aim(self, aim: Aim) -> list[Unit]:
        live = (
            id for id, each in self.standing.items() if each.order.aim is aim and not each.ending
        )
        return [self.position.units[id] for id in live]

    def _goal(self, unit: Unit) -> Place:
        goal = self.standing[unit.id].order.to
        assert goal
        return goal

    def _in_contact(self, unit: Unit, hex: Place) -> bool:
        return hex in self.position.surroundings[unit.side.enemy]

    def _end(self, unit: Unit, ending: Ending) -> None:
        self.standing[unit.id] = replace(self.standing[unit.id], ending=ending)
