"""Part O at sea: the tasks that a unit is offered, and those that are refused."""

from collections.abc import Iterator

from wargame.rulebook.forces.orders import Refusal
from wargame.rulebook.forces.units import Domain, Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.condition import EfficiencyAndMorale, morale_of
from wargame.rulebook.options.theater.sea.navies import Navies
from wargame.rulebook.options.theater.sea.numbers import SeaNumbers
from wargame.rulebook.options.theater.sea.tasks import (
    Bombard,
    Embark,
    Inshore,
    Land,
    PlaceHarbor,
    Sail,
)
from wargame.rulebook.rules.nationhood import CLOSED_BORDER
from wargame.rulebook.state.phases import Moving
from wargame.rulebook.steps import checking


def candidates(navies: Navies, unit: Unit) -> Iterator[object]:
    table = navies.table
    if unit.on_land:
        if unit.hex and navies.is_port(unit.hex, unit.side):
            yield from (Embark(ship.id) for ship in navies.ships() if ship.side is unit.side)
    elif unit in navies.ships():
        yield from map(Sail, navies.destinations(unit))
        squadron, laden = navies.squadron(unit), table.cargo_of(unit.id)
        coasts = (navies.waters.coasts[zone] for zone in navies.zones_of(unit))
        for place in sorted(set[Place]().union(*coasts)):
            if laden:
                yield Land(place)
            if squadron.bombard and table.control.get(place) is unit.side.enemy:
                yield Bombard(place)
            if squadron.harbor:
                yield PlaceHarbor(place)


def refuse_impossible_tasks(sea: SeaNumbers, turn: Moving) -> None:
    for unit, order in checking.standing(turn):
        task = order.task
        if isinstance(task, Embark):
            rule, fault = "NV9", fault_in_embarking(Navies(sea, turn.table), unit, task)
        elif isinstance(task, Sail | Inshore):
            rule, fault = RULES[type(task)], _fault_at_sea(Navies(sea, turn.table), unit, task)
        else:
            continue
        if fault:
            checking.refuse(turn, unit, rule, fault)


RULES = {Sail: "NV3", Land: "NV10", PlaceHarbor: "NV12", Bombard: "NV13"}


def fault_in_embarking(navies: Navies, unit: Unit, task: Embark) -> str | None:
    table, ship = navies.table, navies.table.units.get(task.unit)
    if not (unit.on_land and unit.hex and navies.is_port(unit.hex, unit.side)):
        return "sea.not_in_port"
    if not table.rules.kinds[unit.kind].moves:
        return Refusal.IMMOBILE
    if not (ship and ship.side is unit.side and ship in navies.ships()):
        return "sea.no_transport"
    port, offshore = navies.port_of(ship), navies.waters.zones_off(unit.hex)
    if not (port == unit.hex if port else navies.zone_of(ship) in offshore):
        return "sea.no_transport"
    if navies.room_aboard(ship) < 1:
        return "sea.no_room"
    shaken = table.rules.option(EfficiencyAndMorale) and unit.fights
    return "sea.shaken" if shaken and morale_of(table, unit) < navies.sea.least_morale else None


def _fault_at_sea(navies: Navies, unit: Unit, task: Sail | Inshore) -> str | None:
    table = navies.table
    if unit.domain is not Domain.SEA or unit.hex not in navies.waters.zone_of:
        return "sea.no_ship"
    if isinstance(task, Sail):
        return None if task.target in navies.destinations(unit) else "sea.too_far"
    if set(navies.zones_of(unit)).isdisjoint(navies.waters.zones_off(task.target)):
        return "sea.no_coast"
    if not navies.is_open(task.target):
        return CLOSED_BORDER
    if isinstance(task, Land):
        return None if table.cargo_of(unit.id) else "sea.no_cargo"
    if isinstance(task, Bombard):
        return None if navies.squadron(unit).bombard else "sea.no_guns"
    return None if navies.squadron(unit).harbor else "sea.no_harbor"
