"""An HQ stays in supply, out of the enemy's reach, and then near its units."""

from collections import defaultdict
from collections.abc import Callable
from statistics import fmean

from wargame.computer.picture import WARNING
from wargame.computer.plan import Plan
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.state.supply import KindOfSupply

FORWARD_RANGE = 3
NEAR_ENOUGH = 3


def place_hqs(plan: Plan) -> None:
    units = defaultdict(list)
    for piece in plan.picture.pieces[plan.picture.side]:
        units[piece.unit.formation].append(plan.draft.end_of(piece.id))
    for unit in plan.own:
        if not unit.fights and plan.is_free(unit):
            _place(plan, unit, units[unit.formation])


def _place(plan: Plan, hq: Unit, units: list[Place]) -> None:
    picture, here = plan.picture, plan.picture.table.hex_of(hq.id)
    distance = picture.board.distance
    # Where supply falls with distance, an HQ runs more risk to be among all its units.
    reach: Callable[[list[int]], float]
    reach, safe = (fmean, FORWARD_RANGE) if picture.rules.option(KindOfSupply) else (min, WARNING)

    def is_supplied(hex: Place) -> bool:
        return picture.holds(hex) and not picture.lines.hq_fault(hex)

    lifeline = _nearest(plan, here, is_supplied)

    def drawbacks(hex: Place) -> tuple[int, int, float]:
        from_supply = 0 if is_supplied(hex) else 1 + distance(hex, lifeline)
        from_units = reach([distance(hex, unit) for unit in units] or [0])
        from_enemy = min(picture.range_to_enemy.get(hex, safe), safe)
        return from_supply, -from_enemy, max(from_units, NEAR_ENOUGH)

    staying = drawbacks(here)
    if staying == (0, -safe, NEAR_ENOUGH):
        return
    paths = [
        path
        for path in plan.maneuvers.paths(hq)
        # Leaving its ground could part an HQ from units that were promised replacements.
        if (staying[0] or picture.holds(path[0]))
        and not any(picture.table.may_not_take(hex, hq) for hex in path)
    ]
    for faults, _, path in sorted((drawbacks(path[-1]), len(path), path) for path in paths):
        if faults >= staying or plan.draft.give({hq.id: plan.maneuvers.march(hq, path)}):
            return


def _nearest(plan: Plan, start: Place, wanted: Callable[[Place], bool]) -> Place:
    """The start itself, if there is none."""
    ring, seen = {start}, {start}
    while ring:
        if found := min(filter(wanted, ring), default=None):
            return found
        ring = plan.picture.board.around(ring) - seen
        seen |= ring
    return start
