"""Warships escort, keep the lanes and fight at good odds. Submarines go for the convoys."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping

from wargame.computer.sea.chart import BAD_ODDS, GOOD_ODDS, Chart
from wargame.rulebook.forces.orders import CHOICES, Disposition
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.theater.sea.numbers import Yard
from wargame.rulebook.options.theater.sea.ships import Squadron
from wargame.rulebook.options.theater.sea.tasks import Bombard
from wargame.rulebook.options.theater.sea.voyages import yard_of
from wargame.rulebook.rules.stacking import barring, turned_back

CRIPPLED = 0.25
"""The share of its hull that a unit loses before it goes home."""


def send_for_repairs(chart: Chart) -> None:
    for squadron in list(chart.free.values()) if chart.sea.repair else ():
        unit, here = squadron.unit, chart.place_of(squadron.unit)
        if not squadron.damage or chart.navies.table.cargo_of(unit.id):
            continue
        if chart.sea.repair_at is Yard.ANYWHERE:
            return
        if yard_of(chart.navies, unit, here, chart.picture.lines):
            chart.send(unit, here)
        elif here in chart.waters.names and squadron.damage >= CRIPPLED * squadron.hull:
            _make_for_port(chart, unit)


def send_submarines(chart: Chart) -> None:
    """After convoys. With no convoys or ports, they lie off the enemy's coasts."""
    hunters, prey = Counter[Place](), set(chart.convoy_zones(chart.side.enemy))
    if not (chart.sea.convoys or chart.sea.needs_ports):
        shores = (p for p, by in chart.picture.position.control.items() if by is chart.side.enemy)
        zones = (z for p in shores if chart.navies.is_open(p) for z in chart.waters.zones_off(p))
        prey = set(filter(chart.is_clear, zones))
    for unit in [each.unit for each in chart.free.values() if each.is_submerged]:
        ways = chart.ways(unit, safely=False)
        grounds = (zone for zone in ways if zone in prey and hunters[zone] < chart.sea.raiders)
        if zone := next(grounds, None):
            hunters[zone] += 1
            chart.send_along(unit, ways[zone])


def station_warships(chart: Chart) -> None:
    """Each zone that matters gets what it needs, in turn. The rest join the first."""
    wanted = (
        *chart.escorts_wanted,
        *chart.lanes_needed(),
        *chart.convoy_zones(chart.side),
        *chart.enemy,
        *chart.convoy_zones(chart.side.enemy),
    )
    warships = [each for each in chart.free.values() if each.can_seek_battle]
    ways = {each.unit.id: chart.ways(each.unit, safely=False) for each in warships}
    served = [zone for zone in dict.fromkeys(wanted) if _serve(chart, zone, warships, ways)]
    for unit in (each.unit for each in warships if each.unit.id in chart.free):
        if zone := next(filter(ways[unit.id].__contains__, served), None):
            chart.send_along(unit, ways[unit.id][zone])
    for zone in chart.lanes_needed():
        if chart.is_clear(zone) and all(chart.end_of(unit) != zone for unit in chart.own):
            _send_a_transport(chart, zone)


def _serve(
    chart: Chart,
    zone: Place,
    warships: list[Squadron],
    ways: Mapping[str, Mapping[Place, tuple[Place, ...]]],
) -> bool:
    """Send the nearest, enough for the enemy there and if possible for that in the next zones."""
    able = [each for each in warships if each.unit.id in chart.free and zone in ways[each.unit.id]]
    able.sort(key=lambda each: (len(ways[each.unit.id][zone]), -each.guns))
    if not able or chart.odds(able, zone) < GOOD_ODDS:
        return False
    near = (zone, *chart.waters.adjacent[zone])
    count = bisect_left(
        range(1, len(able)), True, key=lambda n: chart.odds(able[:n], *near) >= GOOD_ODDS
    )
    for each in able[: count + 1]:
        chart.send_along(each.unit, ways[each.unit.id][zone])
    return True


def _send_a_transport(chart: Chart, zone: Place) -> None:
    idle = (each.unit for each in chart.free.values() if each.lift)
    ways = [(way, unit) for unit in idle if (way := chart.ways(unit).get(zone)) is not None]
    if ways:
        way, unit = min(ways, key=lambda each: len(each[0]))
        chart.send_along(unit, way)


def keep_out_of_danger(chart: Chart) -> None:
    """No one enters a zone except at good odds, or stays in one at bad."""
    surface = [each for each in chart.commanded if not each.is_submerged]
    for entering, least in ((True, GOOD_ODDS), (False, BAD_ODDS)):
        for zone in chart.enemy:
            if chart.odds(chart.fleet_in(zone), zone) >= least:
                continue
            for unit in (each.unit for each in surface if chart.end_of(each.unit) == zone):
                if entering and chart.place_of(unit) != zone:
                    chart.plan.tasks.pop(unit.id, None)
                    chart.send(unit, chart.place_of(unit))
                elif not entering:
                    chart.plan.tasks.pop(unit.id, None)
                    _make_for_port(chart, unit)
    for unit in (each.unit for each in surface if each.can_seek_battle):
        end = chart.end_of(unit)
        avoids = end in chart.enemy and chart.odds(chart.fleet_in(end), end) < BAD_ODDS
        if avoids == chart.navies.seeks(unit) and unit.id not in chart.plan.given.dispositions:
            chart.plan.dispositions[unit.id] = {
                Disposition.AT_SEA: CHOICES[Disposition.AT_SEA][avoids]
            }


def wait_for_room(chart: Chart) -> None:
    """A unit that a full zone would turn back stays where it is (CS4)."""
    if not (limits := chart.picture.rules.craft_limits):
        return
    sailing = (unit for unit in chart.own if chart.end_of(unit) != chart.place_of(unit))
    bound = {unit.id: chart.navies.water_at(unit, chart.end_of(unit)) for unit in sailing}
    back = turned_back(chart.own, bound, lambda _, there, unit: barring(limits, there, unit))
    for unit in (each.unit for each in chart.commanded if each.unit.id in back):
        chart.plan.tasks.pop(unit.id, None)
        chart.send(unit, chart.place_of(unit))


def _make_for_port(chart: Chart, unit: Unit) -> None:
    """With no ports, for the nearest friendly coast with no enemy fleet off it."""
    for zone, way in chart.ways(unit).items():
        shores = (p for p in chart.waters.coasts[zone] if chart.navies.is_shore(p, chart.side))
        if not chart.sea.needs_ports and chart.is_clear(zone) and any(shores):
            chart.send_along(unit, way)
            return
        ports = filter(chart.picture.lines.supplies, chart.navies.ports_on(zone, chart.side))
        if port := max(ports, key=lambda p: chart.picture.range_to_enemy.get(p, 99), default=None):
            chart.send_along(unit, (*way, port))
            return


def bombard(chart: Chart) -> None:
    """For a landing if there is one, and else for an attack along the coast."""
    attacked = [step.target for step in chart.plan.draft.steps.values() if step.target]
    held = chart.picture.stacks[chart.side.enemy]
    for squadron in chart.commanded:
        unit, zone = squadron.unit, chart.end_of(squadron.unit)
        if not squadron.bombard or unit.id in chart.plan.tasks:
            continue
        for target in (*chart.landings, *attacked):
            if target in held and zone in chart.waters.zones_off(target):
                sails = chart.sea.sail_and_land and chart.zone_for(unit, Bombard(target)) == zone
                if sails or zone in chart.navies.zones_of(unit):
                    chart.plan.assign(unit, Bombard(target))
                    break
