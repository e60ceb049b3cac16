"""What a number of games say of a scenario."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from wargame.computer.simulation.games import GameRecord
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side

ALL_BUT_CERTAIN = 0.9
"""The share of games that an objective ends with one side, from which it is no contest."""
OFTEN = 0.9
"""The share of games in which every formation should have a battle that can be played."""


@dataclass(frozen=True)
class Figures:
    """`fulda simulate --json` prints these, and docs/computer.md says what each is."""

    games: int
    wins: dict[Side, int]
    unspent: float
    lopsided: float
    battles: float
    destroyed: float
    certain: float
    reversed: float
    decided: float
    lost: dict[Side, float]
    destroyed_by_side: dict[Side, float]
    red_holds: dict[int, int]
    objectives: dict[str, float]
    engaged: dict[str, float]
    fighting: dict[str, float]


def figures_of(scenario: Scenario, games: Sequence[GameRecord]) -> Figures:
    """Of at least one finished game."""
    count, opening = len(games), Counter[Side]()
    for unit in scenario.opening.units.values():
        opening[unit.side] += scenario.rules.worth(unit.equipment)
    left, spent = (sum(each.points_left for each in games), sum(g.points_spent for g in games))
    fighting = sum((Counter(each.battles) for each in games), Counter[str]())
    held = Counter(hex for each in games for hex in each.red_holds)
    engaged = Counter(id for each in games for id in each.engaged)
    objectives = {str(hex): held[str(hex)] / count for hex in scenario.victory.objectives}
    destroyed = {side: fmean(each.destroyed.get(side, 0) for each in games) for side in Side}
    return Figures(
        games=count,
        wins={side: sum(each.winner == side for each in games) for side in Side},
        unspent=left / max(left + spent, 1),
        lopsided=sum(each.lopsided for each in games) / max(fighting.total(), 1),
        battles=fighting.total() / count,
        destroyed=sum(destroyed.values()),
        certain=fmean(
            max(n, count - n) / count >= ALL_BUT_CERTAIN for n in map(held.__getitem__, objectives)
        ),
        reversed=fmean(each.leaders[-1] != each.leaders[-2] for each in games),
        decided=fmean(map(_decided, games)),
        lost={s: fmean(g.lost.get(s, 0) for g in games) / max(opening[s], 1) for s in Side},
        destroyed_by_side=destroyed,
        red_holds=dict(sorted(Counter(len(each.red_holds) for each in games).items())),
        objectives=objectives,
        engaged={id: engaged[id] / count for id in scenario.opening.formations},
        fighting={hex: battles / count for hex, battles in sorted(fighting.items())},
    )


def _decided(game: GameRecord) -> int:
    """The turn from whose end the winner always led."""
    behind = (turn for turn, side in enumerate(game.leaders) if side != game.winner)
    return max(behind, default=0) + 1
