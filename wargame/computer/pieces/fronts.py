"""Where troops are wanted, and the marches of those that have nothing nearer to do."""

from collections import defaultdict, deque
from collections.abc import Mapping
from functools import cached_property

from wargame.computer.pieces.army import Army
from wargame.computer.pieces.attacks import resistance
from wargame.computer.pieces.pool import Lot
from wargame.computer.pieces.war import War
from wargame.rulebook.forces.units import Domain, Unit
from wargame.rulebook.map.places import Place

FADE = 0.75
"""What is left of a goal's pull a turn further off."""
HINTERLAND, DEPTH = 0.6, 6
"""A place leads on to those behind it: the share of their pull that it has, and for how far."""
MOST_GOALS = 8
"""How many goals a place chooses among, which keeps the work in step with the map's size."""
MASS = 1.8
"""A goal wants so many times the strength that is against it."""
QUIET = 0.15
"""What is left of the pull of a garrison that is short, if nothing threatens it yet."""
OUTMATCHED = 1.4
"""No one stands in the open against so many times their strength."""
PIECE, AN_ARMY = 4.0, 40.0
"""About the strength of each. Of goals that are as rich, one that needs armies pulls less."""

Steps = Mapping[Place, Mapping[Place, int]]
"""From each place, the steps to the nearest goals."""


