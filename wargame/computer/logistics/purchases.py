"""Spend a formation's points on combat support and on assets."""

from collections import Counter
from collections.abc import Iterator

from wargame.computer.picture import Piece
from wargame.computer.plan import Plan
from wargame.rulebook.forces.orders import SupportType
from wargame.rulebook.options.battles.support import Support, why_none

WORTH_BUYING = 0.3
"""The least strength that support must be expected to add where it matters, for each point."""
ENOUGH = 1.5
"""A side with this many times the strength for an even chance needs none."""
SURPRISE = 0.3
"""The chance of an attack on a unit next to the enemy, when none of its drafts makes one."""
ATTACKS_AHEAD = 2
"""For how many turns of attacks, or of stands when surrounded, it keeps assets."""


def allot_support(plan: Plan) -> None:
    """To the units in the closest and likeliest battles first."""
    picture = plan.picture
    if not (option := picture.scenario.rules.option(Support)):
        return
    drawn = Counter[tuple[str, SupportType]]()
    for id, allotment in plan.given.allotments.items():
        drawn.update({(picture.table.units[id].formation, k): n for k, n in allotment.items()})
    offers = [
        (need * option.percent(kind, attacking=attacking) / 100 / option.price(kind), piece, kind)
        for piece, attacking, need in _needs(plan)
        if not why_none(picture.table, picture.lines, piece.unit)
        for kind in SupportType
        for _ in range(option.most_per_unit)
    ]
    least = WORTH_BUYING * (picture.turns_left > 1)
    for worth, piece, kind in sorted(offers, key=lambda offer: -offer[0]):
        formation, price = piece.unit.formation, option.price(kind)
        in_pool = drawn[formation, kind] < option.in_pool(kind)
        if worth > least and in_pool and plan.points[formation] >= price:
            drawn[formation, kind] += 1
            plan.points[formation] -= price
            own = plan.allotments.get(piece.id, {})
            plan.allotments[piece.id] = {**own, kind: own.get(kind, 0) + 1}


def buy_assets(plan: Plan) -> None:
    """Enough for each unit that is near the enemy."""
    picture, rules = plan.picture, plan.picture.rules
    turns = min(picture.turns_left - 1, ATTACKS_AHEAD)
    wanted = {id: -plan.draft.assets[id] - rules.assets_per_turn for id in plan.points}
    for unit in filter(picture.commands, plan.own):
        if plan.draft.end_of(unit.id) in picture.range_to_enemy:
            wanted[unit.formation] += turns * rules.attack_cost(unit)
    for id, count in wanted.items():
        count, hq = min(count, plan.points[id] // rules.asset_price), picture.table.hq_hex(id)
        if count > 0 and id not in plan.given.buy_assets and hq and not picture.lines.hq_fault(hq):
            plan.buy_assets[id] = count
            plan.points[id] -= count * rules.asset_price


def _needs(plan: Plan) -> Iterator[tuple[Piece, bool, float]]:
    """Each unit that may fight, whether it would attack, and its strength times how it matters."""
    picture, side = plan.picture, plan.picture.side
    enemy_may_move = not picture.position.is_surprised(side.enemy)
    for piece in picture.pieces[side]:
        if not picture.commands(piece.unit) or piece.id in plan.given.allotments:
            continue
        step = plan.step_of(piece)
        hex = step.target or plan.draft.end_of(piece.id)
        if step.target:
            attackers = (picture.piece[id].strength for id in plan.draft.entering[hex])
            chance, odds = 1.0, sum(attackers) / picture.resistance(side.enemy, hex)
        elif enemy_may_move and (pressure := picture.pressure[side].get(hex)):
            coming = sum(bool(each.entering.get(hex)) for each in plan.enemies) / len(plan.enemies)
            held = hex in picture.stacks[side]
            chance = max(coming, SURPRISE * held)
            odds = pressure / (picture.resistance(side, hex) if held else piece.strength)
        else:
            continue
        # A side that is ahead gains less than one that is behind, which also cuts its losses.
        ahead = odds if step.target else 1 / odds
        closeness = min(ahead, 1 / ahead**3) * (2 if hex in picture.place_of else 1)
        attacking = bool(step.target) or hex not in picture.stacks[side]
        if ahead < ENOUGH:
            yield piece, attacking, piece.strength * chance * closeness
