"""The quickest way to a hex that may be many turns off."""

from collections.abc import Callable, Container
from heapq import heappop, heappush

from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.planning.routes import Movement, step_cost, stopper_for
from wargame.rulebook.state.table import Table

FARTHEST = 80
"""In hexes. It bounds the search on the largest maps, as does `MOST_SEARCHED`."""
MOST_SEARCHED = 40_000

# All costs are in turns. They only choose a route: part O says how far a unit gets along it.
BY_ROAD = 0.55
"""A little over half a turn a hex, since a column cannot always use its second step."""
NEAR_THE_ENEMY = 0.5
"""So a march keeps clear of an enemy that it can easily pass, and goes up to one that it cannot."""
CROWDED = 2.0


def long_route(
    table: Table, unit: Unit, goal: Place, crowded: Container[Place] = ()
) -> tuple[Place, ...]:
    """From the unit's own hex to the goal. It is empty if there is no way."""
    board, start = table.board, table.hex_of(unit.id)
    cost_of, least = _step_costs(table, unit)
    if not board.is_land(goal) or board.distance(start, goal) > FARTHEST:
        return ()
    near_the_enemy = table.start.surroundings[unit.side.enemy]
    came_from: dict[Place, Place] = {}
    is_barred = bool(stopper_for(table, unit))
    best = {start: 0.0}
    frontier = [(0.0, 0.0, start, start)]
    while frontier and goal not in came_from and len(came_from) < MOST_SEARCHED:
        *_, here, before = heappop(frontier)
        if here in came_from:
            continue
        came_from[here] = before
        # Asked as if the unit began a turn there, since it may halt anywhere on the way.
        stop = stopper_for(table, unit.at(here)) if is_barred else None
        for hex in board.neighbors(here):
            if hex in came_from or (step := cost_of(here, hex)) is None:
                continue
            if stop and stop(here, hex):
                continue
            hazards = (hex in near_the_enemy) + bool(table.combat_units_in(hex, unit.side.enemy))
            cost = round(
                best[here] + step + NEAR_THE_ENEMY * hazards + CROWDED * (hex in crowded), 6
            )
            if hex not in best or cost < best[hex]:
                best[hex] = cost
                estimate = round(cost + least * board.distance(hex, goal), 6)
                heappush(frontier, (estimate, board.graph.aside(start, hex, goal), hex, here))
    if goal not in came_from:
        return ()
    route = [goal]
    while route[-1] != start:
        route.append(came_from[route[-1]])
    return tuple(reversed(route))


def _step_costs(table: Table, unit: Unit) -> tuple[Callable[[Place, Place], float | None], float]:
    """The cost of a step, or None for one that the unit could never make, and the least cost."""
    movement = table.rules.option(Movement)
    points = movement.full_allowance(table.rules, unit) if movement else 0

    def paid(start: Place, end: Place) -> float | None:
        cost = step_cost(table, unit, start, end)
        return cost / points if cost <= points else None

    def unpaid(start: Place, end: Place) -> float:
        is_ours = table.control.get(end) is unit.side
        return BY_ROAD if is_ours and table.board.joined_by_road(start, end) else 1.0

    return (paid, 1 / max(points, 1)) if movement else (unpaid, BY_ROAD)
