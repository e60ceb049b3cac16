"""The auto-resolver: it fights a tactical battle that no one played, round by round.

A side's power is its true strength (B5) times its posture's factor and any no-show advantage.
One roll for the day's luck tilts the ratio of the two powers. In each round, each side loses a
share of what it has left, which grows with the square root of the odds against it. A side wins if
its power ends up more than a margin above the enemy's.

No roll depends on a strength, so with the same seed more strength never fares worse. The rolls
know the sides by their order in the roster and not by color, so swapping colors changes nothing.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from math import exp, log, sqrt
from statistics import NormalDist
from typing import NamedTuple

from wargame.rulebook.combat.tactical import LEAST_LOSS, is_walkover, tactical_forces
from wargame.rulebook.forces.units import Holdings, pooled
from wargame.rulebook.rules.numbers import AutoResolverRules, Posture, Rules
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle, Result
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.position import Position

Losses = Mapping[Side, Holdings]
Pair = tuple[float, float]

HOPELESS = 1000.0
"""A cap on the pressure that one side puts on the other, which keeps every share above zero."""


@dataclass(frozen=True, slots=True)
class Simulation:
    """`rounds` holds the tactical losses so far at the end of each round.

    `leaders` holds the side that would have won had the battle ended there. `luck` is the factor
    by which the day's luck multiplied the odds of the `lucky` side, so it is at least 1. A side
    that is `overrun` has lost all that it held, whatever the rounds say.
    """

    rounds: tuple[Losses, ...]
    result: Result
    leaders: tuple[Side | None, ...]
    lucky: Side
    luck: float
    overrun: Side | None


class Chances(NamedTuple):
    win: float
    draw: float
    loss: float


def fight(
    rules: Rules, position: Position, battle: Battle, dice: Dice, no_show: Side | None = None
) -> Simulation:
    model = rules.auto_resolver
    roll = partial(dice.roll, "T1", position.turn, str(battle.hex))
    sides = _in_roster_order(position, battle)
    luck = exp(model.luck * NormalDist().inv_cdf(roll("luck")))
    odds = _odds(model, battle, sides[0], no_show) * luck
    fortunes = [(roll("round", n, 0), roll("round", n, 1)) for n in range(model.rounds)]
    shares_left = _wear_down(model, odds, fortunes)

    forces = tactical_forces(rules, position, battle)
    rounds: list[dict[Side, Holdings]] = [{} for _ in shares_left]
    losses: dict[Side, Holdings] = {}
    least = LEAST_LOSS if rules.version > 1 else 0
    for place, side in enumerate(sides):
        fielded, scale = forces[side].fielded, forces[side].scale / rules.tactical.scale
        # Each type has a head start toward its next loss, which makes whole losses fair on average.
        head_starts = {item: roll("hit", place, item) for item in fielded}
        for so_far, left in zip(rounds, shares_left, strict=True):
            so_far[side] = _part(fielded, 1 - left[place], head_starts)
        # Rounded by a roll, which keeps a side's losses fair on average at any coarser scale.
        losses[side] = {
            item: counted
            for item, lost in rounds[-1][side].items()
            if (counted := max(int(lost * scale + roll("scale", place, item)), least))
        }
    leaders = tuple(_leader(model, sides, _lead(odds, left)) for left in shares_left)
    lucky, factor = (sides[0], luck) if luck >= 1 else (sides[1], 1 / luck)
    winner = leaders[-1]
    if overrun := winner.enemy if winner and _can_overrun(rules, battle, winner) else None:
        losses[overrun] = pooled(
            position.units[id].equipment for id in battle.forces[overrun].units
        )
    return Simulation(tuple(rounds), Result(winner, losses), leaders, lucky, factor, overrun)


def usual_losses(rules: Rules, battle: Battle) -> dict[Side, float]:
    """The share of itself that each side loses on the map, with no luck either way."""
    model = rules.auto_resolver
    left = _usually_left(model, round(log(_odds(model, battle, Side.RED, None)), 1))
    return {
        side: 1.0
        if _can_overrun(rules, battle, side.enemy)
        else min((1 - share) * battle.forces[side].multiplier / rules.tactical.scale, 1.0)
        for side, share in zip((Side.RED, Side.BLUE), left, strict=True)
    }


def even_ratio(model: AutoResolverRules, defense: Posture) -> float:
    """The ratio of strengths at which a hasty attack wins half of the time."""
    return exp(_edge_to_win(model)) * model.postures[defense] / model.postures[Posture.HASTY_ATTACK]


def chances(rules: Rules, battle: Battle, side: Side) -> Chances:
    """A side's chances with no dice: how much luck it needs, if each round goes as on average."""
    model = rules.auto_resolver
    edge, needed = log(_odds(model, battle, side, None)), _edge_to_win(model)
    if not model.luck:
        win, loss = float(edge > needed), float(edge < -needed)
    else:
        luck = NormalDist(0, model.luck)
        win, loss = luck.cdf(edge - needed), luck.cdf(-edge - needed)
    return Chances(win, 1 - win - loss, loss)


