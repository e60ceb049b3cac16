"""An HQ stays in supply, out of the enemy's reach, and then near its units."""

from collections.abc import Callable
from statistics import fmean

from wargame.computer.plan import Plan
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.hexes import Hex
from wargame.rulebook.state.supply import lines_on

SAFE_RANGE = 4
FORWARD_RANGE = 3
NEAR_ENOUGH = 3


def place_hqs(plan: Plan) -> None:
    lines = lines_on(plan.table)
    sources = filter(plan.holds, plan.board.sources.get(plan.side, ()))
    supplied = {hex for source in sources for hex in lines.region(source)}
    if plan.ground.supply_falls:
        supplied = {hex for hex in supplied if not lines.hq_fault(hex)}
    for unit in plan.own:
        if not unit.fights and plan.is_free(unit):
            _place(plan, unit, supplied)


def _place(plan: Plan, hq: Unit, supplied: set[Hex]) -> None:
    here, distance = plan.start(hq), plan.board.distance
    units = [plan.ends[u.id] for u in plan.own if u.fights and u.formation == hq.formation]
    # Where supply falls with distance, an HQ runs more risk to be among all its units.
    reach: Callable[[list[int]], float]
    reach, safe = (fmean, FORWARD_RANGE) if plan.ground.supply_falls else (min, SAFE_RANGE)
    lifeline = here
    if here not in supplied:
        lifeline = min(supplied, key=lambda hex: (distance(here, hex), hex), default=here)

    def drawbacks(hex: Hex) -> tuple[int, int, float]:
        from_supply = 0 if hex in supplied else 1 + distance(hex, lifeline)
        from_units = reach([distance(hex, unit) for unit in units] or [0])
        return from_supply, -min(plan.range_to_enemy(hex), safe), max(from_units, NEAR_ENOUGH)

    staying = drawbacks(here)
    if staying == (0, -safe, NEAR_ENOUGH):
        return
    # Leaving its ground could part an HQ from units that were promised replacements.
    paths = [path for path in plan.moves(hq) if here not in supplied or plan.holds(path[0])]
    ranked = sorted((drawbacks(path[-1]), len(path), path) for path in paths)
    plan.march(hq, [path for faults, _, path in ranked if faults < staying])
