"""Where a transport should land its troops."""

from collections.abc import Mapping
from typing import NamedTuple

from wargame.computer.sea.chart import Chart
from wargame.computer.sea.lands import Fronts
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.theater.nations.option import Nations
from wargame.rulebook.options.theater.nations.relations import barrier_for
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


def passage_for(
    chart: Chart,
    ship: Unit,
    force: list[Unit],
    fronts: Fronts,
    cargo: list[Unit],
    landed: Mapping[Place, list[Unit]],
) -> Passage | None:
    """The beach that brings the cargo soonest to an objective. `force` sails in company."""
    picture, table, best = chart.picture, chart.navies.table, None
    strength = sum(picture.rules.worth(unit.equipment) for unit in force)
    nations = picture.rules.option(Nations)
    is_barred = barrier_for(nations, table, ship) if nations else None
    ways = {**chart.ways(ship, safely=False), **chart.ways(ship)}
    for zone, way in ways.items():
        voyage = len(way) + NO_PORT * sum(not chart.is_clear(each) for each in way)
        for beach in chart.waters.coasts[zone] if not best or voyage <= best[0] else ():
            if not (goals := fronts.get(chart.mass_of[beach])):
                continue
            turns = voyage + min(picture.way(chart.side, goal)[beach] for goal in goals)
            if (best and turns > best[0]) or (is_barred and is_barred(zone, beach)):
                continue
            if (drawbacks := _drawbacks(chart, beach, strength, cargo, landed)) is not None:
                choice = turns + drawbacks, beach, zone
                best = min(best or choice, choice)
    return Passage(best[1], best[2], ways[best[2]]) if best else None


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
    no_port = NO_PORT * chart.sea.needs_ports
    if picture.holds(beach):
        is_supplied = chart.navies.is_port(beach, chart.side) or picture.lines.supplies(beach)
        return 0 if is_supplied else no_port
    if picture.pressure[chart.side].get(beach, 0) > TOO_EXPOSED * strength:
        return None
    drawbacks = FOREIGN + no_port * (beach not in chart.waters.ports)
    if picture.in_sight is not None and beach not in picture.in_sight:
        return drawbacks + UNSEEN_PORT * (beach in chart.waters.ports)
    if beach not in picture.stacks[enemy]:
        return drawbacks
    paid = all(table.formations[u.formation].assets >= table.rules.attack_cost(u) for u in cargo)
    ashore = strength * chart.sea.landing_percent / 100
    strong = ashore >= MARGIN * picture.resistance(enemy, beach)
    return drawbacks + UNDER_FIRE if paid and strong else None
