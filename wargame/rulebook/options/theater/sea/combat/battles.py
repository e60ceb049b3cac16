"""Who finds whom in each zone, and what the battle leaves of them (NV4, NV5)."""

from collections import Counter
from collections.abc import Mapping
from itertools import chain

from wargame.rulebook.forces.units import Domain, Holdings, Unit, pooled
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.battles.dice_battle.numbers import DiceNumbers
from wargame.rulebook.options.theater.sea.combat.dice_battles import (
    chance_with_dice,
    fight_with_dice,
)
from wargame.rulebook.options.theater.sea.combat.gunnery import (
    Forces,
    chance_of_winning,
    fight,
    rolls_for,
)
from wargame.rulebook.options.theater.sea.navies import Navies, is_at_war
from wargame.rulebook.options.theater.sea.ships import Squadron
from wargame.rulebook.options.theater.sea.transport.cargo import sink
from wargame.rulebook.sides import Side
from wargame.rulebook.state.dice import NO_DICE
from wargame.rulebook.state.phases import Moving
from wargame.rulebook.state.shipping import HuntsSubmarines


def fight_for_the_zones(navies: Navies, turn: Moving) -> None:
    """A forecast has no dice, and so leaves the battles unfought."""
    if numbers := navies.table.rules.option(DiceNumbers):
        fight_with_dice(numbers, navies, turn)
        return
    if navies.table.dice is NO_DICE:
        return
    zones = {zone: navies.foes(there) for zone, there in navies.at_sea().items()}
    fleets = {s: {z for z in zones if any(map(navies.seeks, zones[z][s]))} for s in Side}
    for zone, there in zones.items():
        if all(there.values()) and any(zone in each for each in fleets.values()):
            found = {side: _found(navies, zone, there[side], fleets) for side in Side}
            if all(found.values()):
                _fight(navies, turn, zone, found, fleets)


def chance_at_sea(navies: Navies, forces: Forces, side: Side, trials: int) -> int:
    """The chance in percent that a side's attack wins, by whichever rules fight it."""
    if numbers := navies.table.rules.option(DiceNumbers):
        ships = {each: [squadron.unit for squadron in forces[each]] for each in Side}
        return round(100 * chance_with_dice(numbers, navies.table, ships, side))
    return chance_of_winning(navies.sea, forces, side, trials)


def spot_percent(navies: Navies, unit: Unit) -> float:
    """The chance that an enemy fleet in its zone finds a raider."""
    sea, table, stealth = navies.sea, navies.table, navies.sea.submarine_stealth
    if not navies.squadron(unit).is_submerged:
        return sea.spot_percent
    for option in table.rules.options_of(HuntsSubmarines):
        stealth = option.submarine_stealth(stealth, table, unit.side.enemy)
    return sea.spot_percent / stealth


def _found(
    navies: Navies, zone: Place, units: list[Unit], fleets: Mapping[Side, set[Place]]
) -> list[Unit]:
    table, in_the_open = navies.table, navies.in_the_open(units)
    found = []
    for unit in units:
        if unit in in_the_open:
            found.append(unit)
        elif zone in fleets[unit.side.enemy] and (
            100 * table.dice.roll("NV4", table.start.turn, unit.id) < spot_percent(navies, unit)
        ):
            navies.tell("NV4", unit, "spotted")
            found.append(unit)
    return found


def _fight(
    navies: Navies,
    turn: Moving,
    zone: Place,
    found: Mapping[Side, list[Unit]],
    fleets: Mapping[Side, set[Place]],
) -> None:
    table = navies.table
    before = {side: list(map(navies.squadron, found[side])) for side in Side}
    rolls = rolls_for(table.dice, "NV5", table.start.turn, zone)
    battle = fight(navies.sea, before, _air_guns(navies, zone), rolls)
    sunk = {s: pooled(map(_sunk, before[s], battle.after[s])) for s in Side}
    for side in Side:
        navies.tell_of_battle("NV5", zone, found[side], battle.winner, sunk[side.enemy])
        for was, now in zip(before[side], battle.after[side], strict=True):
            _suffer(navies, was, now)
            unit = table.units[was.unit.id]
            if not unit.hex:
                turn.orders.pop(unit.id, None)
            elif battle.winner is side.enemy:
                _withdraw(navies, turn, unit, fleets[side.enemy])


def _air_guns(navies: Navies, zone: Place) -> Counter[Side]:
    table, guns = navies.table, Counter[Side]()
    for unit in table.afield(Domain.AIR):
        on_the_coast = zone in navies.waters.zones_off(table.hex_of(unit.id))
        roll = 100 * table.dice.roll("NV5", table.start.turn, zone, "air", unit.id)
        if on_the_coast and is_at_war(table, unit) and roll < navies.sea.air_percent:
            navies.tell("NV5", unit, "air_joined", to=zone)
            guns[unit.side] += navies.sea.air_guns
    return guns


def _sunk(was: Squadron, now: Squadron) -> Holdings:
    return Counter(was.holdings) - Counter(now.holdings)


def _suffer(navies: Navies, was: Squadron, now: Squadron) -> None:
    unit = was.unit
    if not sink(navies, unit, now.holdings, "NV5"):
        return
    if now.damage and now.afloat < was.afloat:
        navies.tell("NV5", unit, "damaged", number=now.damage)
    damage = {**navies.state.damage, unit.id: now.damage}
    navies.keep(damage={id: hits for id, hits in damage.items() if hits})


def _withdraw(navies: Navies, turn: Moving, unit: Unit, enemy_fleets: set[Place]) -> None:
    """To the nearest friendly port on the zone, or else toward one, or else nowhere."""
    waters, zone = navies.waters, navies.zone_of(unit)
    if unit.id in turn.orders:
        navies.call_off(turn, unit, "NV5", "sea.beaten")
    ports = navies.ports_on(zone, unit.side)
    refuge = min(ports, key=lambda port: waters.board.distance(port, zone), default=None)
    if not refuge:
        ways = navies.ways_from(unit, navies.next_to(zone, unit), lambda z: z not in enemy_fleets)
        homeward = (way[0] for end, way in ways.items() if navies.ports_on(end, unit.side))
        refuge = next(chain(homeward, ways), None)
    if refuge:
        navies.tell("NV5", unit, "withdrew", to=refuge)
        navies.put(unit, refuge)
