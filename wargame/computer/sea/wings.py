"""Once the ships have their orders, wings cover landings, strike ships and fill the carriers."""

from collections import defaultdict

from wargame.computer.air import is_transport
from wargame.computer.sea.chart import Chart
from wargame.rulebook.forces.units import Domain, Unit, pooled
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.theater.air.missions import Rebase, Strike
from wargame.rulebook.options.theater.air.numbers import is_clear
from wargame.rulebook.options.theater.air.option import Air
from wargame.rulebook.options.theater.holds import fits
from wargame.rulebook.options.theater.nations.relations import spares
from wargame.rulebook.options.theater.sea.transport.decks import Decks
from wargame.rulebook.rules.stacking import barring

OVERWHELMING = 2
"""By themselves, wings strike a fleet if they are worth so many times as much."""


def fly_over_the_sea(chart: Chart) -> None:
    if air := chart.picture.rules.option(Air):
        if air.strikes_at_sea:
            _strike(chart, air)
        _fill_the_decks(chart, air)


def _idle(chart: Chart, air: Air) -> list[Unit]:
    """Those that were only to move their bases may have better to do."""
    plan, wings = chart.plan, chart.navies.table.afield(Domain.AIR)
    own = (wing for wing in wings if plan.is_free(wing) and not is_transport(air, wing))
    return [w for w in own if w.id not in plan.tasks or isinstance(plan.tasks[w.id].task, Rebase)]


def _strike(chart: Chart, air: Air) -> None:
    picture, plan, table = chart.picture, chart.plan, chart.navies.table
    tasks, idle = {id: order.task for id, order in plan.tasks.items()}, _idle(chart, air)
    defended = [beach for beach in chart.landings if beach in picture.stacks[chart.side.enemy]]
    for target in (*defended, *chart.enemy):
        before = [table.units[id] for id, task in tasks.items() if task == Strike(target)]
        raid: list[Unit] = []
        for wing in idle:
            near = picture.board.distance(table.hex_of(wing.id), target) <= air.radius_of(wing)
            if near and not barring(table.rules.craft_limits, [*before, *raid], wing):
                raid.append(wing)
        if raid and (target in defended or _is_worth_striking(chart, target, raid)):
            for wing in raid:
                plan.assign(wing, Strike(target))
                idle.remove(wing)


def _is_worth_striking(chart: Chart, zone: Place, raid: list[Unit]) -> bool:
    worth, ships = chart.picture.rules.worth, [each.unit for each in chart.enemy[zone]]
    if spares(chart.navies.table, raid[0], (each.id for each in ships)):
        return False
    own, theirs = (worth(pooled(each.equipment for each in units)) for units in (raid, ships))
    return bool(chart.fleet_in(zone)) or own >= OVERWHELMING * theirs


def _fill_the_decks(chart: Chart, air: Air) -> None:
    """With wings that have nothing to do, and that are out of range of the enemy."""
    picture, table, decks = chart.picture, chart.navies.table, Decks(chart.navies.table)
    carriers: dict[Place, list[Unit]] = defaultdict(list)
    aboard: dict[Place, list[Unit]] = defaultdict(list)
    for (side, place), ships in decks.carriers.items():
        ends = [chart.end_of(ship) for ship in ships] if side is chart.side else []
        for end in dict.fromkeys(ends):
            aboard[end] += (w for w in table.afield(Domain.AIR) if w.hex == place)
        for ship, end in zip(ships, ends, strict=False):
            carriers[end].append(ship)
    for wing in _idle(chart, air) if carriers else ():
        base = table.hex_of(wing.id)
        if base in picture.board.water or base in picture.range_to_enemy:
            continue
        for zone, ships in carriers.items():
            near = zone in picture.board.water and is_clear(table, base, zone)
            if near and picture.board.distance(base, zone) <= air.move_of(wing):
                aircraft = pooled(each.equipment for each in (*aboard[zone], wing))
                if fits(decks.of(ships), decks.costs, aircraft):
                    aboard[zone].append(wing)
                    chart.plan.assign(wing, Rebase(zone))
                    break
