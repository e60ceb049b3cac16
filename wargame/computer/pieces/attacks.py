"""Attacks by land, with the wings and the ships' guns that can join them."""

from collections import Counter

from wargame.computer.pieces.air_force import AirForce
from wargame.computer.pieces.army import Army
from wargame.computer.pieces.navy import Navy
from wargame.computer.pieces.pool import Lot
from wargame.computer.pieces.strengths import HIT, Stance
from wargame.computer.pieces.war import VITAL, War
from wargame.rulebook.forces.orders import Action, Order
from wargame.rulebook.forces.units import Domain
from wargame.rulebook.map.places import Place

ODDS, FOR_A_PRIZE, AT_THE_LAST, BESIDE_A_FRIEND = 1.35, 1.2, 0.8, 0.7
"""How many times the defenders' strength it wants for an attack."""
AMPLE = 2.0
"""An attack takes no more pieces once it has this many times."""
REINFORCED = 0.18
"""The share of the enemy's troops beside a place that it expects to find there too."""
MET = 0.75
"""The share of the rest of the threat to its own line that an attack must be a match for."""
SALLY = 0.4
"""The share of a garrison that stays out of an attack next door. The rest need not advance."""
COUNTERATTACK = 1.5
"""Against so many times their strength, the winners send in one piece and stay where they are."""


def resistance(war: War, place: Place) -> float:
    """What an attack is likely to meet."""
    present = war.defenders(place)
    coming = REINFORCED * (1 + war.is_vital(place)) * sum(war.threats(place).values())
    return present and present + min(coming, 0.6 * present)


def enough_for(war: War, place: Place) -> float:
    """The least strength with which it would attack."""
    odds = FOR_A_PRIZE if war.is_vital(place) else ODDS
    if war.turns_left == 1 and place in war.muster.scenario.victory.objectives:
        odds = AT_THE_LAST
    return war.caution * odds * resistance(war, place) + HIT / 2


