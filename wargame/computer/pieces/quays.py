"""Empty transports go for the troops that are wanted overseas, and those march to meet them."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from heapq import heapify, heappop, heappush
from math import ceil

from wargame.computer.pieces.boats import FADE, WORTH_A_VOYAGE, Boat, sail
from wargame.computer.pieces.fronts import PIECE, Fronts
from wargame.computer.pieces.navy import Navy
from wargame.computer.pieces.pool import Lot
from wargame.rulebook.forces.units import Domain
from wargame.rulebook.map.places import Place

NEAR = (1.0, 0.7, 0.5)
"""What a piece counts for at a quay, by its steps from it."""
LOAD = 2
"""About how many pieces a transport takes."""


class Quays:
    def __init__(self, navy: Navy, fronts: Fronts) -> None:
        self.war, self.navy, self.fronts = navy.war, navy, fronts
        self._called_for = Counter[Place]()
        self._overseas: dict[object, Mapping[Place, float]] = {}
        self._idle: dict[object, Mapping[Place, float]] = {}

    def fetch(self, boats: list[Boat]) -> None:
        """To the quay from which they would soonest land the most troops where they matter."""
        war, navy, lead = self.war, self.navy, boats[0].lot
        if (flag := war.flag(lead.share)) not in self._idle:
            self._overseas[flag] = self._pulls(lead)
            self._idle[flag] = self._waiting(self._overseas[flag])
        overseas, idle, ways = self._overseas[flag], self._idle[flag], navy.ways(lead)
        wanted, speed = LOAD * len(boats), max(navy.squadrons[lead].speed, 1)
        best = 0.0, lead.place, lead.place
        for zone, way in ways.items():
            for quay in navy.waters.coasts[zone] if not navy.is_held(zone, lead.share) else ():
                if (pieces := idle.get(quay, 0) - self._called_for[quay]) > 0:
                    pull = overseas.get(zone, 0) ** 0.5 * FADE ** ceil(len(way) / speed)
                    best = max(best, ((min(pieces, wanted) + pieces / 8) * pull, quay, zone))
        merit, quay, zone = best
        if merit:
            self._called_for.update(dict.fromkeys((quay, *war.board.neighbors(quay)), wanted))
            _, so_far = self.fronts.quays.get(quay, (0, 0))
            self.fronts.quays[quay] = overseas[zone] * FADE, so_far + 1.5 * PIECE * wanted
        for boat in boats:
            boat.load.clear()
        sail(navy, boats, ways[zone])

    def _pulls(self, lead: Lot) -> Mapping[Place, float]:
        """For each zone, that of the best beach for troops that sail from it."""
        war, navy, pulls = self.war, self.navy, dict[Place, float]()
        step = FADE ** (1 / max(navy.squadrons[lead].speed, 1))
        frontier = [
            (-FADE * self.fronts.draw(lead.share, beach), zone)
            for zone, coast in navy.waters.coasts.items()
            for beach in coast
            if not war.bars(lead.share, beach)
        ]
        heapify(frontier)
        shut = navy.navies.shut_to(war.side, lead.share.equipment)
        while frontier:
            pull, zone = heappop(frontier)
            if zone not in pulls:
                pulls[zone] = -pull
                for near in navy.waters.adjacent[zone]:
                    if near not in pulls and (near, zone) not in shut:
                        heappush(frontier, (pull * step, near))
        return pulls

    def _waiting(self, overseas: Mapping[Place, float]) -> Mapping[Place, float]:
        """By quay, the pieces near it that are wanted less on land, and those being built."""
        war, navies, idle = self.war, self.navy.navies, defaultdict[Place, float](float)
        ports = {
            place: max(overseas.get(zone, 0) for zone in navies.waters.zones_off(place))
            for place in war.worth
            if navies.is_quay(place, war.side)
        }
        self.fronts.ports = self.fronts.ports or ports
        for place in filter(war.holds, war.worth):
            lots = war.pool.at(Domain.LAND, place)
            built = war.capacity.get(place, 0) / 2
            stacks = [lot.share for lot in lots] or war.table.units_in(place)
            if not (stacks and (pieces := sum(lot.left for lot in lots) + built)):
                continue
            on_land, beside = self.fronts.draw(stacks[0], place), war.board.neighbors(place)
            for quay in sorted({place, *beside, *war.board.around(beside)} & ports.keys()):
                if WORTH_A_VOYAGE * on_land < ports[quay] and not war.bars(stacks[0], quay):
                    idle[quay] += pieces * NEAR[0 if quay == place else 1 if quay in beside else 2]
        return idle
