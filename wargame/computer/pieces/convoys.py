"""Transports load the troops that are wanted more overseas, and land them where they matter."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from math import ceil

from wargame.computer.pieces.attacks import Attacks, enough_for, resistance
from wargame.computer.pieces.fronts import PIECE, Fronts
from wargame.computer.pieces.navy import Navy
from wargame.computer.pieces.pool import Lot
from wargame.computer.pieces.strengths import Stance
from wargame.rulebook.forces.orders import HOLD
from wargame.rulebook.forces.units import Domain, Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.theater.sea.tasks import Land, Sail
from wargame.rulebook.options.theater.sea.transport.cargo import can_carry
from wargame.rulebook.options.theater.sea.waters import Course

FADE = 0.72
"""What is left of a beach's pull a turn further off."""
WORTH_A_VOYAGE = 1.3
"""How many times more troops must be wanted overseas than where they can walk."""
MOST_BEACHES = 10
"""How many a convoy looks at closely."""
FOOTHOLD = 0.6
"""The share of the counterattack's strength that a landing should have."""


@dataclass(eq=False)
class Boat:
    """One share of a lot of transports, what it has aboard, and what it would load."""

    lot: Lot
    cargo: list[Unit]
    load: Counter[Lot] = field(default_factory=Counter)

    @property
    def troops(self) -> list[Unit]:
        return [*self.cargo, *(lot.share for lot in self.load.elements())]