class Attacks:
    def __init__(self, war: War, army: Army, air: AirForce, navy: Navy | None) -> None:
        self.war, self.army, self.air, self.navy = war, army, air, navy
        self.joined: set[Place] = set()

    def attack_overland(self) -> None:
        """The richest prizes first. Empty ground takes one piece."""
        war, troops = self.war, self.war.enemy[Domain.LAND]

        def prize(place: Place) -> float:
            return war.worth[place] + war.defenders(place) / 8

        targets = [place for place in self.army.within_reach if not war.holds(place)]
        targets.sort(key=prize, reverse=True)
        for place in targets:
            if place in troops:
                self.assault(place)
            elif war.is_vital(place):
                self._occupy(place)
        for place in targets:
            if place not in troops and not war.guard[place]:
                self._occupy(place)

    def strength_against(self, place: Place) -> float:
        """Of all that could still join an attack, but for troops from the sea."""
        picks = self._picks(place, float("inf"))
        return self._strength(picks, place) + self._fire_support(place) + self.war.attacked[place]

    def assault(self, place: Place, landing: float = 0) -> None:
        """If it is strong enough, with the troops that are `landing`."""
        war, least = self.war, enough_for(self.war, place)
        ordered = war.attacked[place] + landing
        if war.attacked[place] and place not in self.joined:
            least *= BESIDE_A_FRIEND / ODDS
        ample = max(AMPLE * resistance(war, place) + HIT, least)
        support = self._fire_support(place)
        picks = self._picks(place, ample - ordered - min(support, ample / 3))
        ground = self._strength(picks, place) + ordered
        is_rash = ground + support < least or self._is_met(place, picks, ground + support)
        if not ground or (is_rash and not landing):
            return
        self.joined.add(place)
        self._advance(place, picks, ground + support)
        war.attacked[place] = ground
        if self.navy:
            war.attacked[place] += self.navy.bombard(place)
        war.attacked[place] += self.air.strike(place, 1.3 * ample - war.attacked[place])

    def _is_met(self, place: Place, picks: Counter[Lot], strength: float) -> bool:
        """Whether it would be outmatched, were the enemy to attack where it starts from (B2)."""
        war, starts = self.war, Counter[Place]()
        for lot, count in picks.items():
            starts[self._jump_off(lot, place)] += lot.price * count
        for start, _ in starts.most_common(1) if war.turns_left > 1 else ():
            leaving = (self.army.in_defense(e) * n for e, n in picks.items() if e.place == start)
            others = sum(each for at, each in war.threats(start).items() if at != place)
            return strength + war.guard[start] - sum(leaving) < war.defenders(place) + MET * others
        return False

    def _fire_support(self, place: Place) -> float:
        return self.air.strength_over(place) + (self.navy.guns_off(place) if self.navy else 0)

    def _strength(self, picks: Counter[Lot], place: Place) -> float:
        of = self.war.strengths.of
        return sum(of(lot.share, Stance.ATTACK, place) * count for lot, count in picks.items())

    def _picks(self, place: Place, wanted: float) -> Counter[Lot]:
        """A piece of each lot in turn, so that the force is mixed."""
        war, army, picks = self.war, self.army, Counter[Lot]()
        lots = [lot for lot in army.within_reach.get(place, ()) if lot.left]
        strengths = {lot: war.strengths.of(lot.share, Stance.ATTACK, place) for lot in lots}
        lots = sorted(filter(strengths.get, lots), key=lambda lot: len(army.paths[lot][place]))
        beside = war.board.neighbors(place)
        spare = {
            at: war.guard[at] - army.need(at, but=place) * (SALLY if at in beside else 1)
            for at in {lot.place for lot in lots}
        }
        while lots and (wanted > 0 or not picks):
            for lot in list(lots):
                start, cost = self._jump_off(lot, place), army.in_defense(lot)
                has_room = start == lot.place or war.pool.room.for_more(start, lot.share)
                if picks[lot] == lot.left or spare[lot.place] < cost / 2 or not has_room:
                    lots.remove(lot)
                elif wanted > 0 or not picks:
                    picks[lot] += 1
                    wanted, spare[lot.place] = wanted - strengths[lot], spare[lot.place] - cost
                    war.pool.room.add(start, lot.share, start != lot.place)
        for lot, count in picks.items():
            if (start := self._jump_off(lot, place)) != lot.place:
                war.pool.room.add(start, lot.share, -count)
        return picks

    def _jump_off(self, lot: Lot, place: Place) -> Place:
        return (lot.place, *self.army.paths[lot][place])[-2]

    def _advance(self, place: Place, picks: Counter[Lot], strength: float) -> None:
        war = self.war
        survivors = max(strength**2 - resistance(war, place) ** 2, 0) ** 0.5
        stays_out = war.threat(place) > COUNTERATTACK * survivors and not war.is_vital(place)
        for n, lot in enumerate(sorted(picks, key=lambda lot: -lot.price)):
            legs = war.board.legs(lot.place, self.army.paths[lot][place])
            start, count = self._jump_off(lot, place), picks[lot]
            going = min(count, war.pool.room.for_more(place, lot.share))
            spare = self.army.spare(lot.place, but=place) / (self.army.in_defense(lot) or 1)
            if start == lot.place and war.is_vital(start):
                going = min(going, max(round(spare), 0))
            going = 0 if stays_out else going
            if n == len(picks) - 1 and not (going or war.guard[place]):
                going = 1
            if going:
                war.send(lot, going, Order(Action.MOVE, legs), place)
                war.pool.room.add(start, lot.share, going)
            if count > going:
                war.send(lot, count - going, Order(Action.SUPPORT, legs), start)

    def _occupy(self, place: Place) -> None:
        """With its cheapest piece, unless that would be thrown away."""
        war, army = self.war, self.army
        lots = [lot for lot in army.within_reach[place] if lot.left and army.in_defense(lot)]
        lots = [
            lot
            for lot in lots
            if army.spare(lot.place) >= army.in_defense(lot) * war.is_vital(lot.place)
            or war.worth[place] > max(war.worth[lot.place], VITAL)
        ]
        lot = min(lots, key=lambda lot: (lot.price, len(army.paths[lot][place])), default=None)
        if lot and (
            war.threat(place) < 2 * army.in_defense(lot) or 3 * war.worth[place] > lot.price
        ):
            army.march(lot, 1, place)
