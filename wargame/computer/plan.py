"""The computer's working state: the position as it knows it, and the orders given so far."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping

from wargame.computer.distances import turns_to
from wargame.computer.ground import Ground
from wargame.computer.traffic import Stay, Traffic, stays_along
from wargame.rulebook.forces.orders import Action, Order, Orders
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.hexes import Hex
from wargame.rulebook.narration.trails import marches
from wargame.rulebook.planning.forecast import Forecast
from wargame.rulebook.planning.legal_orders import Option, OrderChecker
from wargame.rulebook.planning.routes import Movement, Route
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.dice import NO_DICE, Dice
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table
from wargame.rulebook.turn import move

MEMORY = 2
"""For how many turns a last sighting is still worth guarding against."""


class Plan:
    """Lives for one call. It expects the enemy, and friends with no orders, to hold."""

    def __init__(
        self,
        scenario: Scenario,
        position: Position,
        side: Side,
        formations: Collection[str],
        friends: Orders,
        seed: str,
    ) -> None:
        self.scenario, self.rules, self.board = scenario, scenario.rules, position.board
        self.position, self.side, self.dice = position, side, Dice(seed)
        self.turns_left = scenario.victory.last_turn - position.turn + 1
        self.table = Table(self.rules, position)
        self._trial = OrderChecker(self.rules, position)
        self.purses = {id: each for id, each in position.formations.items() if id in formations}
        """Each commanded formation, less what the plan has spent."""
        self.orders: dict[str, Order] = {}
        self.buy_assets: dict[str, int] = {}
        self.posts: dict[str, Hex] = {}
        """The hex that each unit is to take or hold."""

        on_map = [unit for unit in position.units.values() if unit.hex]
        self.ground = Ground(self.table, side)
        self.strength = {unit.id: round(self.ground.might(unit)) for unit in on_map}
        self.own = [unit for unit in on_map if unit.side is side]
        self.enemy: Counter[Hex] = Counter()
        for unit in on_map:
            if unit.side is not side and unit.fights:
                self.enemy[self.start(unit)] += self.strength[unit.id]
        self.feared = self.enemy.copy()
        """The enemy in sight, and under fog of war those lately seen, where they then stood."""
        for unit in position.units.values():
            if unit.fights and unit.last_seen and position.turn - unit.last_seen.turn <= MEMORY:
                self.feared[unit.last_seen.hex] += self.rules.worth(unit.equipment)
        self.contact = {near for hex in self.enemy for near in self.board.neighbors(hex)}

        self.given = given = Orders(
            {unit.id: friends.units[unit.id] for unit in self.own if unit.id in friends.units},
            {id: count for id, count in friends.buy_assets.items() if id in formations},
        )
        """What is decided already. The plan leaves it alone, even in its own formations."""
        for id in formations:
            if id in given.buy_assets or any(u.id in given.units for u in position.units_of(id)):
                cost = Forecast(scenario, position, given).of(id)
                self.spend(id, cost.assets_spent, cost.points_spent)
        moved, moves = move(self.rules, position, given, NO_DICE) if given.units else (None, ())
        after = moved.position if moved else position
        self.ends = {unit.id: after.units[unit.id].hex or self.start(unit) for unit in self.own}
        """Where each friendly unit will stand when the battles begin."""
        self.friends_attacks = {
            battle.hex: {id: given.units[id] for id in battle.thrusts}
            for battle in (moved.battles if moved else ())
        }
        self.movement = self.rules.option(Movement)
        self._routes: dict[str, dict[Hex, Route]] = {}
        self.traffic = Traffic(self.table.limits)
        # Events do not say when a friend passes through a hex, so it is given the whole turn.
        ways = {first.unit: way for first, way in marches(moves if self.movement else ())}
        for unit in self.own:
            self.traffic.book(unit, map(Stay, {*ways.get(unit.id, ()), self.ends[unit.id]}))

    def start(self, unit: Unit) -> Hex:
        return self.table.hex_of(unit.id)

    def free(self) -> list[Unit]:
        """The commanded combat units that have no order yet."""
        return [unit for unit in self.own if unit.fights and self.is_free(unit)]

    def is_free(self, unit: Unit) -> bool:
        decided = unit.id in self.orders or unit.id in self.given.units
        return unit.formation in self.purses and not decided

    def holds(self, hex: Hex) -> bool:
        return self.position.control.get(hex) is self.side

    def is_objective(self, hex: Hex) -> bool:
        return hex in self.scenario.victory.objectives

    def is_decisive(self, hex: Hex) -> bool:
        """Whether it is an objective, and either side is one short of winning outright."""
        victory = self.scenario.victory
        short = (n - len(victory.held_by(s, self.position)) for s, n in victory.outright.items())
        return self.is_objective(hex) and any(lack <= 1 for lack in short)

    def turns_to(self, goal: Hex) -> Mapping[Hex, float]:
        """Roads are counted only on the way to friendly ground."""
        return turns_to(self.scenario, goal, by_road=self.holds(goal))

    def range_to_enemy(self, hex: Hex) -> int:
        far = self.board.columns + self.board.rows
        return min((self.board.distance(hex, enemy) for enemy in self.feared), default=far)

    def routes(self, unit: Unit) -> Mapping[Hex, Route]:
        """Under action points, the way to each hex in reach. Otherwise it is empty."""
        if self.movement and unit.id not in self._routes:
            self._routes[unit.id] = self.movement.routes(self.table, unit)
        return self._routes.get(unit.id, {})

    def moves(self, unit: Unit) -> Iterator[tuple[Hex, ...]]:
        """Paths to unoccupied or friendly hexes. They may lack room, or the rulebook's leave."""
        board, here = self.board, self.start(unit)
        if self.movement:
            yield from (route.hexes for route in self.routes(unit).values() if route.hexes)
            return
        for first in board.neighbors(here):
            if first in self.enemy:
                continue
            yield (first,)
            if board.joined_by_road(here, first):
                for second in board.neighbors(first):
                    if board.joined_by_road(first, second):
                        yield (first, second)

    def stays(self, unit: Unit, end: Hex) -> list[Stay]:
        """Where a unit would need room on its way to a hex in its reach."""
        route = self.routes(unit).get(end)
        return stays_along(self.start(unit), route) if route else [Stay(end)]

    def order_along(self, unit: Unit, path: tuple[Hex, ...], action: Action = Action.MOVE) -> Order:
        return Order(action, tuple(map(self.board.bearing, (self.start(unit), *path), path)))

    def allowed(self, unit: Unit, order: Order) -> Option | None:
        return self._trial.option(unit, order)

    def march(self, unit: Unit, paths: Iterable[tuple[Hex, ...]]) -> None:
        """Send a unit along the first of these paths that has room and is allowed, if any."""
        for path in paths:
            stays = self.stays(unit, path[-1])
            if not self.traffic.has_room(unit, stays):
                continue
            if self.allowed(unit, order := self.order_along(unit, path)):
                self.traffic.book(unit, stays)
                self.orders[unit.id], self.ends[unit.id] = order, path[-1]
                return

    def spend(self, formation: str, assets: int = 0, points: int = 0) -> None:
        self.purses[formation] = self.purses[formation].plus(-assets, -points)
