"""Whose each sea zone is (TI4), and what blockade takes from the coasts (TI5)."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from wargame.rulebook.forces.units import Domain, Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.economy.territory_income.numbers import Claims, IncomeNumbers
from wargame.rulebook.options.theater.nations.option import Nations, nations_in
from wargame.rulebook.options.theater.nations.relations import SetsRelations
from wargame.rulebook.options.theater.purchases import buyer_of
from wargame.rulebook.options.theater.sea.numbers import SeaNumbers
from wargame.rulebook.rules.nationhood import FormationId
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.state.events import Event, What
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table

CLAIMED = "territory_income.claimed"


def zone_of(rules: Rules, now: Position | Table, water: Place) -> Place:
    """With no war at sea, each water place is a zone."""
    sea = rules.option(SeaNumbers)
    return sea.waters(now.board).zone_of.get(water, water) if sea else water


def owners(numbers: IncomeNumbers, rules: Rules, now: Position | Table) -> dict[Place, str]:
    """By zone, the government that it pays. Under fog, the enemy's are as they began."""
    if not (nations := rules.option(Nations)):
        return {}
    held, found = now.state(Claims).seas, {}
    for zone, id in numbers.sea_owners.items():
        side = nations.side_of(now, nation := nations.by_id[id])
        government = nation.government or (side and nations.leader(now, side))
        if government and government not in held:
            found[zone] = government
    return found | {zone: government for government, zones in held.items() for zone in zones}


def warships_by_zone(
    numbers: IncomeNumbers, rules: Rules, now: Position | Table
) -> dict[Place, list[Unit]]:
    fleets = defaultdict(list)
    for zone, unit in _fleets(rules, now):
        if not numbers.warships or not unit.equipment.keys().isdisjoint(numbers.warships):
            fleets[zone].append(unit)
    return fleets


def contested(numbers: IncomeNumbers, rules: Rules, now: Position | Table) -> set[Place]:
    fleets = warships_by_zone(numbers, rules, now).items()
    return {zone for zone, units in fleets if len({unit.side for unit in units}) > 1}


def claim(numbers: IncomeNumbers, table: Table) -> None:
    """Every government gets an entry, so that having one tells nothing under fog."""
    rules, nations = table.rules, nations_in(table.rules)
    held, disputed = owners(numbers, rules, table), contested(numbers, rules, table)
    for zone, units in sorted(warships_by_zone(numbers, rules, table).items()):
        worth = Counter[str]()
        for unit in units if zone in numbers.sea_zones and zone not in disputed else ():
            if (nation := buyer_of(table, rules, unit)) and nation.government:
                worth[nation.government] += rules.worth(unit.equipment)
        if worth and held.get(zone) not in worth:
            held[zone] = max(worth, key=worth.__getitem__)
            id, side = nations.by_formation[held[zone]].id, units[0].side
            table.events.append(
                Event(What.OPTIONAL, "TI4", side, hex=zone, cause=CLAIMED, nation=id)
            )
    seas = {
        FormationId(id): tuple(sorted(zone for zone in held if held[zone] == id))
        for id in sorted(rules.governments)
    }
    table.keep(replace(table.state(Claims), seas=seas))


def blockaded(numbers: IncomeNumbers, rules: Rules, now: Position | Table) -> Mapping[Place, int]:
    """The PU that each territory loses."""
    lost, values = Counter[Place](), numbers.values(now.board)
    for zone, unit in _fleets(rules, now) if numbers.blockade else ():
        left = sum(numbers.blockade.get(item, 0) * n for item, n in unit.equipment.items())
        shore = _coast(rules, now, zone) if left else ()
        hostile = [p for p in shore if p in values and now.control.get(p) is unit.side.enemy]
        for place in sorted(hostile, key=lambda p: (-values[p], p)):
            if not _is_spared(rules, now, unit, place):
                taken = min(left, values[place] - lost[place])
                lost[place] += taken
                left -= taken
    return +lost


def _fleets(rules: Rules, now: Position | Table) -> Iterator[tuple[Place, Unit]]:
    """Those of the nations that are at war, each with its zone."""
    nations = rules.option(Nations)
    for unit in now.units.values():
        is_ship = unit.domain is Domain.SEA
        if is_ship and unit.hex and (not nations or nations.is_belligerent(now, unit)):
            yield zone_of(rules, now, unit.hex), unit


def _coast(rules: Rules, now: Position | Table, zone: Place) -> Sequence[Place]:
    sea = rules.option(SeaNumbers)
    return sea.waters(now.board).coasts.get(zone, ()) if sea else now.board.graph.adjacent(zone)


def _is_spared(rules: Rules, now: Position | Table, unit: Unit, place: Place) -> bool:
    nations = rules.option(Nations)
    if not (nations and (own := nations.nation_of(now, unit))):
        return False
    victim, pacts = nations.owner(now, place), rules.options_of(SetsRelations)
    return victim is not None and any(victim.id in each.partners(now, own.id) for each in pacts)
