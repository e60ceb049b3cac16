"""Units that can spare a turn: they take replacements, or wait in reserve."""

from collections import defaultdict
from dataclasses import replace

from wargame.computer.picture import Piece
from wargame.computer.plan import Plan
from wargame.computer.strategy.allocation import arrival
from wargame.computer.tactics.drafts import DIG, STAY, Step
from wargame.rulebook.forces.orders import Action, Order, Orders, combined
from wargame.rulebook.options.theater.contested_ground import ContestedGround
from wargame.rulebook.planning.forecast import events_until
from wargame.rulebook.rules.stacking import Stacking
from wargame.rulebook.state.battle import Moved, Result
from wargame.rulebook.state.dice import NO_DICE
from wargame.rulebook.state.events import What
from wargame.rulebook.steps.logistics import buy_replacements
from wargame.rulebook.turn import move

KEEPS = 0.75
"""How much of their material value points keep if they are not spent now."""
CHANCES = 5
"""With fewer turns than this left to spend them in, they keep less."""
NO_LOSS = 0.003
THREATENED = 0.85
"""An objective of its own is threatened if it is valued at less than this."""


def refit(plan: Plan) -> None:
    """Each formation's points go to the units that gain most by a halt."""
    picture, points = plan.picture, dict(plan.points)
    gains = {}
    for piece in plan.posts:
        if (bought := _affords(plan, piece, points)) and _may_refit(plan, piece):
            gains[piece] = _gain_by_halting(plan, piece, bought)
    asked = {}
    for piece in sorted(gains, key=lambda piece: -gains[piece]):
        bought = _affords(plan, piece, points)
        if (
            bought
            and _gain_by_halting(plan, piece, bought) >= 0
            and plan.draft.would_take({piece.id: STAY})
        ):
            asked[piece.id] = _wish_list(plan, piece, bought)
            points[piece.unit.formation] -= picture.rules.worth(dict(asked[piece.id].buy))
    for id, buy in _delivered(plan, asked).items():
        if plan.draft.give({id: Step(Order(Action.REPLACE, buy=tuple(buy)))}):
            plan.points[picture.piece[id].unit.formation] -= picture.rules.worth(dict(buy))


def withdraw_refused(plan: Plan) -> None:
    """Lines of supply shift with contested ground, so only the whole plan shows which will hold."""
    picture, orders = plan.picture, plan.orders()
    asks = any(order.action is Action.REPLACE for order in orders.units.values())
    if not asks or picture.rules.option(ContestedGround) is None:
        return
    moved, _ = move(picture.rules, picture.position, combined([plan.given, orders]), NO_DICE)
    draws = {battle.hex: Result(None) for battle in moved.battles}
    for event in events_until(buy_replacements, picture.rules, moved, draws):
        if event.what is What.REPLACEMENTS_REFUSED and event.unit and event.unit in orders.units:
            plan.draft.give({event.unit: STAY})


def keep_reserves(plan: Plan) -> None:
    """A defender that is in no hurry waits, if going on would leave another objective uncovered."""
    picture, outlook, strategy = plan.picture, plan.outlook, plan.strategy
    threatened = {
        n
        for n, prize in enumerate(outlook.prizes)
        if prize.keeper is picture.side
        and outlook.value(picture.side, prize, strategy.own.arrivals[n], strategy.enemy.arrivals[n])
        < THREATENED
    }
    for piece, post in plan.posts.items():
        path = plan.step_of(piece).path
        if (
            not path
            or piece.hex in picture.range_to_enemy
            or not picture.holds(picture.objectives[post])
        ):
            continue
        covered = [
            n for n in threatened & piece.goals.keys() if piece.goals[n] < picture.turns_left
        ]
        leaves = any(picture.way(picture.side, n)[path[-1]] > piece.goals[n] for n in covered)
        if leaves and _gain_by_halting(plan, piece, 0) > -NO_LOSS:
            plan.draft.give({piece.id: STAY})


def _affords(plan: Plan, piece: Piece, points: dict[str, int]) -> int:
    lacking = {item: piece.unit.lacks(item) for item in piece.unit.authorized}
    return max(min(plan.picture.rules.worth(lacking), points[piece.unit.formation]), 0)


def _may_refit(plan: Plan, piece: Piece) -> bool:
    """Works come first where there will be a fight."""
    picture, step = plan.picture, plan.step_of(piece)
    if step.target or piece.hex in picture.pressure[picture.side]:
        return False
    if step.order == DIG and piece.hex in picture.range_to_enemy:
        return False
    if step.path and any(each.entering.get(step.path[-1]) for each in plan.enemies):
        return False
    return not picture.lines.unit_fault(piece.hex, picture.table.hq_hex(piece.unit.formation))


def _gain_by_halting(plan: Plan, piece: Piece, bought: int) -> float:
    outlook, post, side = plan.outlook, plan.posts[piece], plan.picture.side
    prize, foe = outlook.prizes[post], plan.strategy.enemy.arrivals[post]
    own = list(plan.strategy.own.arrivals[post])
    before, late = outlook.value(side, prize, own, foe), bool(plan.step_of(piece).path)
    if (turn := arrival(outlook, piece, post)) is not None:
        own[turn] = max(own[turn] - piece.strength, 0)
    if (turn := outlook.turn_of(piece.goals[post] + late)) is not None:
        own[turn] += piece.strength + bought
    keeps = KEEPS * min((plan.picture.turns_left - 1) / CHANCES, 1)
    gain = outlook.value(side, prize, own, foe) - before + (1 - keeps) * outlook.material * bought
    return gain - late * outlook.haste * piece.strength * bool(bought)


def _wish_list(plan: Plan, piece: Piece, points: int) -> Order:
    rules, buy = plan.picture.rules, []
    for item in rules.dearest_first(piece.unit.authorized):
        if count := min(piece.unit.lacks(item), points // rules.equipment[item].price):
            buy.append((item, count))
            points -= count * rules.equipment[item].price
    return Order(Action.REPLACE, buy=tuple(buy))


def _delivered(plan: Plan, asked: dict[str, Order]) -> dict[str, list[tuple[str, int]]]:
    """What the rulebook would let each unit have. Only some kinds of stacking give it less."""
    picture = plan.picture
    if not picture.rules.option(Stacking):
        return {id: list(order.buy) for id, order in asked.items() if order.buy}
    units = {u.id: u if u.id in asked else u.at(plan.draft.end_of(u.id)) for u in plan.own}
    moved = Moved(replace(picture.position, units=units), pending=Orders(asked))
    delivered: dict[str, list[tuple[str, int]]] = defaultdict(list)
    for event in events_until(buy_replacements, picture.rules, moved, {}):
        if event.what is What.REPLACED and event.unit:
            delivered[event.unit] += event.equipment.items()
    return delivered
