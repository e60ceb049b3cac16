"""Transports carry troops from land where there is no war to land where there is."""

from collections import Counter, defaultdict
from collections.abc import Container
from functools import cache
from math import inf

from wargame.computer.picture import Piece
from wargame.computer.plan import Plan
from wargame.computer.sea.beaches import Passage, passage_for
from wargame.computer.sea.chart import Chart
from wargame.computer.sea.lands import GARRISON, Fronts, fronts_of, is_ferry
from wargame.rulebook.forces.orders import HOLD
from wargame.rulebook.forces.stacks import is_part_id
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.theater.sea.checks import fault_in_embarking
from wargame.rulebook.options.theater.sea.tasks import Embark, Land, PlaceHarbor
from wargame.rulebook.options.theater.sea.transport.cargo import can_carry, part_that_fits
from wargame.rulebook.state.regrouping import Regrouper


def ferry_troops(chart: Chart) -> None:
    navies, cargoes = chart.navies, chart.navies.cargoes()
    ships = (each.unit for each in chart.free.values())
    if not (transports := [ship for ship in ships if cargoes[ship.id] or is_ferry(navies, ship)]):
        return
    fronts = fronts_of(chart.picture, chart.mass_of)
    spare = _spare_troops(chart, fronts)
    cargo = {ship.id: cargoes[ship.id] for ship in transports}
    for ship in transports:
        while unit := _waiting_for(chart, ship, cargo[ship.id], spare, fronts):
            spare.remove(unit)
            cargo[ship.id].append(unit)
            chart.plan.assign(unit, Embark(ship.id))
    quays = _garrisons_with_surplus(chart, fronts)
    spare += (navies.table.units[id] for id in quays if navies.table.units[id] not in spare)
    landed: dict[Place, list[Unit]] = defaultdict(list)
    for ship in transports:
        if cargo[ship.id]:
            together = (s for s in transports if chart.place_of(s) == chart.place_of(ship))
            force = [unit for each in together for unit in cargo[each.id]]
            passage = passage_for(chart, ship, force, fronts, cargo[ship.id], landed)
            _carry(chart, ship, cargo[ship.id], passage, landed)
        elif fronts:
            _fetch(chart, ship, spare, quays)


def _spare_troops(chart: Chart, fronts: Container[Place]) -> list[Unit]:
    """The strongest first. Each objective of a quiet land keeps one unit, from the weakest."""
    picture, plan = chart.picture, chart.plan
    garrisons = Counter(chart.mass_of[place] for place in picture.objectives)
    spare = []

    def wanted_overseas(piece: Piece) -> tuple[bool, bool, float]:
        is_new = is_part_id(piece.id, piece.unit.formation, picture.position.turn)
        return is_new, piece.hex not in picture.place_of, piece.strength

    for piece in sorted(plan.posts, key=wanted_overseas):
        mass = chart.mass_of[piece.hex]
        garrisons[mass] -= 1
        moves = picture.rules.kinds[piece.unit.kind].moves and piece.id not in plan.tasks
        if mass not in fronts and garrisons[mass] < 0 and moves:
            spare.append(piece.unit)
    return spare[::-1]


def _garrisons_with_surplus(chart: Chart, fronts: Container[Place]) -> dict[str, Place]:
    """Those on a quiet coast that will split off a load for any transport that calls."""
    picture, plan = chart.picture, chart.plan
    return {
        piece.id: piece.hex
        for piece in (plan.posts if picture.scenario.rules.option(Regrouper) else ())
        if piece.hex in picture.place_of and chart.mass_of[piece.hex] not in fronts
        if sum(piece.unit.equipment.values()) > GARRISON and piece.id not in plan.tasks
        if picture.rules.kinds[piece.unit.kind].moves
        if chart.navies.is_quay(piece.hex, chart.side)
    }


def _waiting_for(
    chart: Chart, ship: Unit, cargo: list[Unit], spare: list[Unit], fronts: Fronts
) -> Unit | None:
    """A unit that can embark now, and that would have somewhere to land."""
    navies, coast = chart.navies, chart.waters.coasts[chart.navies.zone_of(ship)]
    near = (unit for unit in spare if unit.hex in coast and can_carry(navies, ship, [*cargo, unit]))
    unit = next((u for u in near if not fault_in_embarking(navies, u, Embark(ship.id))), None)
    return unit if unit and passage_for(chart, ship, [unit], fronts, [unit], {}) else None