def _can_overrun(rules: Rules, battle: Battle, side: Side) -> bool:
    """T1: whether a win would leave nothing of the enemy."""
    return rules.version >= 3 and battle.ratio(side) >= 1 and is_walkover(rules, battle)


@lru_cache(maxsize=1024)
def _usually_left(model: AutoResolverRules, edge: float) -> Pair:
    return _wear_down(model, exp(edge), [(0.5, 0.5)] * model.rounds)[-1]


@lru_cache(maxsize=32)
def _edge_to_win(model: AutoResolverRules) -> float:
    """The logarithm of the odds that just end in the winning margin."""
    average = [(0.5, 0.5)] * model.rounds
    low, high = 0.0, log(model.winning_margin)
    for _ in range(12):
        middle = (low + high) / 2
        left = _wear_down(model, exp(middle), average)[-1]
        wins = _lead(exp(middle), left) > model.winning_margin
        low, high = (low, middle) if wins else (middle, high)
    return high


def _wear_down(model: AutoResolverRules, odds: float, fortunes: list[Pair]) -> list[Pair]:
    """The share of itself that each side has left after each round. The odds are the first's."""
    first = second = 1.0
    shares = []
    for fortune in fortunes:
        pressure = min(max(sqrt(odds * first / second), 1 / HOPELESS), HOPELESS)
        tolls = [model.attrition * (1 + model.friction * (2 * each - 1)) for each in fortune]
        first, second = first / (1 + tolls[0] / pressure), second / (1 + tolls[1] * pressure)
        shares.append((first, second))
    return shares


def _lead(odds: float, left: Pair) -> float:
    first, second = left
    return odds * first / second


def _leader(model: AutoResolverRules, sides: tuple[Side, Side], lead: float) -> Side | None:
    margin = model.winning_margin
    return sides[0] if lead > margin else sides[1] if lead < 1 / margin else None


def _odds(model: AutoResolverRules, battle: Battle, side: Side, no_show: Side | None) -> float:
    return _power(model, battle, side, no_show) / _power(model, battle, side.enemy, no_show)


def _in_roster_order(position: Position, battle: Battle) -> tuple[Side, Side]:
    """The side of the first unit in the roster that attacks or meets here, then the other."""
    first = position.units[next(iter(battle.thrusts))].side
    return first, first.enemy


def _power(model: AutoResolverRules, battle: Battle, side: Side, no_show: Side | None) -> float:
    force = battle.forces[side]
    advantage = model.no_show_advantage if no_show is side.enemy else 1.0
    return force.strength * model.postures[force.posture] * advantage


def _part(whole: Holdings, share: float, rolls: Mapping[str, float]) -> Holdings:
    return {
        item: part for item, count in whole.items() if (part := int(count * share + rolls[item]))
    }
