"""Odds and the force-ratio calculator (B5, B6)."""

from typing import NamedTuple

from wargame.rulebook.rules.numbers import Posture, Rules


class Odds(NamedTuple):
    own: int
    enemy: int

    def __str__(self) -> str:
        return f"{self.own}:{self.enemy}"


def odds_of(rules: Rules, own: float, enemy: float) -> Odds:
    """A side's odds, from its strength and the enemy's."""
    ratio = min(int(max(own, enemy) // min(own, enemy)), rules.best_odds)
    return Odds(ratio, 1) if own >= enemy else Odds(1, ratio)


def multiplier_of(rules: Rules, own: Posture, enemy: Posture, odds: Odds) -> int:
    """What a side's tactical losses are multiplied by."""
    even = rules.best_odds - 1
    return rules.calculator[own][enemy][even + odds.own - odds.enemy]
