"""Attacks: enough units on one hex for good odds, by the resolver's own chances."""

from collections import Counter
from dataclasses import replace

from wargame.computer.plan import Plan
from wargame.rulebook.combat.resolver import resolver_of
from wargame.rulebook.forces.orders import Action, Order, Orders
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.hexes import Hex
from wargame.rulebook.planning.routes import can_go_on_from
from wargame.rulebook.state.dice import NO_DICE
from wargame.rulebook.turn import move

AMPLE_CHANCE = 0.85
FAIR_CHANCE = 0.3
"""Enough to join a friend's attack, or to try for an objective in the last `LATE_TURNS`."""
LATE_TURNS = 2


def attack_at_good_odds(plan: Plan) -> None:
    for target in sorted(plan.enemy, key=lambda hex: (not plan.is_objective(hex), plan.enemy[hex])):
        late = plan.is_objective(target) and plan.turns_left <= LATE_TURNS
        pressed = late or plan.is_decisive(target) or target in plan.friends_attacks
        attack, ends, chance = {}, {}, 0.0
        attackers = _attackers(plan, target)
        for number, unit in enumerate(attackers, start=1):
            if way := _way_to_attack(plan, unit, target):
                attack[unit.id], ends[unit.id] = way
                plan.traffic.book(unit, plan.stays(unit, ends[unit.id]))
            # Trying a battle is slow, and the weaker side never has an ample chance.
            outweighs = sum(map(plan.strength.__getitem__, attack)) > plan.enemy[target]
            if (way and outweighs) or (attack and number == len(attackers) and pressed):
                chance = _chance(plan, target, attack)
                if chance >= AMPLE_CHANCE:
                    break
        if chance >= (FAIR_CHANCE if pressed else resolver_of(plan.rules).good_chance):
            plan.orders.update(attack)
            plan.ends.update(ends)
        for unit in (unit for unit in attackers if unit.id in attack):
            if unit.id in plan.orders:
                plan.spend(unit.formation, assets=plan.rules.attack_cost(unit))
            else:
                plan.traffic.book(unit, plan.stays(unit, plan.start(unit)))


def _attackers(plan: Plan, target: Hex) -> list[Unit]:
    """The free units in reach that can pay and would not be led astray, strongest first."""
    around = (unit for hex in plan.board.neighbors(target) for unit in plan.table.units_in(hex))
    near = [unit for unit in around if unit.fights and plan.is_free(unit)]
    near += _within_a_march(plan, target)
    spent: Counter[str] = Counter()
    attackers = []
    for unit in sorted(near, key=lambda unit: -plan.strength[unit.id]):
        cost = plan.rules.attack_cost(unit)
        affords = spent[unit.formation] + cost <= plan.purses[unit.formation].assets
        if affords and _serves(plan, unit, target):
            spent[unit.formation] += cost
            attackers.append(unit)
    return attackers


def _serves(plan: Plan, unit: Unit, target: Hex) -> bool:
    here, post = plan.start(unit), plan.posts[unit.id]
    if plan.is_objective(here) and here == post:
        # A garrison that attacks is not ready to defend, so it must have no one else to fear.
        return all(hex == target or hex not in plan.enemy for hex in plan.board.neighbors(here))
    way = plan.turns_to(post)
    on_the_way = here == post or way[target] <= way[here]
    return on_the_way or plan.is_objective(target) or target in plan.friends_attacks


def _within_a_march(plan: Plan, target: Hex) -> list[Unit]:
    """Under action points, those that are on their way to a post and could come up to attack."""
    if not plan.movement:
        return []
    return [
        unit
        for unit in plan.free()
        if plan.start(unit) != plan.posts[unit.id]
        and 1 < plan.board.distance(plan.start(unit), target) <= plan.movement.full_allowance(unit)
    ]


def _way_to_attack(plan: Plan, unit: Unit, target: Hex) -> tuple[Order, Hex] | None:
    """An order, and the hex that it attacks from. A unit at its post supports, so as to stay."""
    here = plan.start(unit)
    stays = here == plan.posts[unit.id] and (
        plan.is_objective(here) or not plan.is_objective(target)
    )
    sides, routes = plan.board.neighbors(target), plan.routes(unit)
    # Routes come cheapest first.
    ways = [()] if here in sides else [route.hexes for hex, route in routes.items() if hex in sides]
    for way in ways:
        end = way[-1] if way else here
        if way and not (
            can_go_on_from(plan.table, unit, end)
            and plan.traffic.has_room(unit, plan.stays(unit, end))
        ):
            continue
        for action in (Action.SUPPORT,) if stays else (Action.MOVE, Action.SUPPORT):
            order = plan.order_along(unit, (*way, target), action)
            if not plan.rules.options or plan.allowed(unit, order):
                return order, end
    return None


def _chance(plan: Plan, target: Hex, attack: dict[str, Order]) -> float:
    """The rulebook declares the battle, on a board with only those who would fight it."""
    orders = plan.friends_attacks.get(target, {}) | attack
    units = {id: plan.position.units[id] for id in orders}
    units |= {unit.id: unit for unit in plan.table.units_in(target)}
    moved, _ = move(
        plan.rules, replace(plan.table.position(), units=units), Orders(orders), NO_DICE
    )
    if not moved.battles:
        return 0.0
    resolver = resolver_of(plan.rules)
    return resolver.chances(plan.rules, moved.position, moved.battles[0], plan.side).win
