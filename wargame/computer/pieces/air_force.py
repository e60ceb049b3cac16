"""Wings join the side's attacks, and the rest bomb or move up to bases near the fighting."""

from collections import defaultdict

from wargame.computer.bombing import raids_for
from wargame.computer.pieces.pool import Lot, Room
from wargame.computer.pieces.strengths import Stance
from wargame.computer.pieces.war import War
from wargame.rulebook.forces.units import Domain, Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.theater.air.missions import Bomb, Rebase, Strike
from wargame.rulebook.options.theater.air.numbers import is_clear
from wargame.rulebook.options.theater.air.option import Air
from wargame.rulebook.options.theater.sea.transport.decks import Decks

OUTFOUGHT = 0.8
"""Wings stay at home that have less than this share of the interceptors' strength."""
FADE = 0.8
"""What is left of the pull of the fighting a step further off."""
WORTH_A_MOVE = 1.3
"""How many times better a new base must be."""


class AirForce:
    def __init__(self, war: War) -> None:
        self.war, self.air = war, war.rules.option(Air)
        self.within_reach: dict[Place, list[Lot]] = defaultdict(list)
        self.interceptors: dict[Place, float] = defaultdict(float)
        self._raids = Room(war.muster)
        if not (air := self.air):
            return
        within = war.board.graph.within
        for wing in war.mine(Domain.AIR):
            war.pool.add(wing, war.table.hex_of(wing.id), lambda _: None)
        for lot in war.pool.lots(Domain.AIR):
            for place in within(lot.place, air.radius_of(lot.share)):
                if air.strikes_at_sea or place not in war.board.water:
                    self.within_reach[place].append(lot)
        for base, wings in war.enemy[Domain.AIR].items():
            for wing in wings:
                guns = war.strengths.in_dogfight(wing, Stance.DEFENSE) * war.dice.intercept_strikes
                for place in within(base, war.dice.scramble_of(wing)):
                    self.interceptors[place] += guns * (1 if place == base else 0.5)
                for place in within(base, air.radius_of(wing)):
                    if air.strikes_at_sea or place not in war.board.water:
                        war.overhead[place] += war.strengths.of(wing, Stance.ATTACK, place)

    def _raid(self, place: Place, wanted: float) -> dict[Lot, int]:
        """The hardest hitters first, and then escorts. None if the interceptors are too many."""
        war, raid, guns = self.war, dict[Lot, int](), 0.0
        able = (lot for lot in self.within_reach.get(place, ()) if lot.left)
        hits = {lot: war.strengths.of(lot.share, Stance.ATTACK, place) for lot in able}
        opposed = self.interceptors.get(place, 0)
        for lot in sorted(filter(hits.get, hits), key=lambda lot: -hits[lot]):
            if war.bars(lot.share, place) or (lot.place == place and place not in war.board.water):
                continue
            count, most = 0, min(lot.left, self._raids.for_more(place, lot.share))
            while count < most and (wanted > 0 or 0 < guns < 1.5 * opposed):
                count, wanted = count + 1, wanted - hits[lot]
                guns += war.strengths.in_dogfight(lot.share, Stance.ATTACK)
            if count:
                raid[lot] = count
                self._raids.add(place, lot.share, count)
        for lot, count in raid.items():
            self._raids.add(place, lot.share, -count)
        return raid if guns >= OUTFOUGHT * opposed else {}

    def _strength(self, raid: dict[Lot, int], place: Place) -> float:
        """What is likely to be left of it after the dogfight."""
        of, lots = self.war.strengths, raid.items()
        guns = sum(of.in_dogfight(lot.share, Stance.ATTACK) * n for lot, n in lots)
        left = max(1 - 0.6 * self.interceptors.get(place, 0) / guns, 0) if guns else 1
        return left * sum(of.of(lot.share, Stance.ATTACK, place) * n for lot, n in lots)

    def strength_over(self, place: Place) -> float:
        return self._strength(self._raid(place, float("inf")), place)

    def strike(self, place: Place, wanted: float) -> float:
        raid = self._raid(place, wanted)
        for lot, count in raid.items():
            self._raids.add(place, lot.share, count)
            self.war.assign(lot, count, Strike(place), lot.place)
        return self._strength(raid, place)

    def use_the_rest(self) -> None:
        if not (air := self.air):
            return
        war = self.war
        for place in [place for place, strength in war.attacked.items() if strength]:
            if war.defenders(place):
                self.strike(place, 3 * war.defenders(place) - war.attacked[place])
        lots = list(war.pool.lots(Domain.AIR))
        for n, place in raids_for(war.table, war.side, [_whole(lot) for lot in lots]):
            lot = lots[n]
            count = min(lot.left, self._raids.for_more(place, lot.share))
            if count and not war.bars(lot.share, place):
                self._raids.add(place, lot.share, count)
                war.assign(lot, count, Bomb(place), lot.place)
        pull, decks = self._pull(), Decks(war.table)
        for lot in list(war.pool.lots(Domain.AIR)):
            is_aboard = lot.place in war.board.water
            if not (is_aboard and decks.at(war.side, lot.place)):
                self._rebase(air, lot, pull)

    def _pull(self) -> dict[Place, float]:
        """By the nearest of the enemy's troops that the side's own face."""
        war, pull = self.war, dict[Place, float]()
        for place in war.enemy[Domain.LAND]:
            facing = sum(war.guard.get(p, 0) for p in war.board.graph.adjacent(place))
            if facing:
                pull[place] = min(facing, war.defenders(place)) + war.worth[place]
        ring = list(pull)
        while ring:
            further = {}
            for place in ring:
                for near in filter(war.board.has, war.board.graph.adjacent(place)):
                    if (faded := pull[place] * FADE) > pull.get(near, 0) * 1.1:
                        pull[near] = further[near] = faded
            ring = list(further)
        return pull

    def _rebase(self, air: Air, lot: Lot, pull: dict[Place, float]) -> None:
        war = self.war

        def merit(base: Place) -> float:
            if not war.holds(base):
                return 0.0
            is_safe = war.threat(base) <= war.guard.get(base, 0)
            return (pull.get(base, 0) + 0.01) * (1 if is_safe else 0.2)

        near = war.board.graph.within(lot.place, air.move_of(lot.share))
        stay = WORTH_A_MOVE * merit(lot.place)
        for base in sorted(filter(war.holds, near), key=merit, reverse=True):
            if not lot.left or merit(base) <= stay:
                return
            count = min(lot.left, war.pool.room.for_more(base, lot.share))
            if count and not war.bars(lot.share, base) and is_clear(war.table, lot.place, base):
                war.assign(lot, count, Rebase(base), base)


def _whole(lot: Lot) -> Unit:
    pieces = {item: count * lot.left for item, count in lot.share.equipment.items()}
    return lot.share._replace(equipment=pieces)
