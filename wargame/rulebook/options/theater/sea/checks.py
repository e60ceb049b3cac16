"""Part O at sea: the tasks that a unit is offered, and those that are refused."""

from collections.abc import Iterator

from wargame.rulebook.forces.orders import Refusal
from wargame.rulebook.forces.units import Domain, Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.condition import EfficiencyAndMorale, morale_of
from wargame.rulebook.options.theater.sea.navies import Navies
from wargame.rulebook.options.theater.sea.numbers import SeaNumbers
from wargame.rulebook.options.theater.sea.sailing import course_for
from wargame.rulebook.options.theater.sea.tasks import (
    Bombard,
    Embark,
    Inshore,
    Land,
    PlaceHarbor,
    Sail,
)
from wargame.rulebook.options.theater.sea.transport.cargo import can_carry
from wargame.rulebook.rules.nationhood import CLOSED_BORDER
from wargame.rulebook.state.phases import Moving
from wargame.rulebook.steps import checking


def candidates(navies: Navies, unit: Unit) -> Iterator[object]:
    table = navies.table
    if unit.on_land:
        if unit.hex and navies.is_quay(unit.hex, unit.side):
            near, zone_of = navies.waters.zones_off(unit.hex), navies.waters.zone_of
            for ship in table.afield(Domain.SEA):
                if ship.side is unit.side and zone_of.get(table.hex_of(ship.id)) in near:
                    yield Embark(ship.id)
    elif navies.is_afloat(unit):
        yield from map(Sail, navies.destinations(unit))
        squadron, laden = navies.squadron(unit), _may_have_cargo(navies, unit)
        coasts = (navies.waters.coasts[zone] for zone in navies.inshore(unit))
        for place in sorted(set[Place]().union(*coasts)):
            if laden:
                yield Land(place)
            if squadron.bombard and table.control.get(place) is unit.side.enemy:
                yield Bombard(place)
            if squadron.harbor:
                yield PlaceHarbor(place)


def _may_have_cargo(navies: Navies, ship: Unit) -> bool:
    """Aboard now, or where ships load and land in one turn, waiting on its coast."""
    table = navies.table
    if navies.sea.sail_and_land and navies.squadron(ship).is_transport:
        coast = navies.waters.coasts.get(here := navies.place_of(ship), (here,))
        quays = (place for place in coast if navies.is_quay(place, ship.side))
        if any(can_carry(navies, ship, [unit]) for at in quays for unit in table.units_in(at)):
            return True
    return bool(table.cargo_of(ship.id))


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
    if not (unit.on_land and unit.hex and navies.is_quay(unit.hex, unit.side)):
        return "sea.not_in_port" if navies.sea.needs_ports else "sea.not_on_a_coast"
    if not table.rules.kinds[unit.kind].moves:
        return Refusal.IMMOBILE
    if not (ship and ship.side is unit.side and navies.is_afloat(ship)):
        return "sea.no_transport"
    port, offshore = navies.port_of(ship), navies.waters.zones_off(unit.hex)
    if not (port == unit.hex if port else navies.zone_of(ship) in offshore):
        return "sea.no_transport"
    if not can_carry(navies, ship, [*table.cargo_of(ship.id), unit]):
        return "sea.no_room"
    shaken = table.rules.option(EfficiencyAndMorale) and unit.fights
    return "sea.shaken" if shaken and morale_of(table, unit) < navies.sea.least_morale else None


def _fault_at_sea(navies: Navies, unit: Unit, task: Sail | Inshore) -> str | None:
    if unit.domain is not Domain.SEA or unit.hex not in navies.waters.zone_of:
        return "sea.no_ship"
    if course_for(navies, unit, task) is None:
        return _out_of_reach(navies, unit, task)
    if isinstance(task, Sail):
        return None
    if not navies.is_open(task.target):
        return CLOSED_BORDER
    if isinstance(task, Land):
        return None if _may_have_cargo(navies, unit) else "sea.no_cargo"
    if isinstance(task, Bombard):
        return None if navies.squadron(unit).bombard else "sea.no_guns"
    return None if navies.squadron(unit).harbor else "sea.no_harbor"


def _out_of_reach(navies: Navies, unit: Unit, task: Sail | Inshore) -> str:
    if not (isinstance(task, Sail) or navies.sea.sail_and_land):
        return "sea.no_coast"
    waters, speed = navies.waters, navies.squadron(unit).speed
    if task.target not in navies.reach(unit):
        goals = {task.target} if isinstance(task, Sail) else set(waters.zones_off(task.target))
        if goals & waters.within(navies.place_of(unit), speed, frozenset()).keys():
            return "sea.strait_shut"
    return "sea.too_far" if speed == 1 and isinstance(task, Sail) else "sea.out_of_reach"