class Convoys:
    def __init__(self, navy: Navy, fronts: Fronts, attacks: Attacks) -> None:
        self.war, self.navy, self.fronts, self.attacks = navy.war, navy, fronts, attacks
        self.waters, self._called_for = navy.waters, Counter[Place]()
        self.convoys: list[list[Boat]] = []
        for zone in self.war.pool.places(Domain.SEA):
            by_flag: dict[object, list[Boat]] = defaultdict(list)
            ferries = filter(navy.is_ferry, self.war.pool.at(Domain.SEA, zone))
            for lot in sorted(ferries, key=lambda lot: not lot.laden):
                cargo = navy.cargoes[lot.share.id] if lot.laden else []
                by_flag[self.war.flag(lot.share)] += (Boat(lot, cargo) for _ in range(lot.left))
            self.convoys += by_flag.values()

    def sail(self) -> None:
        """The largest convoy first, so that the others can follow it."""
        self.fronts.count_those_near()
        empty = []
        for boats in sorted(self.convoys, key=lambda boats: -len(boats)):
            while boats and (gone := self._carry(boats)):
                boats[:] = [boat for boat in boats if boat not in gone]
            empty += [boats] * bool(boats)
        for boats in empty:
            self._fetch(boats)

    def _beaches(self, lead: Lot) -> list[tuple[float, Place, Course]]:
        """The best first, each with its pull and the way to it."""
        war, navy, found = self.war, self.navy, dict[Place, tuple[float, Place, Course]]()
        speed = max(navy.squadrons[lead].speed, 1)
        for zone, way in navy.ways(lead).items():
            if (turns := max(ceil(len(way) / speed), 1)) > war.turns_left:
                break
            for beach in self.waters.coasts[zone] if not navy.is_held(zone, lead.share) else ():
                if beach not in found and not war.bars(lead.share, beach):
                    found[beach] = self.fronts.draw(lead.share, beach) * FADE**turns, beach, way
        return sorted((each for each in found.values() if each[0]), reverse=True)

    def _carry(self, boats: list[Boat]) -> list[Boat]:
        """Those that it has given an errand."""
        lead, best = min(boats, key=lambda b: self.navy.squadrons[b.lot].speed).lot, None
        coast = self.waters.coasts[lead.place]
        if not any(b.cargo for b in boats) and not any(self._waiting(p) for p in coast):
            return []
        beaches = self._beaches(lead)
        self._load(boats, beaches[0][0] if beaches else 0)
        if not (laden := [boat for boat in boats if boat.troops]):
            return []
        looked_at = 0
        for pull, beach, way in beaches:
            if (best and pull <= best[0]) or looked_at == MOST_BEACHES:
                break
            if merit := pull * self._promise(laden, beach, way):
                looked_at += 1
                best = max(best or (merit, beach, way), (merit, beach, way))
        if best:
            self._load(boats, best[0], but=best[1])
            if laden := [boat for boat in boats if boat.troops]:
                return self._make_for(laden, best[1], best[2])
        for boat in boats:
            boat.load.clear()
        if laden := [boat for boat in boats if boat.cargo]:
            self._sail(laden, ())
        return laden

    def _waiting(self, coast: Place) -> list[Lot]:
        war, costs = self.war, self.navy.sea.cargo
        lots = war.pool.at(Domain.LAND, coast) if self.navy.navies.is_quay(coast, war.side) else ()
        return [
            lot
            for lot in lots
            if costs.keys() >= lot.share.equipment.keys()
            if war.strengths.of(lot.share, Stance.ATTACK, coast)
        ]

    def _load(self, boats: list[Boat], pull: float, but: Place | None = None) -> None:
        """With the troops on the coast that are wanted less where they are, the dearest first."""
        coast = (place for place in self.waters.coasts[boats[0].lot.place] if place != but)
        left = {
            lot: lot.left
            for place in coast
            for lot in self._waiting(place)
            if WORTH_A_VOYAGE * self.fronts.draw(lot.share, place) < pull
        }
        lots = sorted(left, key=lambda lot: -lot.price)
        for boat in boats:
            boat.load.clear()
            for lot in lots:
                while left[lot] and can_carry(
                    self.navy.navies, boat.lot.share, [*boat.troops, lot.share]
                ):
                    boat.load[lot] += 1
                    left[lot] -= 1

    def _strength(self, boats: list[Boat], beach: Place) -> float:
        of = self.war.strengths.of
        return sum(of(unit, Stance.LANDING, beach) for boat in boats for unit in boat.troops)

    def _promise(self, boats: list[Boat], beach: Place, way: Course) -> float:
        """From 0 to 1: how well these troops would do on a beach."""
        war, navy, lead = self.war, self.navy, boats[0].lot
        troops = [unit for boat in boats for unit in boat.troops]
        if any(war.bars(unit, beach) for unit in troops):
            return 0
        if war.pool.room.for_more(beach, troops[0]) < min(len(troops), 4):
            return 0
        zone, strength = way[-1] if way else lead.place, self._strength(boats, beach)
        if defense := resistance(war, beach):
            strength += self.attacks.strength_against(beach)
            if strength < enough_for(war, beach):
                return 0
        ashore = (strength**2 - min(defense, strength) ** 2) ** 0.5 + war.guard[beach]
        wanted = FOOTHOLD * war.threat(beach) * (war.turns_left > 1)
        cover = war.guard[zone] + navy.escorts_for(zone) + self._hulls(boats)
        cover += navy.escorts_for(lead.place) * (zone not in navy.reach[lead])
        is_covered = cover >= navy.exposure(zone, lead.place, lead.share)
        return min((ashore + 1) / (wanted + 1), 1) ** 2 * (1 if is_covered else 0.25)

    def _hulls(self, boats: list[Boat]) -> float:
        """Transports count for less in a battle, with what they have to lose."""
        return sum(self.navy.strength(boat.lot) for boat in boats) / 2

    def _make_for(self, boats: list[Boat], beach: Place, way: Course) -> list[Boat]:
        war, navy, lead = self.war, self.navy, boats[0].lot
        need = self.fronts.need(beach) if not war.holds(beach) else float("inf")
        ample = (n for n in range(1, len(boats)) if self._strength(boats[:n], beach) >= need)
        boats = boats[: next(ample, len(boats))]
        strength = self._strength(boats, beach)
        zones = {navy.zone_for(boat.lot, Land(beach)) for boat in boats}
        zone = zones.pop() if len(zones) == 1 else None
        if zone and self._can_land(boats, beach, zone):
            self._send(boats, Land(beach), zone)
            if beach in war.enemy[Domain.LAND]:
                self.attacks.assault(beach, strength)
            else:
                self.fronts.sent[beach] += strength
            war.guard[beach] += strength
            for boat in boats:
                for unit in boat.troops:
                    war.pool.room.add(beach, unit)
            self._escort(zone, lead)
        else:
            self.fronts.sent[beach] += strength
            self._sail(boats, way)
        return boats

    def _can_land(self, boats: list[Boat], beach: Place, zone: Place) -> bool:
        war, navy, lead = self.war, self.navy, boats[0].lot
        arriving = zone != lead.place
        if arriving and war.pool.room.for_more(zone, lead.share) < len(boats):
            return False
        cover = war.guard[zone] + navy.escorts_for(zone) + self._hulls(boats) * arriving
        strength = self._strength(boats, beach) + self.attacks.strength_against(beach)
        return (
            not navy.is_held(zone, lead.share)
            and cover >= navy.exposure(zone, lead.place, lead.share) * (war.turns_left > 1)
            and (not resistance(war, beach) or strength >= enough_for(war, beach))
        )

    def _sail(self, boats: list[Boat], way: Course) -> None:
        lots = list(dict.fromkeys(boat.lot for boat in boats))
        end = self.navy.stage(lots, way, self._hulls(boats), escorted=True)
        room = self.war.pool.room
        for boat in boats:
            if end != boat.lot.place and room.for_more(end, boat.lot.share):
                self._send([boat], Sail(end), end)
            else:
                boat.load.clear()
                self.war.keep(boat.lot, 1)
        self._escort(end, lots[0])

    def _send(self, boats: list[Boat], task: Land | Sail, end: Place) -> None:
        for boat in boats:
            errand = self.war.assign(boat.lot, 1, task, end)
            for lot, count in boat.load.items():
                self.war.send(lot, count, HOLD, None, errand)

    def _escort(self, zone: Place, lot: Lot) -> None:
        """Against all the danger if it can, and with one ship even if there is none in sight."""
        war, navy = self.war, self.navy
        idle = sum(navy.strength(each) * each.left for each in war.pool.at(Domain.SEA, zone))
        navy.gather(zone, max(1.2 * navy.danger(zone, lot.share) - (war.guard[zone] - idle) / 2, 1))

    def _fetch(self, boats: list[Boat]) -> None:
        """To the quay with the most troops that are wanted overseas. They march to meet it."""
        war, navy, lead = self.war, self.navy, boats[0].lot
        beaches, ways = self._beaches(lead), navy.ways(lead)
        overseas = beaches[0][0] * FADE if beaches else 0
        speed, best = max(navy.squadrons[lead].speed, 1), (0.0, lead.place, lead.place)
        wanted, idle = 2 * len(boats), self._idle(overseas)
        for zone, way in ways.items():
            for quay in self.waters.coasts[zone] if not navy.is_held(zone, lead.share) else ():
                if (pieces := idle.get(quay, 0) - self._called_for[quay]) > 0:
                    merit = (min(pieces, wanted) + pieces / 20) * FADE ** ceil(len(way) / speed)
                    best = max(best, (merit, quay, zone))
        merit, quay, zone = best
        if merit:
            for place in (quay, *war.board.neighbors(quay)):
                self._called_for[place] += wanted
            _, so_far = self.fronts.quays.get(quay, (0, 0))
            self.fronts.quays[quay] = overseas, so_far + 1.5 * PIECE * wanted
        for boat in boats:
            boat.load.clear()
        self._sail(boats, ways[zone])

    def _idle(self, overseas: float) -> dict[Place, float]:
        """By quay, the pieces in it or near it that are wanted less where they can walk."""
        war, idle = self.war, defaultdict[Place, float](float)
        for lot in war.pool.lots(Domain.LAND):
            if WORTH_A_VOYAGE * self.fronts.draw(lot.share, lot.place) < overseas:
                beside = war.board.neighbors(lot.place)
                for place in sorted({lot.place, *beside, *war.board.around(beside)}):
                    if self.navy.navies.is_quay(place, war.side) and not war.bars(lot.share, place):
                        near = 1 if place == lot.place else 0.7 if place in beside else 0.5
                        idle[place] += lot.left * near
        return idle
