"""One sea battle, round by round, and its odds (NV5)."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, count, cycle, islice

from wargame.rulebook.options.theater.sea.numbers import SeaNumbers
from wargame.rulebook.options.theater.sea.ships import Squadron
from wargame.rulebook.sides import Side
from wargame.rulebook.state.dice import NO_DICE, Dice

TRIALS = 100
MOST_DICE = 2000
"""No more are rolled at once, so that no file can make a battle slow."""

Rolls = Iterator[float]
Forces = Mapping[Side, Sequence[Squadron]]


@dataclass(frozen=True)
class SeaBattle:
    """`after` has each squadron as the battle left it. If nothing was settled, no one won."""

    after: Forces
    winner: Side | None
    rounds: int


def fight(sea: SeaNumbers, forces: Forces, air_guns: Mapping[Side, int], rolls: Rolls) -> SeaBattle:
    after = {side: list(forces[side]) for side in Side}
    whole = {side: _afloat(forces[side]) for side in Side}
    rounds, lost = 0, dict.fromkeys(Side, 0.0)
    while rounds < sea.rounds and 100 * max(lost.values()) < sea.break_off_percent:
        rounds += 1
        guns = {s: sum(each.guns for each in after[s]) + air_guns.get(s, 0) for s in Side}
        for side in Side:
            for _ in range(hits(guns[side], sea.hit_percent, rolls)):
                _strike(sea, after[side.enemy], rolls)
        lost = {side: 1 - _afloat(after[side]) / whole[side] for side in Side}
    # A side with no gun left cannot hold a zone, however little it has lost.
    worth = {side: (any(each.guns for each in after[side]), -lost[side]) for side in Side}
    best = [side for side in Side if worth[side] > worth[side.enemy] and _afloat(after[side])]
    return SeaBattle(after, next(iter(best), None), rounds)


def chance_of_winning(sea: SeaNumbers, forces: Forces, side: Side, trials: int = TRIALS) -> int:
    """In percent, with no aircraft."""
    rolls = cycle(_practice_rolls())
    won = sum(fight(sea, forces, {}, rolls).winner is side for _ in range(trials))
    return round(100 * won / trials)


def rolls_for(dice: Dice, rule: str, *subject: object) -> Rolls:
    return (dice.roll(rule, *subject, number) for number in count())


@cache
def _practice_rolls() -> tuple[float, ...]:
    """Odds are asked for often, and the same rolls serve every time."""
    return tuple(islice(rolls_for(NO_DICE, "NV5"), 10_007))


def hits(dice: int, percent: int, rolls: Rolls) -> int:
    return sum(100 * next(rolls) < percent for _ in range(min(dice, MOST_DICE)))


def _strike(sea: SeaNumbers, targets: list[Squadron], rolls: Rolls) -> None:
    sizes = (each.afloat * (100 if each.is_armed else sea.screened_percent) for each in targets)
    bounds = list(accumulate(sizes))
    if bounds[-1]:
        struck = bisect_right(bounds, next(rolls) * bounds[-1])
        targets[struck] = targets[struck].hit()


def _afloat(squadrons: Iterable[Squadron]) -> int:
    return sum(each.afloat for each in squadrons)
