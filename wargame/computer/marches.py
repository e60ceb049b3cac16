"""Orders that do not attack: escaping encirclement, moving to a position and digging in."""

from wargame.computer.plan import Plan
from wargame.rulebook.forces.orders import Action, Order
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.hexes import Hex
from wargame.rulebook.options.forts import Forts

DIG = Order(Action.DIG)
COLUMN_IN_CONTACT = 0.7
"""In turns of marching: the price of ending a road move next to the enemy."""
SIDESTEP = 0.1
COVER_IN_CONTACT = 1.0
"""In turns of marching: the worth, next to the enemy, of ground that doubles a unit's strength."""


def escape_encirclement(plan: Plan) -> None:
    """A garrison stays, since its objective is what the war is for."""
    for unit in plan.free():
        here = plan.start(unit)
        if not plan.is_objective(here) and _is_trap(plan, unit, here):
            ways_out = [path for path in plan.moves(unit) if not _is_trap(plan, unit, path[-1])]
            plan.march(unit, sorted(ways_out, key=lambda path: _exposure(plan, path[-1])))


def march_to_posts(plan: Plan) -> None:
    """Those nearest their posts go first, and make room for those behind."""
    for unit in sorted(plan.free(), key=lambda unit: _turns_to_go(plan, unit, plan.start(unit))):
        here, post = plan.start(unit), plan.posts[unit.id]
        if here == post or (post in plan.enemy and post in plan.board.neighbors(here)):
            continue
        # With its way barred, a unit works around the flank.
        limit = _turns_to_go(plan, unit, here) + SIDESTEP
        fed = (path for path in plan.moves(unit) if not plan.ground.starves(here, path[-1]))
        costs = {path: _cost(plan, unit, path) for path in fed}
        onward = [path for path, cost in costs.items() if cost < limit]
        onward.sort(key=lambda path: costs[path] + _discomfort(plan, unit, path[-1]))
        plan.march(unit, (p for p in onward if p[-1] == post or not _is_trap(plan, unit, p[-1])))


def dig_in(plan: Plan) -> None:
    """One digger to a hex is enough, unless another would build a fort."""
    forts = plan.rules.option(Forts)
    dug = {plan.ends[id] for id, order in plan.given.units.items() if order == DIG}
    for unit in plan.free():
        here = plan.start(unit)
        unfinished = plan.position.works.get(here, 0) < plan.rules.most_works
        builds = forts is not None and forts.would_build(plan.table, unit)
        if (builds or (unfinished and here not in dug)) and plan.allowed(unit, DIG):
            plan.orders[unit.id] = DIG
            dug.add(here)


def _turns_to_go(plan: Plan, unit: Unit, hex: Hex) -> float:
    return plan.turns_to(plan.posts[unit.id])[hex]


def _cost(plan: Plan, unit: Unit, path: tuple[Hex, ...]) -> float:
    end, post = path[-1], plan.posts[unit.id]
    in_column = len(path) > 1 and not plan.movement
    caught = COLUMN_IN_CONTACT if in_column and end in plan.contact else 0.0
    # Of equally short ways, the straightest leaves the most ways open next turn.
    aside = abs(end.row - post.row) + abs(end.column - post.column)
    return _turns_to_go(plan, unit, end) + caught + SIDESTEP * aside / (aside + 10)


def _discomfort(plan: Plan, unit: Unit, hex: Hex) -> float:
    """It chooses among the ways onward, and never holds a unit back or keeps it from its post."""
    if hex == plan.posts[unit.id] and plan.rules.options:
        return -COVER_IN_CONTACT
    cover = plan.ground.cover(unit, hex) if hex in plan.contact else 0.0
    return plan.ground.hardship(hex) - COVER_IN_CONTACT * cover


def _exposure(plan: Plan, hex: Hex) -> tuple[bool, int]:
    return not plan.holds(hex), sum(plan.enemy[near] for near in plan.board.neighbors(hex))


def _is_trap(plan: Plan, unit: Unit, hex: Hex) -> bool:
    """Whether a stronger enemy stands on several sides, and could close all but one way out."""
    around = plan.board.neighbors(hex)
    enemies = [near for near in around if near in plan.enemy]
    if len(enemies) < 2:
        return False
    friends = [id for id, end in plan.ends.items() if id != unit.id and plan.strength[id]]
    beside = sum(plan.strength[id] for id in friends if plan.ends[id] == hex)
    if sum(plan.enemy[near] for near in enemies) <= plan.strength[unit.id] + beside:
        return False
    manned = {plan.ends[id] for id in friends}
    open_ways = [n for n in around if n in manned or not (n in plan.enemy or n in plan.contact)]
    return len(open_ways) <= 1
