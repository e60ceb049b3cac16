"""What pages and the map say of ships, ports and zones. The position is the reader's."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

from wargame.rulebook.forces.units import Domain, Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.narration.sentences import counted, joined
from wargame.rulebook.options.battles.dice_battle.numbers import DiceNumbers
from wargame.rulebook.options.theater.holds import bulk
from wargame.rulebook.options.theater.sea.combat.dice_battles import seeks_battle
from wargame.rulebook.options.theater.sea.combat.gunnery import chance_of_winning
from wargame.rulebook.options.theater.sea.navies import Navies
from wargame.rulebook.options.theater.sea.numbers import Yard
from wargame.rulebook.options.theater.sea.ships import Squadron
from wargame.rulebook.options.theater.sea.trade import route_of
from wargame.rulebook.options.theater.sea.waters import Strait
from wargame.rulebook.rules.rule_option import Fact, Mark
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle
from wargame.rulebook.state.events import Event, What
from wargame.rulebook.state.supply import lines_on

REPAIRS = {Yard.PORT: "in port", Yard.COAST: "off a friendly coast", Yard.ANYWHERE: "at sea"}


def facts_of_unit(navies: Navies, unit: Unit) -> Iterator[Fact]:
    if unit.domain is not Domain.SEA or unit.hex not in navies.waters.zone_of:
        return
    squadron, port = navies.squadron(unit), navies.port_of(unit)
    if port:
        yield Fact(
            "In port",
            navies.table.board.landmark(port)
            if port in navies.table.board.geography.town_in
            else str(port),
            "NV3",
        )
    else:
        yield Fact("At sea", _conduct(navies, unit), "NV4")
    if squadron.speed > 1:
        yield Fact("Speed", f"{squadron.speed} zones a turn", "NV3")
    if not navies.table.rules.option(DiceNumbers):
        text = f"{counted(squadron.guns, 'gun')}, and a hull of {squadron.afloat}"
        yield Fact("In battle", text, "NV2")
    if squadron.damage:
        where = REPAIRS[navies.sea.repair_at]
        yield Fact("Damage", f"{counted(squadron.damage, 'hit')}, to repair {where}", "NV6")
    if not navies.table.start.is_fogged(unit.side):
        yield from _facts_of_load(navies, squadron)


def _facts_of_load(navies: Navies, squadron: Squadron) -> Iterator[Fact]:
    table, unit, costs = navies.table, squadron.unit, navies.sea.cargo
    cargo = table.cargo_of(unit.id) if squadron.is_transport else []
    if lift := squadron.lift:
        yield Fact("Lift", f"{len(cargo[:lift])} of {counted(lift, 'unit')} aboard", "NV9")
    if room := sum(each.number * each.capacity for each in squadron.holds):
        used = sum(bulk(costs, each.equipment) for each in cargo[lift:])
        yield Fact("Capacity", f"{used} of {room} in use", "NV9")
    if squadron.deck:
        own = [u for u in table.units.values() if u.hex == unit.hex and u.side is unit.side]
        room = sum(navies.squadron(each).deck for each in own if each.domain is Domain.SEA)
        used = sum(bulk(costs, each.equipment) for each in own if each.domain is Domain.AIR)
        yield Fact("Decks here", f"{used} of {room} in use", "NV15")


def _conduct(navies: Navies, unit: Unit) -> str:
    if numbers := navies.table.rules.option(DiceNumbers):
        return "seeks battle" if seeks_battle(numbers, navies, unit) else "avoids battle"
    if navies.seeks(unit):
        return "seeks battle"
    if unit in navies.in_the_open(navies.company_of(unit)):
        return "avoids battle"
    return "raids, unless spotted"


def facts_of_place(navies: Navies, place: Place) -> Iterator[Fact]:
    waters, table = navies.waters, navies.table
    for strait, ((one, other), _) in waters.straits:
        if place in strait.held or waters.zone_of.get(place) in (one, other):
            text = f"{strait.name} joins {waters.names[one]} and {waters.names[other]}"
            yield Fact("Strait", text + _keepers(strait), "NV14")
    if zone := waters.zone_of.get(place):
        onward = joined([waters.names[each] for each in waters.adjacent[zone]])
        yield Fact("Sea zone", waters.names[zone] + f", next to {onward}" * bool(onward), "NV1")
        crossing = (c for c in navies.sea.convoys if zone in route_of(waters, c))
        if ports := joined([str(port) for port in dict.fromkeys(c.port for c in crossing)]):
            yield Fact("Convoys", f"they cross it for {ports}", "NV7")
    elif seas := joined([waters.names[each] for each in waters.zones_off(place)]):
        yield Fact("Port" if place in waters.ports else "Coast", f"on {seas}", "NV1")
        if last := navies.state.harbors.get(place):
            yield Fact("Artificial harbor", f"a supply source through turn {last}", "NV12")
        holder = table.control.get(place)
        if holder and navies.is_port(place, holder) and not table.start.is_fogged(holder):
            lines = lines_on(table)
            if place in lines.ports_in_sea_supply():
                yield Fact("Sea supply", "its lane is open", "NV8")
            elif not lines.reach_source(place):
                yield Fact("Sea supply", "none, for want of a lane to a supplied port", "NV8")


def _keepers(strait: Strait) -> str:
    held = joined([str(place) for place in strait.held])
    return held and f", for the side that holds {held}"


def marks_of(navies: Navies) -> Iterator[Mark]:
    for place in dict.fromkeys(at for strait in navies.sea.straits for at in strait.held):
        yield Mark(place, "Strait", "A side must hold it to pass a strait or a canal")
    for place in navies.state.harbors:
        yield Mark(place, "Harbor", "An artificial harbor")
    for place, points in navies.state.bombarded.items():
        yield Mark(place, f"Shelled {points}", "Under shore bombardment")
    aboard, damaged, docked = Counter[Place](), set(), Counter[Place]()
    cargoes = navies.cargoes()
    for unit in navies.ships():
        here = navies.table.hex_of(unit.id)
        aboard[here] += sum(not each.hex for each in cargoes[unit.id])
        if port := navies.port_of(unit):
            docked[port] += 1
        if navies.state.damage.get(unit.id):
            damaged.add(here)
    for place, count in docked.items():
        yield Mark(place, f"{count} in port", f"{counted(count, 'sea unit')} in this port")
    for place, count in (+aboard).items():
        yield Mark(place, f"{count} aboard", f"{counted(count, 'land unit')} aboard transports")
    for place in sorted(damaged):
        yield Mark(place, "Damaged", "Ships with damage to repair")


def odds_at_sea(navies: Navies) -> Iterator[Event]:
    """For each unit that would be in a battle if the enemy's ships stayed where they are."""
    for there in map(navies.foes, navies.at_sea().values()):
        found = {side: navies.in_the_open(units) for side, units in there.items()}
        if all(found.values()) and any(map(navies.seeks, chain(*found.values()))):
            forces = {side: list(map(navies.squadron, found[side])) for side in Side}
            for side in Side:
                chance = chance_of_winning(navies.sea, forces, side)
                for unit in {each.formation: each for each in reversed(found[side])}.values():
                    yield _caution("NV5", unit, "sea.odds", number=chance)


def uncovered_landings(navies: Navies, battles: Iterable[Battle]) -> Iterator[Event]:
    units, zones = navies.table.units, navies.at_sea()
    ships = (units[id].aboard for battle in battles for id in battle.thrusts)
    for ship in (units[id] for id in dict.fromkeys(ships) if id):
        there = zones.get(navies.zone_of(ship))
        if not (there and any(map(navies.seeks, there[ship.side]))):
            yield _caution("NV11", ship, "sea.uncovered")


def _caution(rule: str, unit: Unit, cause: str, number: int = 0) -> Event:
    about = unit.side, unit.formation, unit.id, unit.hex
    return Event(What.OPTIONAL, rule, *about, cause=cause, number=number)
