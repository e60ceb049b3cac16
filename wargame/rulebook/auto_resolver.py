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
from functools import partial
from math import exp, sqrt
from statistics import NormalDist

from wargame.rulebook.battle import Battle, Result
from wargame.rulebook.dice import Dice
from wargame.rulebook.forces import Holdings, Side
from wargame.rulebook.position import Position
from wargame.rulebook.rules import AutoResolverRules, Rules
from wargame.rulebook.tactical import tactical_forces

Losses = Mapping[Side, Holdings]


@dataclass(frozen=True, slots=True)
class Simulation:
    """`rounds` holds the tactical losses so far at the end of each round."""

    rounds: tuple[Losses, ...]
    result: Result


def fight(
    rules: Rules, position: Position, battle: Battle, dice: Dice, no_show: Side | None = None
) -> Simulation:
    model = rules.auto_resolver
    roll = partial(dice.roll, "T1", position.turn, str(battle.hex))
    sides = _in_roster_order(position, battle)
    forces = tactical_forces(rules, position, battle)
    power = {side: _power(model, battle, side, no_show) for side in sides}
    power[sides[0]] *= exp(model.luck * NormalDist().inv_cdf(roll("luck")))

    # Each type has a head start toward its next loss, which makes whole losses fair on average.
    head_starts = {
        side: {item: roll("hit", place, item) for item in forces[side].fielded}
        for place, side in enumerate(sides)
    }
    left = dict.fromkeys(sides, 1.0)
    rounds = []
    for number in range(model.rounds):
        fire = {side: power[side] * left[side] for side in sides}
        for place, side in enumerate(sides):
            fortune = 1 + model.friction * (2 * roll("round", number, place) - 1)
            toll = model.attrition * fortune * sqrt(fire[side.enemy] / fire[side])
            left[side] /= 1 + toll
        rounds.append(
            {side: _part(forces[side].fielded, 1 - left[side], head_starts[side]) for side in Side}
        )

    ahead = (
        side
        for side in sides
        if power[side] * left[side] > model.winning_margin * power[side.enemy] * left[side.enemy]
    )
    losses = {}
    for place, side in enumerate(sides):
        lost = rounds[-1][side]
        # Rounded by a roll: rounded to the nearest, a few stragglers could never be destroyed.
        rolls = {item: roll("scale", place, item) for item in lost}
        losses[side] = _part(lost, forces[side].scale / rules.tactical.scale, rolls)
    return Simulation(tuple(rounds), Result(next(ahead, None), losses))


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
