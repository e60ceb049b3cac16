"""Transports carry troops from land where there is no war to land where there is."""

from collections import Counter, defaultdict
from collections.abc import Container, Mapping
from math import inf
from typing import NamedTuple

from wargame.computer.plan import Plan
from wargame.computer.sea.chart import Chart
from wargame.rulebook.forces.orders import HOLD
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.theater.sea.checks import fault_in_embarking
from wargame.rulebook.options.theater.sea.tasks import Embark, Land, PlaceHarbor
from wargame.rulebook.rules.stacking import broken

MARGIN = 1.3
"""How much more than an even chance it wants for a landing under fire."""
TOO_EXPOSED = 2.0
"""It lands next to no enemy that is so many times as strong."""
NO_PORT, UNDER_FIRE, FOREIGN, UNSEEN_PORT = 4.0, 2.0, 1.0, 6.0
"""What each drawback of a beach is worth, in turns. A port out of sight is likely to be held."""


class Passage(NamedTuple):
    beach: Place
    zone: Place
    way: tuple[Place, ...]


def ferry_troops(chart: Chart) -> None:
    transports = [each.unit for each in chart.free.values() if each.lift]
    if not transports:
        return
    table, fronts = chart.navies.table, _fronts(chart)
    spare = _spare_troops(chart, fronts)
    cargo = {ship.id: table.cargo_of(ship.id) for ship in transports}
    for ship in transports:
        while len(cargo[ship.id]) < chart.navies.squadron(ship).lift and (
            unit := _waiting_for(chart, ship, spare, fronts)
        ):
            spare.remove(unit)
            cargo[ship.id].append(unit)
            chart.plan.assign(unit, Embark(ship.id))
    landed: dict[Place, list[Unit]] = defaultdict(list)
    for ship in transports:
        if cargo[ship.id]:
            together = (s for s in transports if chart.place_of(s) == chart.place_of(ship))
            force = [unit for each in together for unit in cargo[each.id]]
            passage = _passage(chart, ship, force, fronts, cargo[ship.id], landed)
            _carry(chart, ship, cargo[ship.id], passage, landed)
        else:
            _fetch(chart, ship, spare, fronts)


def _fronts(chart: Chart) -> dict[Place, list[int]]:
    """By land mass, the objectives that are still to be taken, or that have the enemy near."""
    picture, fronts = chart.picture, defaultdict(list)
    invaded = {chart.mass_of.get(each.hex) for each in picture.pieces[chart.side.enemy]}
    for number, place in enumerate(picture.objectives):
        mass = chart.mass_of[place]
        if chart.navies.is_open(place) and (mass in invaded or not picture.holds(place)):
            fronts[mass].append(number)
    return dict(fronts)


def _spare_troops(chart: Chart, fronts: Container[Place]) -> list[Unit]:
    """The strongest first. Each objective of a quiet land keeps one unit, from the weakest."""
    picture, plan = chart.picture, chart.plan
    garrisons = Counter(chart.mass_of[place] for place in picture.objectives)
    spare = []
    for piece in sorted(
        plan.posts, key=lambda each: (each.hex not in picture.place_of, each.strength)
    ):
        mass = chart.mass_of[piece.hex]
        garrisons[mass] -= 1
        moves = picture.rules.kinds[piece.unit.kind].moves and piece.id not in plan.tasks
        if mass not in fronts and garrisons[mass] < 0 and moves:
            spare.append(piece.unit)
    return spare[::-1]


def _waiting_for(
    chart: Chart, ship: Unit, spare: list[Unit], fronts: Mapping[Place, list[int]]
) -> Unit | None:
    """A unit that can embark now, and that would have somewhere to land."""
    able = (unit for unit in spare if not fault_in_embarking(chart.navies, unit, Embark(ship.id)))
    unit = next(able, None)
    return unit if unit and _passage(chart, ship, [unit], fronts, [unit], {}) else None


