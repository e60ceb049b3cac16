"""One side's orders as they are being put together, and the steps open to each unit."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from wargame.computer.picture import Picture, Piece
from wargame.computer.tactics.traffic import Stay, Traffic, stays_along
from wargame.rulebook.forces.orders import HOLD, Action, Order
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.konrad.engineering.fieldworks import Engineered
from wargame.rulebook.planning.legal_orders import OrderChecker
from wargame.rulebook.planning.routes import Movement, Route, can_go_on_from
from wargame.rulebook.sides import Side

DIG = Order(Action.DIG)


class Step(NamedTuple):
    """An order, with the hexes that it enters and the one that it attacks."""

    order: Order = HOLD
    path: tuple[Place, ...] = ()
    target: Place | None = None

    @property
    def hexes(self) -> tuple[Place, ...]:
        return (*self.path, self.target) if self.target else self.path


STAY = Step()
Change = Mapping[str, Step]
"""By unit."""


class Maneuvers:
    """What units of either side could do, as things stand."""

    def __init__(self, picture: Picture) -> None:
        self._picture, self._board, self._table = picture, picture.board, picture.table
        self.movement = picture.rules.option(Movement)
        self._checker = OrderChecker(picture.rules, picture.position)
        self._routes: dict[str, dict[Place, Route]] = {}
        self._paths: dict[Place, list[tuple[Place, ...]]] = {}

    def routes(self, unit: Unit) -> Mapping[Place, Route]:
        """Under action points, the way to each hex in reach. Otherwise it is empty."""
        if self.movement and unit.id not in self._routes:
            self._routes[unit.id] = self.movement.routes(self._table, unit)
        return self._routes.get(unit.id, {})

    def paths(self, unit: Unit) -> list[tuple[Place, ...]]:
        """To open or friendly hexes, and not out of supply. They may lack room, or not stand."""
        if not self._picture.rules.kinds[unit.kind].moves:
            return []
        paths = self._all_paths(unit)
        supply = self._picture.supply_ahead if unit.side is self._picture.side else None
        if supply and unit.fights and supply.supplies(self._table.hex_of(unit.id)):
            return [path for path in paths if supply.supplies(path[-1])]
        return paths

    def _all_paths(self, unit: Unit) -> list[tuple[Place, ...]]:
        if self.movement:
            return [route.hexes for route in self.routes(unit).values() if route.hexes]
        board, here, control = self._board, self._table.hex_of(unit.id), self._table.control
        if here not in self._paths:
            enemy = self._picture.stacks[unit.side.enemy]
            steps = [hex for hex in board.neighbors(here) if hex not in enemy]
            self._paths[here] = [(hex,) for hex in steps]
            self._paths[here] += [
                (first, second)
                for first in steps
                if board.joined_by_road(here, first) and control.get(first) is unit.side
                for second in board.neighbors(first)
                if board.joined_by_road(first, second) and control.get(second) is unit.side
                if second != here
            ]
        return self._paths[here]

    def approaches(self, piece: Piece) -> dict[Place, tuple[Place, ...]]:
        """Each enemy stack that it could attack, and the shortest path to a hex next to it."""
        enemy, unit = self._picture.stacks[piece.unit.side.enemy], piece.unit
        found: dict[Place, tuple[Place, ...]] = {}
        moves = self._picture.rules.kinds[unit.kind].moves
        if not moves and self._table.state(Engineered).points.get(unit.id):
            return found  # A sally would cost it all that it has saved (EN2).
        if not (self.movement and moves):
            return {hex: () for hex in self._board.neighbors(piece.hex) if hex in enemy}
        points = self.movement.allowance(self._table, unit) - self.movement.needed_to_attack
        for end, route in self.routes(unit).items():
            if route.cost <= points and can_go_on_from(self._table, unit, end):
                for hex in filter(enemy.__contains__, self._board.neighbors(end)):
                    found.setdefault(hex, route.hexes)
        return found

    def march(self, unit: Unit, path: tuple[Place, ...]) -> Step:
        return Step(self._order(unit, path, Action.MOVE), path)

    def attack(self, unit: Unit, path: tuple[Place, ...], target: Place, *, advance: bool) -> Step:
        step = Step(self._order(unit, (*path, target), Action.MOVE), path, target)
        if advance and self.allows(unit, step):
            return step
        return Step(self._order(unit, (*path, target), Action.SUPPORT), path, target)

    def allows(self, unit: Unit, step: Step) -> bool:
        """The rulebook is asked about all but a combat unit's single step with no options on."""
        if step.order is HOLD:
            return True
        rules, kind = self._picture.rules, self._picture.rules.kinds[unit.kind]
        is_plain = unit.fights and kind.moves and kind.assaults and not rules.options
        if is_plain and len(step.order.path) == 1:
            return True
        return self._checker.option(unit, step.order) is not None

    def stays(self, unit: Unit, step: Step) -> list[Stay]:
        """Where a unit would need room."""
        here = self._table.hex_of(unit.id)
        end = step.path[-1] if step.path else here
        route = self.routes(unit).get(end) if step.path else None
        return stays_along(here, route) if route else [Stay(end)]

    def _order(self, unit: Unit, path: tuple[Place, ...], action: Action) -> Order:
        return Order(action, self._board.legs(self._table.hex_of(unit.id), path))


