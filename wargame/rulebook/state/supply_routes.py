"""Who is cut off, and where their lines break (L). It explains a position, and changes nothing."""

from collections.abc import Collection
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import chain

from wargame.rulebook.map.places import Place
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.standard import STANDARD
from wargame.rulebook.sides import Side
from wargame.rulebook.state.industry import has_supply
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.supply import lines_in


@dataclass(frozen=True, slots=True)
class SupplyRoute:
    """The way that a line takes, or would take if the side held the hexes in `breaks`."""

    side: Side
    hexes: tuple[Place, ...]
    breaks: tuple[Place, ...]


@dataclass(frozen=True, slots=True)
class SupplyState:
    cut_off: frozenset[str]
    """The units with no line to a supplied HQ of their own formation."""
    pockets: frozenset[Place]
    """The controlled hexes with no line to a source."""
    routes: tuple[SupplyRoute, ...]
    """From each HQ to a source, and to its HQ from each unit that has no line to it."""


def supply_state(position: Position, rules: Rules = STANDARD) -> SupplyState:
    if not has_supply(rules, position.board):
        return SupplyState(frozenset(), frozenset(), ())
    board, lines = position.board, lines_in(rules, position)
    # FW4: a line traced through ground as it was last seen would be a guess at the enemy's.
    secret = set(filter(position.is_fogged, Side))
    unsupplied = (lines.traced.held[s] - lines.supplied(s) for s in Side if s not in secret)
    pockets = frozenset(chain.from_iterable(unsupplied))
    hqs = {unit.formation: unit.hex for unit in position.units.values() if unit.is_hq}
    cut_off = set()
    journeys: dict[tuple[Side, tuple[Place, ...]], list[Place]] = {}
    for unit in position.units.values():
        if not unit.hex or unit.side in secret or unit.hex in board.water:
            continue
        hq = hqs.get(unit.formation)
        has_line = hq and unit.hex in lines.region(hq)
        if lines.cuts_off(unit.hex, hq):
            cut_off.add(unit.id)
        if unit.is_hq:
            journeys.setdefault((unit.side, board.sources.get(unit.side, ())), []).append(unit.hex)
        elif hq and not has_line:
            journeys.setdefault((unit.side, (hq,)), []).append(unit.hex)
    routes = (
        route
        for (side, goals), starts in journeys.items()
        for route in _routes(position, side, starts, goals)
    )
    return SupplyState(frozenset(cut_off), pockets, tuple(routes))


def _routes(
    position: Position, side: Side, starts: Collection[Place], goals: Collection[Place]
) -> list[SupplyRoute]:
    """From each start, the shortest of the ways to a goal that have the fewest breaks."""

    def broken(hex: Place) -> bool:
        return position.control.get(hex) is not side

    # A hex costs the same from whichever side it is entered, so the first way to it is the best.
    onward = {goal: goal for goal in goals}
    frontier = sorted((int(broken(goal)), 0, goal) for goal in onward)
    unreached, neighbors = set(starts).difference(goals), position.board.neighbors
    while frontier and unreached:
        breaks, length, hex = heappop(frontier)
        for near in neighbors(hex):
            if near not in onward:
                onward[near] = hex
                unreached.discard(near)
                heappush(frontier, (breaks + broken(near), length + 1, near))

    routes = []
    for start in sorted(onward.keys() & starts):
        way = [start]
        while onward[way[-1]] != way[-1]:
            way.append(onward[way[-1]])
        routes.append(SupplyRoute(side, tuple(way), tuple(filter(broken, way))))
    return routes
