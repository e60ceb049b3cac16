"""The victory threshold that would have shared a balance test's games most evenly."""

import math
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from scenarios.checks.balance import BalanceResult
from wargame.rulebook.sides import Side


class Threshold(NamedTuple):
    red_needs: int
    allowance: int | None
    """None for games from a release that did not count points."""
    red_wins: int
    """Of the games, had it been in force."""


def even_threshold(result: BalanceResult | None) -> Threshold | None:
    """None unless the test is over, and the scenario's own threshold can be bettered."""
    if not (result and result.played and not result.running and (scenario := result.scenario)):
        return None
    victory, held = scenario.victory, result.trial.red_held
    points = [game.points for game in result.games if game.points is not None]
    most = len(victory.objectives)
    # An attacker that needs no more than it holds has nothing to attack for.
    start = len(victory.held_by(Side.RED, scenario.opening))
    least = start + 1 if victory.red_needs > start else 1
    needs = _halving(held, range(least, most + 1), victory.red_needs)
    wins, allowance = sum(each >= needs for each in held), victory.allowance
    if len(points) == len(held):
        wanted = _halving(points, range(1, most * victory.last_turn + 1), median(points))
        if victory.points_needed:
            needs = max(needs, math.ceil(wanted / victory.last_turn))
            wins = sum(each >= wanted for each in points)
        allowance = max(needs * victory.last_turn - wanted, 0)
    is_same = needs == victory.red_needs and not victory.points_needed
    is_no_better = abs(2 * wins - len(held)) >= abs(2 * result.trial.red_wins - len(held))
    if is_same or (is_no_better and 0 < result.trial.red_wins < len(held)):
        return None
    return Threshold(needs, allowance, wins)


def _halving(results: Sequence[int], thresholds: range, usual: float) -> int:
    """The threshold that splits the results most evenly, and of those the nearest to `usual`."""

    def unevenness(threshold: int) -> tuple[int, float]:
        reached = sum(each >= threshold for each in results)
        return abs(2 * reached - len(results)), abs(threshold - usual)

    # If every threshold is beyond the results, the nearest is the least foregone.
    near = [each for each in thresholds if min(results) <= each <= max(results)]
    return min(near or [min(max(results[0], thresholds[0]), thresholds[-1])], key=unevenness)
