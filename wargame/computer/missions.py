"""Who goes where: each unit is given an objective, and spare defenders a place in its line."""

from dataclasses import dataclass

from wargame.computer.plan import Plan
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.hexes import Hex
from wargame.rulebook.rules.stacking import broken

DEFENDERS_PER_THREAT = 0.5
ATTACKERS_PER_DEFENDER = 2.0
CROWDING = 3.0
"""How many turns a unit will march to avoid an objective that has all that it needs."""
TOO_LATE = 20.0
WORTH_OF_COVER = 6.0
"""How many hexes further a unit will go to ground that doubles its strength."""
GARRISON = 0.6
"""The share of an objective's need that stands in it before any unit is put in the line."""


@dataclass(slots=True)
class Task:
    """`need` and `given` are strengths. `reluctance` is in turns of marching."""

    objective: Hex
    need: float
    reluctance: float
    given: float = 0.0


def assign_objectives(plan: Plan) -> None:
    tasks = [_task(plan, hex) for hex in plan.scenario.victory.objectives]
    ways = {task.objective: plan.turns_to(task.objective) for task in tasks}

    def cost(unit: Unit, task: Task) -> float:
        turns = ways[task.objective][plan.ends[unit.id]]
        late = TOO_LATE if turns > plan.turns_left else 0.0
        return turns + late + task.reluctance + CROWDING * min(task.given / task.need, 3.0)

    def nearest(unit: Unit) -> float:
        return min((way[plan.ends[unit.id]] for way in ways.values()), default=0.0)

    # Other commanders' units are counted too, so that no objective is covered twice.
    for unit in sorted((unit for unit in plan.own if unit.fights), key=nearest):
        task = min(tasks, key=lambda task: cost(unit, task), default=None)
        plan.posts[unit.id] = task.objective if task else plan.start(unit)
        if task:
            task.given += plan.strength[unit.id]


def form_lines(plan: Plan) -> None:
    """Once an objective has its garrison, further defenders cover its front and flanks."""
    for objective in filter(plan.holds, plan.scenario.victory.objectives):
        way = plan.turns_to(objective)
        defenders = [unit for unit in plan.own if plan.posts.get(unit.id) == objective]
        defenders.sort(key=lambda unit: way[plan.ends[unit.id]])
        wanted = GARRISON * _threat(plan, objective)
        garrison: list[Unit] = []
        line: list[Hex] = []
        for unit in defenders:
            if wanted >= 0 and not broken(plan.table.limits, [*garrison, unit]):
                wanted -= plan.strength[unit.id]
                garrison.append(unit)
            elif line := line or _line_before(plan, objective):
                plan.posts[unit.id] = min(line, key=lambda hex: _drawback(plan, unit, hex))
                line.remove(plan.posts[unit.id])


def _drawback(plan: Plan, unit: Unit, hex: Hex) -> float:
    march = plan.board.distance(plan.ends[unit.id], hex)
    return march - WORTH_OF_COVER * plan.ground.cover(unit, hex)


def _line_before(plan: Plan, objective: Hex) -> list[Hex]:
    around = [hex for hex in plan.board.neighbors(objective) if hex not in plan.enemy]
    return sorted(around, key=plan.range_to_enemy)[: len(plan.board.directions) // 2]


def _task(plan: Plan, objective: Hex) -> Task:
    whim = plan.dice.roll("objective", objective) / 2
    if plan.holds(objective):
        warning = plan.range_to_enemy(objective)
        safe = TOO_LATE / 2 if warning > plan.turns_left else 0.0
        return Task(objective, max(_threat(plan, objective), 1.0), whim + warning / 2 + safe)
    way = plan.turns_to(objective)
    defense = sum(strength / (1 + way[hex]) ** 2 for hex, strength in plan.feared.items())
    at_hand = sum(plan.strength[unit.id] / (1 + way[plan.ends[unit.id]]) for unit in plan.own)
    need = max(ATTACKERS_PER_DEFENDER * defense, *plan.strength.values(), 1.0)
    return Task(objective, need, whim + min(2 * defense / max(at_hand, 1.0), TOO_LATE / 2))


def _threat(plan: Plan, objective: Hex) -> float:
    """The strength that it would take to hold an objective against those who can reach it."""
    ranges = ((plan.board.distance(objective, hex), each) for hex, each in plan.feared.items())
    return DEFENDERS_PER_THREAT * sum(
        strength / max(1.0, hexes / 2) ** 2
        for hexes, strength in ranges
        if hexes <= plan.turns_left
    )
