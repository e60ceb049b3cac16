"""How far it is to a hex, around the water. The ground never changes, so answers are kept."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache, lru_cache
from heapq import heappop, heappush

from wargame.rulebook.map.hexes import Hex
from wargame.rulebook.planning.long_routes import BY_ROAD
from wargame.rulebook.planning.routes import Movement, step_cost
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.state.table import Table

UNREACHABLE = 999.0


@lru_cache(maxsize=512)
def turns_to(scenario: Scenario, goal: Hex, *, by_road: bool) -> Mapping[Hex, float]:
    """About how many turns it takes to reach the goal from each hex, with no one in the way."""
    board, paid = scenario.opening.board, _paid_steps(scenario)
    turns: dict[Hex, float] = {}
    frontier = [(0.0, goal)]
    while frontier:
        so_far, hex = heappop(frontier)
        if hex not in turns:
            turns[hex] = so_far
            for near in board.neighbors(hex):
                if near not in turns:
                    if paid:
                        step = paid(near, hex)
                    else:
                        step = BY_ROAD if by_road and board.joined_by_road(hex, near) else 1.0
                    heappush(frontier, (so_far + step, near))
    return dict.fromkeys(board.hexes(), UNREACHABLE) | turns


@lru_cache(maxsize=32)
def _paid_steps(scenario: Scenario) -> Callable[[Hex, Hex], float] | None:
    """Under action points, the share of its turn that a step takes a middling unit."""
    movement, opening = scenario.rules.option(Movement), scenario.opening
    units = [unit for unit in opening.units.values() if unit.fights]
    if not (movement and units):
        return None
    unit = sorted(units, key=movement.full_allowance)[len(units) // 2]
    pace = max(movement.full_allowance(unit), 1)
    empty = Table(scenario.rules, replace(opening, units={}))
    return cache(lambda start, end: step_cost(empty, unit, start, end) / pace)
