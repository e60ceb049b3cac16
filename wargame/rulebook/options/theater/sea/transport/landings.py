"""Landings, artificial harbors and shore bombardment (NV10 to NV13).

While it fights for a beach, a unit stands in the water off it, and is still `aboard`.
"""

from collections import Counter
from itertools import chain

from wargame.rulebook.forces.orders import Refusal
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.battles.dice_battle.numbers import DiceNumbers
from wargame.rulebook.options.battles.forts import Fortified
from wargame.rulebook.options.theater.nations.numbers import NationNumbers
from wargame.rulebook.options.theater.nations.relations import barrier_for
from wargame.rulebook.options.theater.sea.navies import Navies, tasks_of
from wargame.rulebook.options.theater.sea.tasks import Bombard, Land, PlaceHarbor
from wargame.rulebook.options.theater.sea.transport.cargo import lose_at_sea
from wargame.rulebook.rules.stacking import broken
from wargame.rulebook.state.battle import Thrust
from wargame.rulebook.state.dice import NO_DICE
from wargame.rulebook.state.events import Event, What, Why
from wargame.rulebook.state.phases import Finishing, Moving
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps import checking

LOST_ON_THE_BEACH = "sea.lost_on_the_beach"


def land(navies: Navies, turn: Moving) -> None:
    """Once everyone else has moved, so that it is known who stands on the beach."""
    table = navies.table
    for ship, task in tasks_of(turn, Land):
        del turn.orders[ship.id]
        navies.tell("NV10", ship, "lowered_boats", to=task.target)
        start = navies.waters.offshore(task.target, navies.zone_of(ship))
        for unit in sorted(table.cargo_of(ship.id), key=lambda each: each.is_hq):
            _land(navies, turn, unit, Thrust(start, (task.target,)))
    turn.attacks = {id: turn.attacks[id] for id in table.in_roster_order(turn.attacks)}
    turn.meetings = {id: turn.meetings[id] for id in table.in_roster_order(turn.meetings)}


def _land(navies: Navies, turn: Moving, unit: Unit, thrust: Thrust) -> None:
    table, beach = navies.table, thrust.target
    defended = bool(table.combat_units_in(beach, unit.side.enemy))
    contested = any(each.target == beach for each in turn.meetings.values())
    if fault := _hindrance(navies, turn, unit, beach, defended=defended, contested=contested):
        table.note(What.TASK_CUT, "NV10", unit, to=beach, cause=fault)
        return
    if not (defended or contested) and _is_beaten_by_a_fort(navies, unit, beach):
        navies.tell("NV10", unit, "beaten_by_fort", to=beach)
        return
    table.change(unit.id, hex=thrust.start)
    unit = table.units[unit.id]
    if defended:
        checking.pay_for(table, unit, thrust, "NV10")
        turn.attacks[unit.id] = thrust
    elif contested:
        table.note(What.MET, "NV10", unit, to=beach)
        turn.meetings[unit.id] = thrust
    else:
        navies.tell("NV10", unit, "landed", to=beach)
        table.change(unit.id, aboard=None)
        table.march(unit.id, thrust.path)


def _hindrance(
    navies: Navies, turn: Moving, unit: Unit, beach: Place, *, defended: bool, contested: bool
) -> str | None:
    table = navies.table
    if unit.is_hq and (contested or table.control.get(beach) is not unit.side):
        return "sea.hq_needs_a_beachhead"
    # The ship's order was checked, but its cargo may be another nation's (NA8, NA9).
    nations = table.rules.option(NationNumbers)
    stopper = barrier_for(nations, table, unit) if nations else None
    if stopper and (stop := stopper(table.hex_of(unit.aboard or unit.id), beach)):
        return stop.cause
    if defended and not table.rules.kinds[unit.kind].assaults:
        return Refusal.CANNOT_ASSAULT
    if defended and table.formations[unit.formation].assets < table.rules.attack_cost(unit):
        return Refusal.NO_ASSET
    thrusts = chain(turn.attacks.items(), turn.meetings.items())
    boats = (table.units[id] for id, each in thrusts if each.target == beach)
    wave = [each for each in boats if each.aboard] + table.units_in(beach)
    crowded = broken(table.limits, [unit, *(each for each in wave if each.side is unit.side)])
    return Why.NO_ROOM if crowded else None


def _is_beaten_by_a_fort(navies: Navies, unit: Unit, beach: Place) -> bool:
    """One roll serves all who come to the beach."""
    table = navies.table
    if beach not in table.state(Fortified).hexes or table.dice is NO_DICE:
        return False
    roll = 100 * table.dice.roll("NV10", table.start.turn, beach)
    return table.control.get(beach) is unit.side.enemy and roll < navies.sea.fort_percent


