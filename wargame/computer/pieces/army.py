"""The land pieces: where each can go this turn, and how many a place can spare."""

from collections import defaultdict
from collections.abc import Mapping

from wargame.computer.pieces.pool import Lot
from wargame.computer.pieces.strengths import Stance
from wargame.computer.pieces.war import War
from wargame.rulebook.forces.orders import Action, Order
from wargame.rulebook.forces.units import Domain
from wargame.rulebook.map.places import Place
from wargame.rulebook.planning.routes import Movement, can_go_on_from, step_cost, stopper_for

Paths = Mapping[Place, tuple[Place, ...]]

GARRISON, SCREEN = 0.6, 0.2
"""The share of the threat that a vital place keeps against it, and that any other does."""
DEAREST, BASTION = 45.0, 1.2
"""From there the share rises with a place's worth, to so much for one that is worth so much."""
WATCH = 0.15
"""The strength that a vital place on a coast always keeps, for each PU that it is worth."""
HOPELESS = 0.55
"""No one is sent to a garrison that would still have less than this share of its need."""


class Army:
    def __init__(self, war: War) -> None:
        movement = war.rules.option(Movement)
        assert movement
        self.war, self._movement = war, movement
        for stack in war.mine(Domain.LAND):
            if war.rules.kinds[stack.kind].moves:
                war.pool.add(stack, war.table.hex_of(stack.id), lambda _: None)
        self.paths: dict[Lot, Paths] = {}
        """To each place that a lot could enter or attack."""
        self.within_reach: dict[Place, list[Lot]] = defaultdict(list)
        known: dict[object, Paths] = {}
        for lot in war.pool.lots(Domain.LAND):
            if (key := self._gait(lot)) not in known:
                known[key] = self._paths(lot)
            self.paths[lot] = known[key]
            for place in known[key]:
                self.within_reach[place].append(lot)

    def _gait(self, lot: Lot) -> object:
        """The same for lots that can go to the same places."""
        share, going = lot.share, self.war.by_piece.going
        movers = tuple(self.war.by_piece.pacemakers(share))
        return lot.place, self.war.flag(share), movers, *(each.hinders(share) for each in going)

    def _paths(self, lot: Lot) -> Paths:
        war, table, share, movement = self.war, self.war.table, lot.share, self._movement
        points, stop = movement.allowance(table, share), stopper_for(table, share)
        routes = movement.routes_from(table, share, lot.place, points)
        paths = {end: route.hexes for end, route in routes.items() if route.hexes}
        for end, route in routes.items():
            for target in filter(war.enemy[Domain.LAND].__contains__, war.board.neighbors(end)):
                if target in paths or route.cost >= points or (stop and stop(end, target)):
                    continue
                cost = route.cost + movement.attack + step_cost(table, share, end, target)
                if cost <= points and can_go_on_from(table, share, end):
                    paths[target] = (*route.hexes, target)
        return {end: p for end, p in paths.items() if not any(war.shuns(share, at) for at in p)}

    def need(self, place: Place, but: Place | None = None) -> float:
        """The strength that should stay in a place, if the enemy in another is attacked."""
        war, threat = self.war, self.war.threat(place, but)
        if not war.is_vital(place):
            return SCREEN * threat
        worth, beside = war.worth[place], war.board.graph.adjacent(place)
        share = GARRISON + (BASTION - GARRISON) * min(worth / DEAREST, 1)
        return max(share * threat, WATCH * worth * (not war.board.water.isdisjoint(beside)))

    def spare(self, place: Place, but: Place | None = None) -> float:
        return self.war.guard[place] - self.need(place, but)

    def in_defense(self, lot: Lot, place: Place | None = None) -> float:
        return self.war.strengths.of(lot.share, Stance.DEFENSE, place or lot.place)

    def march(self, lot: Lot, count: int, end: Place) -> int:
        """As many as there is room for."""
        war = self.war
        if count := min(count, war.pool.room.for_more(end, lot.share)):
            legs = war.board.legs(lot.place, self.paths[lot][end])
            war.send(lot, count, Order(Action.MOVE, legs), end)
        return count

    def reinforce(self) -> None:
        """The vital places, the dearest first, from those that can spare the most."""
        war = self.war
        short = [p for p in self.within_reach if war.holds(p) and war.is_vital(p)]
        for place in sorted(short, key=lambda place: -war.worth[place]):
            if (lacking := -self.spare(place)) <= 0:
                continue
            spare = {lot.place: self._for_another(lot.place) for lot in self.within_reach[place]}
            coming: dict[Lot, int] = {}
            for lot in sorted(self.within_reach[place], key=lambda each: each.price):
                cost, count = self.in_defense(lot), 0
                while count < lot.left and lacking > 0 and spare[lot.place] >= cost > 0:
                    count, lacking = count + 1, lacking - self.in_defense(lot, place)
                    spare[lot.place] -= cost
                coming[lot] = count
            if lacking < (1 - HOPELESS) * self.need(place):
                for lot, count in coming.items():
                    self.march(lot, count, place)

    def _for_another(self, place: Place) -> float:
        return self.spare(place) if self.war.is_vital(place) else self.war.guard[place]

    def keep_garrisons(self) -> None:
        """The cheapest pieces stay in the vital places, and one in any other that is threatened."""
        war = self.war
        for place in war.pool.places(Domain.LAND):
            lots = sorted(war.pool.at(Domain.LAND, place), key=lambda each: each.price)
            staying = war.guard[place] - sum(self.in_defense(lot) * lot.left for lot in lots)
            need = self.need(place)
            if not war.is_vital(place):
                need = min(need, 1.0) * (war.worth[place] >= 2 and war.threat(place) > 2)
            for lot in lots:
                while lot.left and staying < need - 0.01 and self.in_defense(lot):
                    staying += self.in_defense(lot)
                    war.keep(lot, 1)