def _passage(
    chart: Chart,
    ship: Unit,
    force: list[Unit],
    fronts: Mapping[Place, list[int]],
    cargo: list[Unit],
    landed: Mapping[Place, list[Unit]],
) -> Passage | None:
    """The beach that brings the cargo soonest to an objective. `force` sails in company."""
    picture, choices = chart.picture, []
    strength = sum(picture.rules.worth(unit.equipment) for unit in force)
    ways = chart.ways(ship, safely=False) | chart.ways(ship)
    for zone, way in ways.items():
        for beach in chart.waters.coasts[zone]:
            goals = fronts.get(chart.mass_of[beach])
            if (
                goals
                and (drawbacks := _drawbacks(chart, beach, strength, cargo, landed)) is not None
            ):
                march = min(picture.way(chart.side, goal)[beach] for goal in goals)
                danger = sum(not chart.is_clear(each) for each in way)
                choices.append((len(way) + NO_PORT * danger + march + drawbacks, beach, zone))
    if not choices:
        return None
    _, beach, zone = min(choices)
    return Passage(beach, zone, ways[zone])


def _drawbacks(
    chart: Chart,
    beach: Place,
    strength: float,
    cargo: list[Unit],
    landed: Mapping[Place, list[Unit]],
) -> float | None:
    """None if it will not do at all."""
    picture, table, enemy = chart.picture, chart.navies.table, chart.side.enemy
    friends = [unit for unit in table.units_in(beach) if unit.side is chart.side]
    if broken(table.limits, [*friends, *landed.get(beach, ()), *cargo]):
        return None
    if picture.holds(beach):
        return (
            0
            if chart.navies.is_port(beach, chart.side) or picture.lines.supplies(beach)
            else NO_PORT
        )
    if picture.pressure[chart.side].get(beach, 0) > TOO_EXPOSED * strength:
        return None
    drawbacks = FOREIGN + NO_PORT * (beach not in chart.waters.ports)
    if picture.in_sight is not None and beach not in picture.in_sight:
        return drawbacks + UNSEEN_PORT * (beach in chart.waters.ports)
    if beach not in picture.stacks[enemy]:
        return drawbacks
    paid = all(table.formations[u.formation].assets >= table.rules.attack_cost(u) for u in cargo)
    ashore = strength * chart.sea.landing_percent / 100
    strong = ashore >= MARGIN * picture.resistance(enemy, beach)
    return drawbacks + UNDER_FIRE if paid and strong else None


def _carry(
    chart: Chart,
    ship: Unit,
    cargo: list[Unit],
    passage: Passage | None,
    landed: dict[Place, list[Unit]],
) -> None:
    """Cargo that only embarks this turn cannot land until the next."""
    if not passage:
        chart.send(ship, chart.place_of(ship))
        return
    chart.send_along(ship, passage.way)
    chart.escorts_wanted += passage.way[:1] or [passage.zone]
    if passage.zone in chart.navies.zones_of(ship) and any(unit.aboard for unit in cargo):
        landed[passage.beach] += cargo
        chart.landings[passage.beach] = passage.zone
        chart.plan.assign(ship, Land(passage.beach))


def _fetch(chart: Chart, ship: Unit, spare: list[Unit], fronts: Mapping[Place, list[int]]) -> None:
    """The ship makes for the zone off a port, and the troops for the port."""
    navies, distance, ways = chart.navies, chart.picture.board.distance, chart.ways(ship)
    meetings = [
        (max(len(way), distance(here, port)), number, port, zone)
        for number, unit in enumerate(spare if fronts else ())
        for zone, way in ways.items()
        for port in navies.ports_on(zone, chart.side)
        if chart.mass_of[port] == chart.mass_of[here := navies.table.hex_of(unit.id)]
    ]
    if meetings:
        _, number, port, zone = min(meetings)
        chart.send_along(ship, () if navies.port_of(ship) == port else ways[zone])
        _march(chart.plan, spare.pop(number), port)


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
    stranded = [each.hex for each in chart.overseas if not picture.lines.supplies(each.hex)]
    ground = set[Place]().union(*map(picture.lines.region, stranded))
    ground |= {
        beach
        for beach in chart.landings
        if beach not in chart.waters.ports and not picture.holds(beach)
    }
    for unit in [each.unit for each in chart.free.values() if each.harbor]:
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