class Draft:
    """It takes only orders that the rules allow, that have room and that can be paid for."""

    def __init__(
        self, picture: Picture, maneuvers: Maneuvers, side: Side, units: list[Unit]
    ) -> None:
        """`units` are all that might get in each other's way."""
        self.picture, self.maneuvers, self.side = picture, maneuvers, side
        self.steps: dict[str, Step] = {}
        self.entering: dict[Place, list[str]] = defaultdict(list)
        """The units whose orders lead into or through each hex."""
        self.assets = {id: each.assets for id, each in picture.position.formations.items()}
        self._units, self._traffic = picture.position.units, Traffic(picture.table.limits)
        for unit in units:
            self._traffic.book(unit, maneuvers.stays(unit, STAY))

    def end_of(self, id: str) -> Place:
        """Where a unit will stand when the battles begin."""
        path = self.steps.get(id, STAY).path
        return path[-1] if path else self.picture.table.hex_of(id)

    def give(self, change: Change) -> bool:
        """All of a change or, if any of it does not fit, none."""
        before = {id: self.steps.get(id, STAY) for id in change}
        self.impose(change)
        if all(self._fits(self._units[id], step) for id, step in change.items()):
            return True
        self.impose(before)
        return False

    def would_take(self, change: Change) -> bool:
        before = {id: self.steps.get(id, STAY) for id in change}
        if fits := self.give(change):
            self.impose(before)
        return fits

    def impose(self, change: Change) -> None:
        """With no checks."""
        for id, step in change.items():
            unit, old = self._units[id], self.steps.pop(id, STAY)
            for hex in old.hexes:
                self.entering[hex].remove(id)
            for hex in step.hexes:
                self.entering[hex].append(id)
            if attacks := bool(step.target) - bool(old.target):
                self.assets[unit.formation] -= attacks * self.picture.rules.attack_cost(unit)
            if step.path != old.path:
                self._traffic.book(unit, self.maneuvers.stays(unit, step))
            if step != STAY:
                self.steps[id] = step

    def block(self, unit: Unit, hexes: set[Place]) -> None:
        """Keep room for a unit in each of these hexes, for the whole turn."""
        self._traffic.book(unit, map(Stay, hexes))

    def _fits(self, unit: Unit, step: Step) -> bool:
        if step.target and self.assets[unit.formation] < 0 < self.picture.rules.attack_cost(unit):
            return False
        has_room = self._traffic.has_room(unit, self.maneuvers.stays(unit, step))
        return has_room and self.maneuvers.allows(unit, step)
