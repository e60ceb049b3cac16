"""Transports load the troops that are wanted more overseas, and land them where they matter."""

from collections import Counter, defaultdict
from math import ceil, inf

from wargame.computer.pieces.attacks import Attacks, enough_for, resistance
from wargame.computer.pieces.boats import (
    FADE,
    WORTH_A_VOYAGE,
    Boat,
    ashore,
    escort,
    hulls,
    sail,
    send,
)
from wargame.computer.pieces.fronts import PIECE, Fronts
from wargame.computer.pieces.navy import Navy
from wargame.computer.pieces.pool import Lot
from wargame.computer.pieces.quays import LOAD, Quays
from wargame.computer.pieces.strengths import Stance
from wargame.rulebook.forces.units import Domain, Holdings, pooled
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.theater.sea.tasks import Land
from wargame.rulebook.options.theater.sea.transport.cargo import can_carry
from wargame.rulebook.options.theater.sea.waters import Course

MOST_BEACHES = 10
"""How many a convoy looks at closely."""
GATHERING, LIKELY = 3, 0.8
"""A convoy counts on others that are within so many turns of a beach, for this share."""
FOOTHOLD = 0.7
"""The share of the counterattack's strength that a landing should have."""


class Convoys:
    def __init__(self, navy: Navy, fronts: Fronts, attacks: Attacks) -> None:
        self.war, self.navy, self.fronts, self.attacks = navy.war, navy, fronts, attacks
        self.waters = navy.waters
        self.convoys: list[list[Boat]] = []
        for zone in self.war.pool.places(Domain.SEA):
            by_flag: dict[object, list[Boat]] = defaultdict(list)
            ferries = filter(navy.is_ferry, self.war.pool.at(Domain.SEA, zone))
            for lot in sorted(ferries, key=lambda lot: not lot.laden):
                cargo = navy.cargoes[lot.share.id] if lot.laden else []
                by_flag[self.war.flag(lot.share)] += (Boat(lot, cargo) for _ in range(lot.left))
            self.convoys += by_flag.values()
        self._empty = Counter(b.lot for boats in self.convoys for b in boats if not b.cargo)

    def sail(self) -> None:
        """The largest convoy first, so that the others can follow it."""
        self.fronts.count_those_near()
        empty = []
        for boats in sorted(self.convoys, key=lambda boats: -len(boats)):
            boats[:] = [boat for boat in boats if boat.lot.left]
            while boats and (gone := self._carry(boats)):
                boats[:] = [boat for boat in boats if boat not in gone and boat.lot.left]
            empty += [boats] * bool(boats)
        quays = Quays(self.navy, self.fronts)
        for boats in empty:
            quays.fetch(boats)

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
            sail(self.navy, laden, ())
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

    def _promise(self, boats: list[Boat], beach: Place, way: Course) -> float:
        """From 0 to 1: how well these troops would do on a beach."""
        war, navy, lead = self.war, self.navy, boats[0].lot
        troops = [unit for boat in boats for unit in boat.troops]
        if any(war.bars(unit, beach) for unit in troops):
            return 0
        if war.pool.room.for_more(beach, troops[0]) < min(len(troops), 4):
            return 0
        zone, strength = way[-1] if way else lead.place, ashore(self.war, boats, beach)
        company = self._company(boats, beach, GATHERING)
        strength += LIKELY * sum(ashore(war, each, beach) for each in company)
        if len(way) > navy.squadrons[lead].speed:
            strength += LOAD * PIECE * self._empty_near(beach) / 2
        if defense := resistance(war, beach):
            strength += self.attacks.strength_against(beach)
            if strength < enough_for(war, beach):
                return 0
        left = (strength**2 - min(defense, strength) ** 2) ** 0.5 + war.guard[beach]
        wanted = FOOTHOLD * war.threat(beach) * (war.turns_left > 1)
        cover = war.guard[zone] + navy.escorts_for(zone) + hulls(navy, boats)
        cover += navy.escorts_for(lead.place) * (zone not in navy.reach[lead])
        is_covered = cover >= navy.exposure(zone, lead.place, lead.share)
        return min((left + 1) / (wanted + 1), 1) ** 1.5 * (1 if is_covered else 0.25)

    def _company(self, boats: list[Boat], beach: Place, turns: int) -> list[list[Boat]]:
        """The other laden convoys that have no errand yet, and could be there so soon."""
        found = []
        for convoy in self.convoys:
            laden = [boat for boat in convoy if boat.cargo and boat.lot.left and boat not in boats]
            if laden and self._is_near(laden[0].lot, beach, turns):
                aboard = (unit for boat in laden for unit in (boat.lot.share, *boat.cargo))
                found += [] if any(self.war.bars(unit, beach) for unit in aboard) else [laden]
        return found

    def _empty_near(self, beach: Place) -> int:
        return sum(n for lot, n in self._empty.items() if self._is_near(lot, beach, GATHERING))

    def _is_near(self, lot: Lot, beach: Place, turns: int) -> bool:
        ways, reach = self.navy.ways(lot), turns * self.navy.squadrons[lot].speed
        return any(z in ways and len(ways[z]) <= reach for z in self.waters.zones_off(beach))

    def _make_for(self, boats: list[Boat], beach: Place, way: Course) -> list[Boat]:
        """They land if they and those in reach are enough, and else gather off the beach."""
        war, is_hostile = self.war, not self.war.holds(beach)
        need = self.fronts.need(beach) if is_hostile else inf
        ample = (n for n in range(1, len(boats)) if ashore(war, boats[:n], beach) >= need)
        boats = boats[: next(ample, len(boats))]
        wanted = FOOTHOLD * war.threat(beach) * (war.turns_left > 1) - war.guard[beach]
        least = 0.0
        if beach in war.enemy[Domain.LAND]:
            least = enough_for(war, beach) - self.attacks.strength_against(beach)
        waves: dict[Place, list[Boat]] = {}
        company, strength = self._company(boats, beach, 1), 0.0
        for wave in (boats, *company):
            zone = self._zone_for(wave, beach, waves)
            if zone and (wave is boats or (waves and strength < 1.3 * max(least, wanted))):
                waves.setdefault(zone, []).extend(wave)
                strength += ashore(war, wave, beach)
        more_coming = len(self._company(boats, beach, GATHERING)) > len(company)
        if not waves or strength < least or (more_coming and is_hostile and strength < wanted / 2):
            self.fronts.sent[beach] += ashore(war, boats, beach) / 2
            sail(self.navy, boats, way)
            return boats
        self._land(waves, beach, strength)
        return boats

    def _zone_for(
        self, boats: list[Boat], beach: Place, waves: dict[Place, list[Boat]]
    ) -> Place | None:
        """From which they could safely land this turn."""
        war, navy, lead = self.war, self.navy, boats[0].lot
        zones = {navy.zone_for(lot, Land(beach)) for lot in {boat.lot for boat in boats}}
        if not (zone := zones.pop()) or zones or navy.is_held(zone, lead.share):
            return None
        if zone not in navy.reach[lead]:
            return None
        ships = [*boats, *waves.get(zone, ())]
        arriving = [boat for boat in ships if boat.lot.place != zone]
        if (
            arriving
            and war.pool.room.for_more(zone, lead.share._replace(equipment=_ships(arriving))) < 1
        ):
            return None
        cover = war.guard[zone] + navy.escorts_for(zone) + hulls(navy, arriving)
        is_safe = cover >= navy.exposure(zone, lead.place, lead.share) or war.turns_left == 1
        return zone if is_safe else None

    def _land(self, waves: dict[Place, list[Boat]], beach: Place, strength: float) -> None:
        war, navy = self.war, self.navy
        for zone, boats in waves.items():
            send(navy, boats, Land(beach), zone)
            for unit in (unit for boat in boats for unit in boat.troops):
                war.pool.room.add(beach, unit)
        if beach in war.enemy[Domain.LAND]:
            self.attacks.assault(beach, strength)
        else:
            self.fronts.sent[beach] += strength
        war.guard[beach] += strength
        for zone, boats in waves.items():
            escort(navy, zone, boats[0].lot)


def _ships(boats: list[Boat]) -> Holdings:
    return pooled(boat.lot.share.equipment for boat in boats)