def _carry(
    chart: Chart,
    ship: Unit,
    cargo: list[Unit],
    passage: Passage | None,
    landed: dict[Place, list[Unit]],
) -> None:
    """Unless ships can sail and land, cargo that only embarks this turn lands on a later one."""
    if not passage:
        chart.send(ship, chart.place_of(ship))
        return
    chart.send_along(ship, passage.way)
    zone, task = passage.zone, Land(passage.beach)
    if chart.sea.sail_and_land:
        lands = len(passage.way) <= 1
        if lands:
            chart.send(ship, zone := chart.zone_for(ship, task) or zone)
    else:
        lands = zone in chart.navies.zones_of(ship) and any(unit.aboard for unit in cargo)
    chart.escorts_wanted.append(chart.bound[ship.id] if passage.way else zone)
    if lands:
        landed[passage.beach] += cargo
        chart.landings[passage.beach] = zone
        chart.plan.assign(ship, task)


def _fetch(chart: Chart, ship: Unit, spare: list[Unit], quays: dict[str, Place]) -> None:
    """The ship makes for the zone off a quay, and the troops for it. `quays` are those agreed."""
    navies, distance, ways = chart.navies, chart.picture.board.distance, chart.ways(ship)
    splits = chart.picture.scenario.rules.option(Regrouper)
    waiting: dict[Place, list[tuple[int, Unit]]] = defaultdict(list)
    for number, unit in enumerate(spare):
        waiting[chart.mass_of[navies.table.hex_of(unit.id)]].append((number, unit))

    @cache
    def suits(number: int) -> bool:
        if splits:
            return bool(part_that_fits(navies, ship, [], spare[number]))
        return can_carry(navies, ship, [spare[number]])

    best = None
    for zone, way in ways.items():
        for port in chart.waters.coasts[zone] if not best or len(way) <= best[0] else ():
            for number, unit in waiting[chart.mass_of[port]]:
                if quays.get(unit.id, port) == port and navies.is_quay(port, chart.side):
                    march = distance(navies.table.hex_of(unit.id), port)
                    meeting = max(len(way), march), number, port, zone
                    best = meeting if (not best or meeting < best) and suits(number) else best
    if best:
        _, number, port, zone = best
        chart.send_along(ship, () if navies.port_of(ship) == port else ways[zone])
        _march(chart.plan, unit := spare[number], port)
        quays[unit.id] = port
        if can_carry(navies, ship, [unit]):
            spare.remove(unit)


def _march(plan: Plan, unit: Unit, port: Place) -> None:
    board, steps = plan.picture.board, {port: 0}
    ring, here = {port}, plan.picture.table.hex_of(unit.id)
    while ring and here not in steps:
        further = steps[next(iter(ring))] + 1
        ring = board.around(ring).difference(steps)
        steps.update(dict.fromkeys(ring, further))
    nearer = (p for p in plan.maneuvers.paths(unit) if steps.get(p[-1], inf) < steps[here])
    for path in sorted(nearer, key=lambda path: (steps[path[-1]], len(path), path)):
        if plan.draft.give({unit.id: plan.maneuvers.march(unit, path)}):
            return
    plan.tasks[unit.id] = HOLD


def tow_harbors(chart: Chart) -> None:
    """To a coast where troops are out of supply, or else along with the transports."""
    picture, navies = chart.picture, chart.navies
    if not (tugs := [each.unit for each in chart.free.values() if each.harbor]):
        return
    stranded = [each.hex for each in chart.overseas if not picture.lines.supplies(each.hex)]
    ground = set[Place]().union(*map(picture.lines.region, stranded))
    ground |= {
        beach
        for beach in chart.landings
        if beach not in chart.waters.ports and not picture.holds(beach)
    }
    for unit in tugs:
        ways = chart.ways(unit)
        sites = ((zone, p) for zone in ways for p in chart.waters.coasts[zone] if p in ground)
        if site := next(sites, None):
            zone, beach = site
            chart.send_along(unit, ways[zone])
            if zone in navies.zones_of(unit):
                chart.plan.assign(unit, PlaceHarbor(beach))
            ground = {p for p in ground if chart.mass_of[p] != chart.mass_of[beach]}
        elif ahead := next(filter(ways.__contains__, chart.escorts_wanted), None):
            chart.send_along(unit, ways[ahead])
