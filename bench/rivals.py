"""Scripted players of different styles, to set against the computer. They use none of its code."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

from wargame.rulebook.forces.orders import Action, Order, Orders
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.planning.legal_orders import Maneuver, OrderChecker
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.position import Position
from wargame.rulebook.visibility.secrets import Known


@dataclass(frozen=True)
class Rival:
    """It picks the easiest objectives that suffice, and `spare` more, and stacks on them."""

    spare: int = 0
    storms_at: float | None = 1.0
    """The ratio of powers at which it attacks an objective. With None, it never attacks."""
    brawls_at: float | None = None
    """The same for any enemy next to it."""
    crowding: float = 3.0
    """How many turns a unit will march to avoid an objective that has its share."""
    garrison: float = 0.5
    """How much an objective that it holds draws, against one that it wants."""
    buys: bool = False

    def __call__(
        self,
        scenario: Scenario,
        known: Known,
        formations: Collection[str],
        friends: Orders,
        seed: str,
    ) -> Orders:
        side = known.position.formations[next(iter(formations))].side
        if known.position.is_surprised(side):
            return Orders()
        turn = _Turn(self, scenario, known.position, side)
        turn.attack()
        turn.march()
        return Orders(turn.orders, dict.fromkeys(formations, 1) if self.buys else {})


RIVALS = {
    "stormer": Rival(),
    "turtle": Rival(storms_at=None),
    "spearhead": Rival(spare=1, crowding=6.0, garrison=0.25, buys=True),
    "raider": Rival(spare=99, storms_at=1.5, crowding=6.0),
    "brawler": Rival(spare=1, brawls_at=1.3, buys=True),
}


class _Turn:
    def __init__(self, style: Rival, scenario: Scenario, position: Position, side: Side) -> None:
        self.style, self.scenario, self.position, self.side = style, scenario, position, side
        self.turns_left = scenario.victory.last_turn - position.turn + 1
        fighting = [unit for unit in position.units.values() if unit.hex and unit.fights]
        self.own = {unit.id: unit.hex for unit in fighting if unit.hex and unit.side is side}
        self.power = {unit.id: scenario.rules.worth(unit.equipment) for unit in fighting}
        self.enemy = Counter[Place]()
        for unit in fighting:
            if unit.hex and unit.side is not side:
                self.enemy[unit.hex] += self.power[unit.id]
        self.orders: dict[str, Order] = {}
        self.posts = self._posts(self._goals())

    def attack(self) -> None:
        board, style = self.position.board, self.style
        assets = {id: each.assets for id, each in self.position.formations.items()}
        for target in sorted(self.enemy, key=lambda hex: hex not in board.objectives):
            wanted, needed = target in self.posts.values(), style.brawls_at
            if wanted and style.storms_at:
                needed = style.storms_at if self.turns_left > 1 else 0.01
            left, attackers = dict(assets), []
            for id, hex in self.own.items():
                unit = self.position.units[id]
                near, cost = target in board.neighbors(hex), self.scenario.rules.attack_cost(unit)
                if near and id not in self.orders and left[unit.formation] >= cost:
                    left[unit.formation] -= cost
                    attackers.append(id)
            if needed and sum(map(self.power.__getitem__, attackers)) >= needed * self._wall(
                target
            ):
                assets = left
                for id in attackers:
                    action = Action.SUPPORT if self.posts[id] == self.own[id] else Action.MOVE
                    self.orders[id] = Order(action, (board.graph.leg(self.own[id], target),))

    def march(self) -> None:
        rules, checker = self.scenario.rules, OrderChecker(self.scenario.rules, self.position)
        units, load = self.position.units, Counter[Place]()
        for id, hex in self.own.items():
            load[hex] += rules.kinds[units[id].kind].stacking
        for id in sorted(self.own, key=lambda id: self._far(self.own[id], self.posts[id])):
            if id in self.orders:
                continue
            here, post, size = self.own[id], self.posts[id], rules.kinds[units[id].kind].stacking
            waits = post in self.enemy and post in self.position.board.neighbors(here)
            ways = [
                (self._far(each.path[-1], post), len(each.path), each.path[-1], each.order)
                for each in (() if here == post or waits else checker.options(units[id]))
                if each.maneuver in (Maneuver.MOVE, Maneuver.ROAD)
                and load[each.path[-1]] + size <= rules.stacking_limit
            ]
            way = min(ways, key=lambda way: way[:3], default=None)
            if way and way[0] <= self._far(here, post):
                load.update({here: -size, way[2]: size})
                self.orders[id] = way[3]
            else:
                self.orders[id] = self._rest(units[id], here)

    def _rest(self, unit: Unit, here: Place) -> Order:
        if self.style.buys and self.position.works.get(here) == self.scenario.rules.most_works:
            return Order(Action.REPLACE, buy=tuple((i, unit.lacks(i)) for i in unit.authorized))
        return Order(Action.DIG)

    def _goals(self) -> list[Place]:
        victory, count = self.scenario.victory, len(self.scenario.victory.objectives)
        needs = victory.red_needs if self.side is Side.RED else count - victory.red_needs + 1
        opening = self.scenario.opening
        fielded = [(unit, unit.hex) for unit in opening.units.values() if unit.hex and unit.fights]

        def ease(goal: Place) -> float:
            near = dict.fromkeys(Side, 1.0)
            for unit, hex in fielded:
                worth = self.scenario.rules.worth(unit.equipment)
                near[unit.side] += worth / (2 + opening.board.distance(hex, goal)) ** 2
            taken = self.position.control.get(goal) is not opening.control.get(goal)
            gain = 1 if not taken else 9 if self.position.control.get(goal) is self.side else 0.5
            return gain * near[self.side] / near[self.side.enemy]

        return sorted(victory.objectives, key=ease, reverse=True)[: needs + self.style.spare]

    def _posts(self, goals: list[Place]) -> dict[str, Place]:
        """Each goal's share of the strength goes by the enemy's strength near it."""
        need, typical = {}, max(self.power.values())
        for goal in goals:
            near = sum(n / (1 + self._far(hex, goal)) ** 2 for hex, n in self.enemy.items())
            if self.position.control.get(goal) is self.side:
                need[goal] = self.style.garrison * (near + typical / 4)
            else:
                need[goal] = near + self._wall(goal) + typical
        scale = sum(map(self.power.__getitem__, self.own)) / sum(need.values())
        given, posts = Counter[Place](), {}
        for id in sorted(self.own, key=lambda id: min(self._far(self.own[id], g) for g in goals)):
            costs = {
                goal: (turns := self._far(self.own[id], goal))
                + 99 * (turns > self.turns_left)
                + self.style.crowding * min(given[goal] / need[goal] / scale, 3)
                for goal in goals
            }
            posts[id] = min(costs, key=costs.__getitem__)
            given[posts[id]] += self.power[id]
        return posts

    def _wall(self, hex: Place) -> float:
        return self.enemy[hex] * (2.45 if self.position.works.get(hex, 0) >= 2 else 1.25)

    def _far(self, hex: Place, goal: Place) -> float:
        return _turns_to(self.scenario, goal, self.position.control.get(goal) is self.side).get(
            hex, 999
        )


@cache
def _turns_to(scenario: Scenario, goal: Place, by_road: bool) -> dict[Place, float]:
    board, turns, frontier = scenario.opening.board, {goal: 0.0}, [goal]
    for hex in frontier:
        for near in board.neighbors(hex):
            further = turns[hex] + (0.5 if by_road and board.joined_by_road(hex, near) else 1)
            if further < turns.get(near, 999):
                turns[near] = further
                frontier.append(near)
    return turns