class Fronts:
    def __init__(self, war: War, army: Army) -> None:
        self.war, self.army = war, army
        self.sent: dict[Place, float] = defaultdict(float)
        """The strength that is bound for each goal."""
        self.quays: dict[Place, tuple[float, float]] = {}
        """Where transports will call: the pull of what lies overseas, and the strength wanted."""
        self.ports: dict[Place, float] = {}
        """For the rest of the coast, that pull. Troops that can walk to no goal wait there."""
        self._steps: dict[object, Steps] = {}
        self._needs: dict[Place, float] = {}

    @cached_property
    def _promise(self) -> Mapping[Place, float]:
        """Of the land that the side lacks, with what lies behind it, for what it would take."""
        war, board = self.war, self.war.board
        lacked = (p for p in war.worth if not war.holds(p) and p not in board.closed)
        ease = {place: _ease(self.need(place)) for place in lacked}
        promise = dict.fromkeys(ease, 0.0)
        for _ in range(min(DEPTH, war.turns_left)):
            behind = {
                p: max((promise.get(n, 0) for n in board.neighbors(p)), default=0) for p in ease
            }
            promise = {p: ease[p] * (war.worth[p] + HINTERLAND * behind[p]) for p in ease}
        return promise

    def need(self, goal: Place) -> float:
        if goal not in self._needs:
            war = self.war
            if war.holds(goal):
                self._needs[goal] = max(self.army.need(goal) - war.guard[goal], 0)
            else:
                against = resistance(war, goal) + sum(war.threats(goal).values()) / 3
                near = (goal, *war.board.neighbors(goal))
                built = sum(war.capacity.get(p, 0) for p in near if not war.holds(p))
                self._needs[goal] = MASS * against + PIECE * (1 + built)
        return self._needs[goal]

    def pull(self, goal: Place) -> float:
        """It fades quickly once the goal has what it needs."""
        if goal in self.quays:
            value, need = self.quays[goal]
        else:
            need = self.need(goal)
            if value := self._promise.get(goal, 0):
                need += value
            else:
                value = self.war.worth[goal] * need / (self.war.guard[goal] + need + PIECE)
                value *= 1 if self.war.threat(goal) else QUIET
        has = self.sent[goal] + (0 if goal in self.quays else self.war.attacked.get(goal, 0))
        return value / (1 + (has / max(need, 1)) ** 3)

    def steps(self, unit: Unit) -> Steps:
        """Over the side's own ground, to where it ends or is threatened."""
        war = self.war
        if (flag := war.flag(unit)) not in self._steps:
            ground = self._ground(unit)
            beyond = war.board.around(ground)
            goals = [p for p in self._promise if p in beyond and not war.shuns(unit, p)]
            goals += [p for p in war.worth if p in ground and self._is_short(p)]
            self._steps[flag] = self._spread(goals, ground)
        return self._steps[flag]

    def _ground(self, unit: Unit) -> set[Place]:
        return {p for p in self.war.worth if self.war.holds(p) and not self.war.shuns(unit, p)}

    def _is_short(self, place: Place) -> bool:
        war = self.war
        return war.worth[place] >= 3 and self.army.need(place) > max(war.guard[place], PIECE / 2)

    def _spread(self, goals: list[Place], ground: set[Place]) -> Steps:
        steps: dict[Place, dict[Place, int]] = defaultdict(dict)
        queue = deque((goal, goal, 0) for goal in goals)
        for goal in goals:
            steps[goal][goal] = 0
        while queue:
            place, goal, far = queue.popleft()
            for near in self.war.board.neighbors(place):
                if near in ground and goal not in steps[near] and len(steps[near]) < MOST_GOALS:
                    steps[near][goal] = far + 1
                    queue.append((near, goal, far + 1))
        return steps

    def draw(self, unit: Unit, place: Place) -> float:
        """How much a unit is wanted if it stands in a place, or takes it."""
        if not self.war.holds(place):
            return self.pull(place)
        goals = self.steps(unit).get(place, {})
        return max((self.pull(goal) * FADE**far for goal, far in goals.items()), default=0)

    def count_those_near(self) -> None:
        """Until the marches are ordered, troops count for the goals that they are next to."""
        war = self.war
        for lot in war.pool.lots(Domain.LAND):
            near = [g for g, far in self.steps(lot.share).get(lot.place, {}).items() if far <= 2]
            if near:
                self.sent[max(near, key=self.pull)] += self.army.in_defense(lot) * lot.left

    def march(self) -> None:
        """Those nearest the enemy first, so that the rest go where they are still wanted."""
        war = self.war
        self.sent.clear()
        to_quays: dict[object, Steps] = {}

        def nearness(place: Place) -> int:
            share = war.pool.at(Domain.LAND, place)[0].share
            return min(self.steps(share).get(place, {}).values(), default=99)

        for place in sorted(war.pool.places(Domain.LAND), key=nearness):
            for lot in sorted(war.pool.at(Domain.LAND, place), key=lambda lot: -lot.price):
                if (flag := war.flag(lot.share)) not in to_quays:
                    ground = self._ground(lot.share)
                    to_quays[flag] = self._spread([p for p in self.quays if p in ground], ground)
                while lot.left:
                    self._march(lot, min(lot.left, 3), (self.steps(lot.share), to_quays[flag]))

    def _port_for(self, lot: Lot) -> tuple[Place, Steps]:
        war, ring = self.war, [lot.place]
        way: dict[Place, tuple[Place, ...]] = {lot.place: (lot.place,)}
        for place in ring:
            for near in war.board.neighbors(place) if len(way[place]) <= DEPTH else ():
                if near not in way and war.holds(near) and not war.shuns(lot.share, near):
                    way[near] = (*way[place], near)
                    ring.append(near)
        port = max(way, key=lambda place: self.ports.get(place, 0) * FADE ** len(way[place]))
        return port, {place: {port: far} for far, place in enumerate(reversed(way[port]))}

    def _march(self, lot: Lot, count: int, charts: tuple[Steps, Steps]) -> None:
        war, army = self.war, self.army
        options = [
            (self.pull(goal) * FADE**far, goal, n)
            for n, steps in enumerate(charts)
            for goal, far in steps.get(lot.place, {}).items()
            if (goal in self.quays) == bool(n)
        ]
        _, goal, n = max(options, default=(0, lot.place, 0))
        steps, strength = charts[n], army.in_defense(lot) * count
        if not options:
            goal, steps = self._port_for(lot)
        self.sent[goal] += strength

        def drawback(end: Place) -> float:
            far = steps.get(end, {}).get(goal, 50 * (end != goal))
            if not (threat := war.threat(end)):
                return far
            guard = war.guard[end]
            if end != lot.place:
                company = (each for each in army.within_reach[end] if each.left)
                guard += max(sum(army.in_defense(e, end) * e.left for e in company) * 0.7, strength)
            excess = threat / (OUTMATCHED * guard + 1)
            return far + (excess > 1 and not war.is_vital(end)) * min(1.1 + excess / 2, 3)

        ends = [
            end
            for end in army.paths[lot]
            if end not in war.enemy[Domain.LAND] and war.pool.room.for_more(end, lot.share)
        ]
        end = min((lot.place, *ends), key=drawback)
        if end == lot.place:
            war.keep(lot, count)
        else:
            army.march(lot, count, end)


def _ease(need: float) -> float:
    return float((1 + need / AN_ARMY) ** -0.5)
