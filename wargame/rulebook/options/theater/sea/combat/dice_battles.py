"""Under the dice battle: who fights for each zone, ships and aircraft together (DB11)."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from wargame.rulebook.forces.units import Domain, Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.battles.dice_battle.clashes import (
    Outcome,
    chances_in,
    is_a_fight,
    settle,
)
from wargame.rulebook.options.battles.dice_battle.muster import Clash, Muster
from wargame.rulebook.options.battles.dice_battle.numbers import DiceNumbers
from wargame.rulebook.options.theater.air.missions import Strike
from wargame.rulebook.options.theater.air.sorties import Sorties
from wargame.rulebook.options.theater.air.words import NO_TARGET, SHOT_DOWN
from wargame.rulebook.options.theater.nations.relations import spares
from wargame.rulebook.options.theater.sea.navies import Navies
from wargame.rulebook.options.theater.sea.tasks import Inshore
from wargame.rulebook.options.theater.sea.transport.cargo import sink
from wargame.rulebook.sides import Side
from wargame.rulebook.state.events import What
from wargame.rulebook.state.phases import Moving
from wargame.rulebook.state.table import Table

Forces = Mapping[Side, Sequence[Unit]]


def fight_with_dice(numbers: DiceNumbers, navies: Navies, turn: Moving) -> None:
    sorties, table, zones = Sorties(numbers, turn), navies.table, navies.at_sea()
    strikes: dict[Place, list[Unit]] = defaultdict(list)
    for place, wings in sorties.ordered(Strike).items():
        if place in table.board.water:
            strikes[navies.waters.zone_of.get(place, place)] += wings
    for zone, wings in strikes.items():
        sorties.take_off(wings, zone)
    contested = (zone for zone, there in zones.items() if all(there.values()))
    battles = {}
    for zone in sorted({*contested, *strikes}):
        wings = strikes.get(zone, [])
        found = _found(numbers, navies, zones.get(zone, {}), wings)
        sides = _attackers(numbers, navies, zone, found)
        if sides and all(found.values()):
            battles[zone] = found, sides
        for wing in wings if zone not in battles else ():
            table.note(What.OPTIONAL, "DB11", wing, to=zone, cause=NO_TARGET)
    fleets = ((zone, side, found) for zone, (found, _) in battles.items() for side in Side)
    sorties.rise({(z, s): found[s.enemy] for z, s, found in fleets if _ships(found[s])})
    for zone, (found, sides) in battles.items():
        ships = [ship for side in Side for ship in _ships(found[side])]
        sorties.dogfight(zone, strikes.get(zone, []), ships)
        clash = Clash(Domain.SEA, zone, sides, [*ships, *sorties.over(zone)])
        if is_a_fight(numbers, table, clash) and (outcome := settle(numbers, table, clash)):
            _conclude(navies, sorties, clash, outcome)


def chance_with_dice(numbers: DiceNumbers, table: Table, ships: Forces, side: Side) -> float:
    """The chance that a side's ships win if they attack. Each side's carrier wings join in."""
    units = [ship for each in Side for ship in ships[each]]
    decks = {(ship.hex, ship.side) for ship in units}
    wings = [wing for wing in table.afield(Domain.AIR) if (wing.hex, wing.side) in decks]
    zone = next(filter(None, (ship.hex for ship in ships[side])))
    clash = Clash(Domain.SEA, zone, (side,), [*units, *wings])
    return chances_in(Muster(numbers, table.rules, table, clash), side).win


def can_attack(numbers: DiceNumbers, unit: Unit) -> bool:
    return any(values.attack for values in numbers.types_in(unit))


def seeks_battle(numbers: DiceNumbers, navies: Navies, ship: Unit) -> bool:
    return ship.id not in navies.state.avoiding and can_attack(numbers, ship)


def _ships(units: Sequence[Unit]) -> list[Unit]:
    return [unit for unit in units if unit.domain is Domain.SEA]


def _evades(numbers: DiceNumbers, unit: Unit) -> bool:
    return all(values.evades for values in numbers.types_in(unit))


def _found(numbers: DiceNumbers, navies: Navies, ships: Forces, wings: Sequence[Unit]) -> Forces:
    """Each side's ships and strikes, but for those that slip away or are bound by a pact."""
    there = {s: [*ships.get(s, ()), *(wing for wing in wings if wing.side is s)] for s in Side}

    def stays_out(unit: Unit) -> bool:
        enemies = there[unit.side.enemy]
        hunted = any(each.anti_submarine for enemy in enemies for each in numbers.types_in(enemy))
        hides = unit.id in navies.state.avoiding and _evades(numbers, unit) and not hunted
        return hides or spares(navies.table, unit, (enemy.id for enemy in enemies))

    return {side: [unit for unit in units if not stays_out(unit)] for side, units in there.items()}


def _attackers(numbers: DiceNumbers, navies: Navies, zone: Place, found: Forces) -> list[Side]:
    """Of the sides that seek battle, those that are new to the zone, or else all of them."""
    table = navies.table

    def was_there(unit: Unit) -> bool:
        before = table.start.units.get(unit.id, unit).hex
        return before is not None and navies.waters.zone_of.get(before) == zone

    def seeks(unit: Unit) -> bool:
        return unit.domain is Domain.AIR or seeks_battle(numbers, navies, unit)

    eager = [side for side in Side if any(map(seeks, found[side]))]
    eager.sort(key=lambda side: min(table.roster[unit.id] for unit in found[side]))
    return [side for side in eager if not any(map(was_there, _ships(found[side])))] or eager


def _conclude(navies: Navies, sorties: Sorties, clash: Clash, outcome: Outcome) -> None:
    """No one withdraws. Ships that have not cleared the zone do nothing inshore."""
    table, turn = navies.table, sorties.turn
    for side in Side:
        units = [unit for unit in clash.units if unit.side is side]
        navies.tell_of_battle("DB11", clash.place, units, outcome.winner, outcome.destroyed[side])
    for id, lost in outcome.losses.items():
        if (unit := table.units[id]).domain is Domain.AIR:
            sorties.lose(id, lost, "DB11", SHOT_DOWN, clash.place)
        elif not sink(navies, unit, dict(Counter(unit.equipment) - Counter(lost)), "DB11"):
            turn.orders.pop(id, None)
    afloat = [ship for unit in _ships(clash.units) if (ship := table.units[unit.id]).hex]
    barring = {
        ship.side.enemy
        for ship in afloat
        if can_attack(sorties.numbers, ship) and not _evades(sorties.numbers, ship)
    }
    for ship in afloat:
        order = turn.orders.get(ship.id)
        if order and isinstance(order.task, Inshore) and ship.side in barring:
            navies.call_off(turn, ship, "DB11", "sea.not_cleared")
