"""Pacts between enemies (NA8), and borders that are closed to allies (NA9)."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import pairwise

from wargame.rulebook.forces.tasks import target_of
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.theater.nations.numbers import NationNumbers
from wargame.rulebook.planning.routes import Stop, Stopper
from wargame.rulebook.rules.nationhood import NationId
from wargame.rulebook.state.hooks import OptionHooks
from wargame.rulebook.state.phases import Moving
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps.checking import cut_short, hexes_entered, refuse, standing

PACT, UNWELCOME = "nations.pact", "nations.unwelcome"


class SetsRelations(OptionHooks):
    """An option that makes pacts, or closes borders."""

    def partners(self, now: Position | Table, nation: NationId) -> Collection[NationId]:
        """The enemies with which a nation has a pact."""
        return ()

    def closed_to_allies(self, now: Position | Table) -> Collection[NationId]:
        return ()


def partners_of(table: Table, nation: NationId) -> list[NationId]:
    options = table.rules.options_of(SetsRelations)
    return [other for option in options for other in option.partners(table, nation)]


def barrier_for(nations: NationNumbers, table: Table, unit: Unit) -> Stopper | None:
    """What keeps a unit from entering or attacking a place, by land, sea or air."""
    options = table.rules.options_of(SetsRelations)
    if not (options and (own := nations.nation_of(table, unit))):
        return None
    partners = partners_of(table, own.id)
    closed = [id for option in options for id in option.closed_to_allies(table) if id != own.id]

    def stop(start: Place, place: Place) -> Stop | None:
        holder, home = table.control.get(place), nations.by_place.get(place)
        if holder is unit.side and home and home.id in closed:
            is_home = nations.side_of(table, home) is holder and nations.is_at_war(table, home)
            return Stop("NA9", UNWELCOME) if is_home else None
        there = [nations.nation_of(table, other) for other in table.units_in(place)]
        if holder is unit.side.enemy:
            there += [home, nations.owner(table, place) if nations.takers_keep else None]
        bound = any(n and n.id in partners and nations.is_at_war(table, n) for n in there)
        return Stop("NA8", PACT) if bound else None

    return stop if partners or closed else None


def spares(table: Table, unit: Unit, others: Iterable[str]) -> bool:
    """Whether a unit's nation has a pact with that of every one of some enemy units."""
    nations = table.rules.option(NationNumbers)
    own = nations.nation_of(table, unit) if nations else None
    if not (nations and own and (partners := partners_of(table, own.id))):
        return False
    theirs = (nations.nation_of(table, table.units[id]) for id in others)
    return all(each and each.id in partners for each in theirs)


def keep_out(nations: NationNumbers, turn: Moving) -> None:
    """Two partners that make for one place both stop short of it."""
    table, ways = turn.table, {}
    if not table.rules.option(SetsRelations):
        return
    entered: dict[NationId, set[Place]] = defaultdict(set)
    for unit, order in standing(turn):
        own, here = nations.nation_of(table, unit), table.hex_of(unit.id)
        if not (own and (stopper := barrier_for(nations, table, unit))):
            continue
        if (target := target_of(order.task)) and (stop := stopper(here, target)):
            refuse(turn, unit, *stop)
        elif order.path:
            way = [here]
            for start, end in pairwise((here, *hexes_entered(table, unit, order))):
                if stop := stopper(start, end):
                    cut_short(turn, unit, len(way) - 1, *stop)
                    break
                way.append(end)
            ways[unit.id] = own.id, way[1:]
            entered[own.id].update(way[1:])
    for id, (nation, way) in ways.items():
        theirs = [entered[other] for other in partners_of(table, nation)]
        met = (n for n, place in enumerate(way) if any(place in each for each in theirs))
        if (steps := next(met, None)) is not None:
            cut_short(turn, table.units[id], steps, "NA8", PACT)