def clear_the_boats(navies: Navies, turn: Moving) -> None:
    """The beach may have emptied after all (M4), and then there is no battle."""
    for unit in _landing(navies.table):
        if unit.id not in turn.attacks and unit.id not in turn.meetings:
            _end_landing(navies, unit)


def end_landings(navies: Navies, turn: Finishing) -> None:
    """NV11."""
    table = navies.table
    if not (landing := _landing(table)):
        return
    zones = navies.at_sea()
    victors = {id: turn.winners[b.hex] for b in turn.moved.battles for id in b.thrusts}
    for unit in landing:
        there = zones.get(navies.waters.zone_of.get(table.hex_of(unit.id), table.hex_of(unit.id)))
        covered = there and any(map(navies.seeks, there[unit.side]))
        if victors.get(unit.id) is unit.side.enemy and not covered:
            lose_at_sea(table, unit, "NV11", LOST_ON_THE_BEACH, unit.hex)
        else:
            _end_landing(navies, unit)


def _landing(table: Table) -> list[Unit]:
    return [unit for unit in table.units.values() if unit.is_landing]


def _end_landing(navies: Navies, unit: Unit) -> None:
    if unit.hex in navies.table.board.water:
        navies.tell("NV11", unit, "reembarked")
        navies.table.change(unit.id, hex=None)
    else:
        navies.table.change(unit.id, aboard=None)


def bombard(navies: Navies, turn: Moving) -> None:
    """It tells only in a battle for the place, so with none the ships hold their fire."""
    table, points = navies.table, Counter[Place]()
    attacked = {(each.target, table.units[id].side) for id, each in turn.attacks.items()}
    for ship, task in tasks_of(turn, Bombard):
        if not navies.seeks(ship):
            navies.call_off(turn, ship, "NV13", "sea.avoiding")
        elif (task.target, ship.side) not in attacked:
            navies.call_off(turn, ship, "NV13", "sea.no_attack")
        else:
            del turn.orders[ship.id]
            if table.rules.option(DiceNumbers):
                turn.joining[ship.id] = task.target
            else:
                points[task.target] += navies.squadron(ship).bombard
            navies.tell("NV13", ship, "bombarded", to=task.target)
    told = {place: left for place, n in points.items() if (left := n - cover(navies, place)) > 0}
    if told:
        navies.keep(bombarded=told)


def cover(navies: Navies, place: Place) -> int:
    sea, land = navies.sea, navies.table.board.geography
    return max(
        land.number_for(land.terrain_of(place), sea.cover, 0),
        sea.port_cover * (place in navies.waters.ports),
        sea.fort_cover * (place in navies.table.state(Fortified).hexes),
    )


def place_harbors(navies: Navies, turn: Finishing) -> None:
    """After the battles, so that a harbor can come in behind its landing."""
    table, orders = navies.table, turn.moved.pending.units
    for id in table.in_roster_order(orders):
        ship, task = table.units[id], orders[id].task
        if not isinstance(task, PlaceHarbor):
            continue
        item = navies.squadron(ship).harbor
        if not item or table.control.get(task.target) is not ship.side:
            why = "sea.no_beachhead" if item else "sea.no_harbor"
            table.note(What.TASK_CUT, "NV12", ship, cause=why)
            continue
        last = table.start.turn + navies.sea.harbor_turns
        navies.tell(
            "NV12", ship, "harbor_placed", to=task.target, number=last, equipment={item: -1}
        )
        navies.keep(harbors={**navies.state.harbors, task.target: last})
        left = dict(Counter(ship.equipment) - Counter({item: 1}))
        table.change(id, equipment=left, hex=ship.hex if left else None)


def lose_harbors(navies: Navies, *, worn_out: bool = False) -> None:
    """To the enemy, or at the end of their last turn to the sea."""
    table, harbors = navies.table, navies.state.harbors
    placed = {e.to: e.side for e in table.events if e.cause == "sea.harbor_placed"}
    lost = [
        place
        for place, last in harbors.items()
        if table.control.get(place) is not placed.get(place, table.start.control.get(place))
        or (worn_out and last <= table.start.turn)
    ]
    if lost:
        navies.keep(harbors={place: last for place, last in harbors.items() if place not in lost})
        table.events += (Event(What.OPTIONAL, "NV12", hex=p, cause="sea.harbor_lost") for p in lost)
