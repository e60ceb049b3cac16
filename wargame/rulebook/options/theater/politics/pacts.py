"""Two enemy nations with a pact keep out of each other's way (PO6)."""

from collections import defaultdict
from collections.abc import Iterable

from wargame.rulebook.forces.orders import Action
from wargame.rulebook.forces.tasks import target_of
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.theater.nations.option import Nations
from wargame.rulebook.options.theater.politics.numbers import PoliticalNumbers
from wargame.rulebook.options.theater.politics.records import Diplomacy
from wargame.rulebook.rules.nationhood import NationId
from wargame.rulebook.state.events import What
from wargame.rulebook.state.phases import Moving
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps.checking import hexes_entered, refuse, standing

FORBIDDEN = "politics.forbidden"


def forbids(numbers: PoliticalNumbers, table: Table, unit: Unit, place: Place) -> bool:
    """Whether a pact keeps a unit from entering or attacking a place, by land, sea or air."""
    nations = table.rules.option(Nations)
    if not (nations and (own := nations.nation_of(table, unit))):
        return False
    there = [nations.nation_of(table, other) for other in table.units_in(place)]
    if table.control.get(place) is unit.side.enemy:
        there.append(nations.by_place.get(place))
    partners = numbers.partners(table, own.id)
    return any(each and each.id in partners and nations.is_at_war(table, each) for each in there)


def spares(table: Table, unit: Unit, others: Iterable[str]) -> bool:
    """Whether a unit's nation has a pact with that of every one of some enemy units."""
    numbers, nations = table.rules.option(PoliticalNumbers), table.rules.option(Nations)
    if not (numbers and nations and (own := nations.nation_of(table, unit))):
        return False
    partners = numbers.partners(table, own.id)
    theirs = (nations.nation_of(table, table.units[id]) for id in others)
    return all(each and each.id in partners for each in theirs)


def keep_pacts(numbers: PoliticalNumbers, turn: Moving) -> None:
    table, nations = turn.table, turn.table.rules.option(Nations)
    if not (nations and (numbers.pacts or table.state(Diplomacy).pacts)):
        return
    ways: dict[str, tuple[NationId, tuple[Place, ...]]] = {}
    entered: dict[NationId, set[Place]] = defaultdict(set)
    for unit, order in standing(turn):
        own = nations.nation_of(table, unit)
        if (target := target_of(order.task)) and forbids(numbers, table, unit, target):
            refuse(turn, unit, "PO6", FORBIDDEN)
        elif order.path and own and numbers.partners(table, own.id):
            ahead = hexes_entered(table, unit, order)
            barred = (n for n, place in enumerate(ahead) if forbids(numbers, table, unit, place))
            ways[unit.id] = own.id, ahead[: next(barred, None)]
            entered[own.id].update(ways[unit.id][1])
    for id, (nation, way) in ways.items():
        theirs = [entered[other] for other in numbers.partners(table, nation)]
        met = (n for n, place in enumerate(way) if any(place in each for each in theirs))
        unit, order, steps = table.units[id], turn.orders[id], next(met, len(way))
        if not steps:
            refuse(turn, unit, "PO6", FORBIDDEN)
        elif order.path[steps:]:
            turn.orders[id] = order.cut_to(steps, Action.MOVE)
            table.note(What.MARCH_CUT, "PO6", unit, to=way[steps - 1], cause=FORBIDDEN)
