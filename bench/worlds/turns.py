"""Campaigns in the rulebook alone, with the orders and results that a timed turn is given."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from random import Random
from time import process_time

from wargame.computer.simulation.games import Commander
from wargame.rulebook.combat.resolver import resolver_of
from wargame.rulebook.forces.orders import Orders, combined
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved, Results
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.position import Position
from wargame.rulebook.turn import finish, move
from wargame.rulebook.visibility.secrets import known_to


@dataclass(frozen=True)
class Turn:
    position: Position
    orders: Orders
    results: Results
    seconds: float
    """The CPU time of `move` and `finish`, the first time that they saw this turn."""


def played(scenario: Scenario, commanders: Mapping[Side, Commander], seed: str) -> Iterator[Turn]:
    """The auto-resolver stands in for the players, between the two halves and off the clock."""
    rules, position, dice = scenario.rules, scenario.opening, Dice(seed)
    while not scenario.victory.winner(position):
        orders = combined(
            _orders(scenario, position, side, commander, f"{seed}/{side}/{position.turn}")
            for side, commander in commanders.items()
        )
        start = process_time()
        moved, _ = move(rules, position, orders, dice)
        moving = process_time() - start
        results = {
            battle.hex: resolver_of(rules).fight(rules, moved.position, battle, dice, None)[0]
            for battle in moved.battles
        }
        start = process_time()
        after, _ = finish(rules, moved, results, dice)
        yield Turn(position, orders, results, moving + process_time() - start)
        position = after


def _orders(
    scenario: Scenario, position: Position, side: Side, commander: Commander, seed: str
) -> Orders:
    """A commander that buys no assets is given some to buy, so that part L has all its work."""
    known = known_to(scenario.rules, side, Moved(position), (), turn_is_over=True)
    own = [id for id, formation in position.formations.items() if formation.side is side]
    orders, random = commander(scenario, known, own, Orders(), seed), Random(seed)
    return replace(orders, buy_assets=orders.buy_assets or {id: random.randrange(3) for id in own})
