"""Troops embark, and ships take their stations, repair, or flee a lost port (NV6, NV9)."""

from wargame.rulebook.forces.units import Domain, Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.theater.sea.navies import Navies, tasks_of
from wargame.rulebook.options.theater.sea.numbers import Yard
from wargame.rulebook.options.theater.sea.tasks import Embark
from wargame.rulebook.options.theater.sea.transport.cargo import can_carry
from wargame.rulebook.options.theater.sea.transport.decks import wings_following
from wargame.rulebook.state.phases import Finishing, Moving
from wargame.rulebook.state.supply import SupplyLines


def embark(navies: Navies, turn: Moving) -> None:
    for unit, task in tasks_of(turn, Embark):
        ship = navies.table.units[task.unit]
        if not can_carry(navies, ship, [*navies.table.cargo_of(ship.id), unit]):
            navies.call_off(turn, unit, "NV9", "sea.no_room")
            continue
        del turn.orders[unit.id]
        navies.tell("NV9", unit, "embarked")
        navies.table.change(unit.id, hex=None, aboard=ship.id, repulsed=False)


def leave_lost_ports(navies: Navies) -> None:
    for unit in navies.ships() if navies.state.in_port else ():
        if (port := navies.state.in_port.get(unit.id)) and not navies.is_port(port, unit.side):
            navies.tell("NV6", unit, "fled", to=port)
            with wings_following(navies):
                navies.put(unit, navies.zone_of(unit))


def take_stations(navies: Navies) -> None:
    """A ship that a scenario, a purchase or a webmaster has placed goes to its port or station."""
    for unit in navies.ships():
        if unit.id not in navies.state.in_port and unit.hex not in navies.waters.names:
            navies.put(unit, navies.port_of(unit) or navies.zone_of(unit))


def repair(navies: Navies, turn: Finishing) -> None:
    damage = dict(navies.state.damage)
    for unit in navies.ships():
        hits = min(damage.get(unit.id, 0), navies.sea.repair)
        if hits and (yard := yard_of(navies, unit, navies.place_of(unit), turn.lines)):
            damage[unit.id] -= hits
            navies.tell("NV6", unit, "repairing" if damage[unit.id] else "repaired", to=yard)
    if damage:
        navies.keep(damage={id: hits for id, hits in damage.items() if hits})


def yard_of(navies: Navies, unit: Unit, place: Place, lines: SupplyLines) -> Place | None:
    """NV6: where a unit that is in a zone or a port is repaired, if it is."""
    where, side = navies.sea.repair_at, unit.side
    if where is Yard.ANYWHERE:
        return place
    if where is Yard.PORT:
        return place if navies.is_port(place, side) and lines.supplies(place) else None
    coast = navies.waters.coasts.get(place, (place,))
    return next((each for each in coast if navies.is_shore(each, side)), None)


def forget_the_lost(navies: Navies) -> None:
    """And any port that a webmaster has moved a ship away from."""
    state, table = navies.state, navies.table
    ships = {unit.id: table.hex_of(unit.id) for unit in table.afield(Domain.SEA)}
    navies.keep(
        damage={id: hits for id, hits in state.damage.items() if id in ships},
        avoiding=tuple(id for id in state.avoiding if id in ships),
        in_port={
            id: port
            for id, port in state.in_port.items()
            if id in ships and port in table.board.graph.adjacent(ships[id])
        },
    )
