"""Troops embark, all ships sail at once, and those in port repair or flee (NV3, NV6, NV9)."""

from collections import defaultdict
from collections.abc import Mapping

from wargame.rulebook.forces.units import Domain, Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.theater.sea.navies import Navies, tasks_of
from wargame.rulebook.options.theater.sea.tasks import Embark, Inshore, Sail
from wargame.rulebook.sides import Side
from wargame.rulebook.state.phases import Finishing, Moving


def embark(navies: Navies, turn: Moving) -> None:
    for unit, task in tasks_of(turn, Embark):
        ship = navies.table.units[task.unit]
        if navies.room_aboard(ship) < 1:
            navies.call_off(turn, unit, "NV9", "sea.no_room")
            continue
        del turn.orders[unit.id]
        navies.tell("NV9", unit, "embarked")
        navies.table.change(unit.id, hex=None, aboard=ship.id, repulsed=False)


def sail(navies: Navies, turn: Moving) -> None:
    bound = {unit.id: task.target for unit, task in tasks_of(turn, Sail)}
    held = _intercepting(navies, bound)
    for id, order in list(turn.orders.items()):
        unit, task = navies.table.units[id], order.task
        if isinstance(task, Sail):
            del turn.orders[id]
            if id in held:
                navies.tell("NV3", unit, "intercepted", to=task.target)
            else:
                news = "sailed" if task.target in navies.waters.names else "docked"
                navies.tell("NV3", unit, news, to=task.target)
                navies.put(unit, task.target)
        elif isinstance(task, Inshore) and navies.port_of(unit) not in (None, task.target):
            off = navies.waters.zones_off(task.target)
            zone = next(each for each in navies.zones_of(unit) if each in off)
            navies.tell("NV3", unit, "sailed", to=zone)
            navies.put(unit, zone)


def leave_lost_ports(navies: Navies) -> None:
    for unit in navies.ships():
        if (port := navies.state.in_port.get(unit.id)) and not navies.is_port(port, unit.side):
            navies.tell("NV6", unit, "fled", to=port)
            navies.put(unit, navies.zone_of(unit))


def take_stations(navies: Navies) -> None:
    """A ship that a scenario, a purchase or a webmaster has placed goes to its port or station."""
    for unit in navies.ships():
        if unit.id not in navies.state.in_port and unit.hex not in navies.waters.names:
            navies.put(unit, navies.port_of(unit) or navies.zone_of(unit))


def repair(navies: Navies, turn: Finishing) -> None:
    damage = dict(navies.state.damage)
    for unit in navies.ships():
        port, hits = navies.port_of(unit), min(damage.get(unit.id, 0), navies.sea.repair)
        if hits and port and navies.is_port(port, unit.side) and turn.lines.supplies(port):
            damage[unit.id] -= hits
            navies.tell("NV6", unit, "repairing" if damage[unit.id] else "repaired", to=port)
    if damage:
        navies.keep(damage={id: hits for id, hits in damage.items() if hits})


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


def _intercepting(navies: Navies, bound: Mapping[str, Place]) -> set[str]:
    """Of two forces that would cross, a fleet stays where it is, and so meets the other."""
    crossing: dict[tuple[Side, Place, Place], list[Unit]] = defaultdict(list)
    for zone, there in navies.at_sea().items():
        for side, units in there.items():
            for unit in navies.in_the_open(units):
                if unit.id in bound:
                    crossing[side, zone, bound[unit.id]].append(unit)
    held: set[str] = set()
    for (side, start, end), units in crossing.items():
        others = crossing.get((side.enemy, end, start), [])
        seeks, sought = (any(map(navies.seeks, each)) for each in (units, others))
        if others and seeks and (not sought or start < end):
            held.update(unit.id for unit in units)
    return held
