"""Transports one by one, with what each carries, and their orders and escorts."""

from collections import Counter
from dataclasses import dataclass, field

from wargame.computer.pieces.navy import Navy
from wargame.computer.pieces.pool import Lot
from wargame.computer.pieces.strengths import Stance
from wargame.computer.pieces.war import War
from wargame.rulebook.forces.orders import HOLD
from wargame.rulebook.forces.units import Domain, Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.theater.sea.tasks import Land, Sail
from wargame.rulebook.options.theater.sea.waters import Course

FADE = 0.52
"""What is left of a beach's pull a turn further off."""
WORTH_A_VOYAGE = 1.3
"""How many times more troops must be wanted overseas than where they can walk."""


@dataclass(eq=False)
class Boat:
    """One share of a lot of transports, what it has aboard, and what it would load."""

    lot: Lot
    cargo: list[Unit]
    load: Counter[Lot] = field(default_factory=Counter)

    @property
    def troops(self) -> list[Unit]:
        return [*self.cargo, *(lot.share for lot in self.load.elements())]


def ashore(war: War, boats: list[Boat], beach: Place) -> float:
    """The strength of their troops in a landing."""
    return sum(war.strengths.of(u, Stance.LANDING, beach) for boat in boats for u in boat.troops)


def hulls(navy: Navy, boats: list[Boat]) -> float:
    """Transports count for less in a battle, with what they have to lose."""
    return sum(navy.strength(boat.lot) for boat in boats) / 2


def sail(navy: Navy, boats: list[Boat], way: Course) -> None:
    """As far along a way as is safe. Those that stay where they are load no one."""
    war, lots = navy.war, list(dict.fromkeys(boat.lot for boat in boats))
    end = navy.stage(lots, way, hulls(navy, boats), escorted=True)
    for boat in boats:
        if end != boat.lot.place and war.pool.room.for_more(end, boat.lot.share):
            send(navy, [boat], Sail(end), end)
        else:
            war.keep(boat.lot, 1)
    escort(navy, end, lots[0])


def send(navy: Navy, boats: list[Boat], task: Land | Sail, end: Place) -> None:
    for boat in boats:
        errand = navy.war.assign(boat.lot, 1, task, end)
        for lot, count in boat.load.items():
            navy.war.send(lot, count, HOLD, None, errand)


def escort(navy: Navy, zone: Place, lot: Lot) -> None:
    """Against all the danger if it can, and with one ship even if there is none in sight."""
    war = navy.war
    idle = sum(navy.strength(each) * each.left for each in war.pool.at(Domain.SEA, zone))
    navy.gather(zone, max(1.2 * navy.danger(zone, lot.share) - (war.guard[zone] - idle) / 2, 1))
