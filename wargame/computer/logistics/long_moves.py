"""Operational moves, reserve moves and overruns, where a scenario has them."""

from collections import Counter
from collections.abc import Iterator

from wargame.computer.picture import Piece
from wargame.computer.plan import Plan
from wargame.computer.tactics.drafts import STAY
from wargame.rulebook.forces.orders import Action
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.theater.overrun import Overrun
from wargame.rulebook.options.theater.redeployment.network import network_on
from wargame.rulebook.options.theater.redeployment.option import Move, Redeployment

WORTH_A_MOVE = 0.75
"""The turns of marching that a redeployment must save."""
CLEAR = 2
"""How far from the enemy a unit is put down, since it arrives with no works."""


def redeploy(plan: Plan) -> None:
    """The quota goes to the marching units that bring the most strength soonest to their posts."""
    picture = plan.picture
    if not (option := picture.rules.option(Redeployment)) or picture.turns_left < 2:
        return
    table, taken, ends = picture.table, Counter[tuple[str, type]](), set[Place]()
    for id, order in plan.given.units.items():
        if isinstance(order.task, Move):
            taken[option.pool_of(table, table.units[id]), type(order.task)] += 1
            ends.add(order.task.target)
    offers = [offer for piece in plan.posts for offer in _offers(plan, option, piece)]
    for _, piece, move, end in sorted(offers, key=lambda offer: -offer[0]):
        key = option.pool_of(table, piece.unit), type(move)
        if (
            taken[key] < option.quota(type(move), picture.position.turn)
            and piece.id not in plan.tasks
            and ends.isdisjoint((end, move.target))
            and plan.draft.give({piece.id: STAY})
        ):
            plan.assign(piece.unit, move)
            plan.draft.block(piece.unit, {piece.hex, end})
            taken[key] += 1
            ends.update((end, move.target))


def drive_on(plan: Plan) -> None:
    """A lone attacker goes on toward its post, if that leaves it in supply and out of contact."""
    picture = plan.picture
    if not (option := picture.rules.option(Overrun)):
        return
    enemy, supply = picture.stacks[picture.side.enemy], picture.supply_ahead
    for piece, post in plan.posts.items():
        step, way = plan.step_of(piece), picture.way(picture.side, post)
        gap = step.target
        if not gap or step.path or step.order.action is not Action.MOVE:
            continue
        if plan.draft.entering[gap] != [piece.id]:
            continue
        tasks = [
            task
            for task in option.tasks_for(picture.table, piece.unit)
            if picture.position.units[task.unit].hex == gap
            and way[task.target] < way[gap]
            and (not supply or supply.is_ample(task.target))
            and (
                task.target == picture.objectives[post]
                or all(p == gap or p not in enemy for p in picture.board.neighbors(task.target))
            )
        ]
        if tasks:
            plan.assign(piece.unit, min(tasks, key=lambda task: way[task.target]))


def _offers(
    plan: Plan, option: Redeployment, piece: Piece
) -> Iterator[tuple[float, Piece, Move, Place]]:
    picture, step = plan.picture, plan.step_of(piece)
    way = picture.way(picture.side, plan.posts[piece])
    if step.target or not step.path or way[step.path[-1]] < WORTH_A_MOVE:
        return
    if picture.range_to_enemy.get(piece.hex, CLEAR) < CLEAR:
        return
    table = picture.table
    for move in option.tasks_for(table, piece.unit):
        if way[move.target] >= way[step.path[-1]]:
            continue
        end = option.end_of(table, network_on(table), piece.unit, move)
        if (
            end
            and (saved := way[step.path[-1]] - way[end]) >= WORTH_A_MOVE
            and picture.range_to_enemy.get(end, CLEAR) >= CLEAR
            and not plan.draft.entering.get(end)
            and picture.lines.is_ample(end)
        ):
            yield saved * piece.strength, piece, move, end
