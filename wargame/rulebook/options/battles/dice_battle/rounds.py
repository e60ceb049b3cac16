"""The dice battle's rounds: who rolls what, and the chances of each ending.

Casualties fall in a fixed order, so all that changes in a battle is the hits that each side has
taken. The chances follow every such pair of numbers through every round.
"""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import accumulate, count, islice
from math import comb, sqrt
from typing import NamedTuple

from wargame.rulebook.combat.auto_resolver import Chances
from wargame.rulebook.options.battles.dice_battle.units import Effect

MOST_EXACT = 900
"""The product of the two sides' hits, beyond which the chances are sampled."""
SAMPLES = 1000
NEGLIGIBLE = 1e-7
"""A course of battle less likely than this is followed no further, and counts as a draw."""

Pair = tuple[int, int]


class Piece(NamedTuple):
    """`value` allows for terrain, but not for support or suppression."""

    item: str
    attacking: bool
    value: int
    hits: int
    first_strike: bool


@dataclass(frozen=True)
class Army:
    """Its pieces are in the order in which they fall. `edge` multiplies their chance to hit."""

    pieces: tuple[Piece, ...]
    support: tuple[Effect, ...]
    suppression: tuple[Effect, ...]
    edge: float
    die: int
    _volleys: dict[tuple[object, ...], tuple[float, ...]] = field(
        default_factory=dict, compare=False
    )

    @cached_property
    def stamina(self) -> int:
        """The hits that destroy it."""
        return sum(piece.hits for piece in self.pieces)

    def fallen(self, taken: int) -> int:
        """No piece falls until every hit that only damages one has been taken."""
        return min(max(taken - self.stamina, -len(self.pieces)), 0) + len(self.pieces)

    def volley(self, taken: int, enemy: "Army", theirs: int, *, first: bool) -> tuple[float, ...]:
        """Each firing piece's chance to hit, once the sides have taken so many hits."""
        fallen, pressure = self.fallen(taken), enemy._suppressors[enemy.fallen(theirs)]
        key = fallen, pressure, first
        if key not in self._volleys:
            left = self.pieces[fallen:]
            values = [piece.value for piece in left]
            for effect in self.support:
                _apply(effect, _givers(effect, left), left, values, +1)
            for effect, givers in pressure:
                _apply(effect, givers, left, values, -1)
            self._volleys[key] = tuple(
                min(value / self.die * self.edge, 1.0)
                for piece, value in zip(left, values, strict=True)
                if value > 0 and piece.first_strike is first
            )
        return self._volleys[key]

    @cached_property
    def _suppressors(self) -> list[tuple[tuple[Effect, int], ...]]:
        """By the number that have fallen."""
        return [
            tuple((e, n) for e in self.suppression if (n := _givers(e, self.pieces[fallen:])))
            for fallen in range(len(self.pieces) + 1)
        ]


def volleys(
    armies: tuple[Army, Army], taken: Pair, *, first: bool
) -> tuple[tuple[float, ...], tuple[float, ...]]:
    one, other = armies
    return (
        one.volley(taken[0], other, taken[1], first=first),
        other.volley(taken[1], one, taken[0], first=first),
    )


def standing(armies: tuple[Army, Army], taken: Pair) -> tuple[bool, bool]:
    return taken[0] < armies[0].stamina, taken[1] < armies[1].stamina


@lru_cache(maxsize=128)
def chances(armies: tuple[Army, Army], rounds: int) -> Chances:
    """The first army's."""
    strikes = any(piece.first_strike for army in armies for piece in army.pieces)
    phases = ((True, False) if strikes else (False,)) * rounds
    small = armies[0].stamina * armies[1].stamina <= MOST_EXACT
    endings: dict[tuple[bool, bool], float] = defaultdict(float)
    for taken, chance in (_every_course if small else _sampled_courses)(armies, phases):
        endings[standing(armies, taken)] += chance
    win, loss = endings[True, False], endings[False, True]
    return Chances(win, max(1 - win - loss, 0.0), loss)


def _every_course(
    armies: tuple[Army, Army], phases: tuple[bool, ...]
) -> Iterator[tuple[Pair, float]]:
    courses = {(0, 0): 1.0}
    for first in phases:
        onward: dict[Pair, float] = defaultdict(float)
        for taken, chance in courses.items():
            if not all(standing(armies, taken)):
                yield taken, chance
                continue
            ours, theirs = map(_spread, volleys(armies, taken, first=first))
            for suffered, likely in enumerate(theirs, taken[0]):
                for dealt, also in enumerate(ours, taken[1]):
                    if (both := chance * likely * also) > NEGLIGIBLE / 100:
                        onward[suffered, dealt] += both
        courses = {taken: chance for taken, chance in onward.items() if chance > NEGLIGIBLE}
    yield from courses.items()


def _sampled_courses(
    armies: tuple[Army, Army], phases: tuple[bool, ...]
) -> Iterator[tuple[Pair, float]]:
    """Multiples of the roots of primes cover the rolls more evenly than chance would."""
    primes = (n for n in count(2) if all(n % d for d in range(2, n)))
    strides = [sqrt(prime) for prime in islice(primes, 2 * len(phases))]
    limits: dict[tuple[Pair, bool], list[list[float]]] = {}
    for sample in range(1, SAMPLES + 1):
        taken = 0, 0
        for phase, first in enumerate(phases):
            if not all(standing(armies, taken)):
                break
            if (taken, first) not in limits:
                limits[taken, first] = list(map(_limits, volleys(armies, taken, first=first)))
            ours, theirs = limits[taken, first]
            dealt = bisect(ours, sample * strides[2 * phase] % 1)
            suffered = bisect(theirs, sample * strides[2 * phase + 1] % 1)
            taken = taken[0] + suffered, taken[1] + dealt
        # The share held back keeps a sample from passing for a certainty.
        yield taken, 1 / (SAMPLES + 1)


@lru_cache(maxsize=4096)
def _spread(volley: tuple[float, ...]) -> list[float]:
    """The chance of each number of hits."""
    spread = [1.0]
    for hit, dice in Counter(volley).items():
        wider = [0.0] * (len(spread) + dice)
        for hits in range(dice + 1):
            likely = comb(dice, hits) * hit**hits * (1 - hit) ** (dice - hits)
            for total, so_far in enumerate(spread, hits):
                wider[total] += so_far * likely
        spread = wider
    return spread


@lru_cache(maxsize=4096)
def _limits(volley: tuple[float, ...]) -> list[float]:
    return list(accumulate(_spread(volley)))[:-1]


def _givers(effect: Effect, pieces: tuple[Piece, ...]) -> int:
    return sum(piece.item in effect.givers for piece in pieces)


def _apply(
    effect: Effect, givers: int, pieces: tuple[Piece, ...], values: list[int], sign: int
) -> None:
    """It goes to those that will fall last, once each."""
    changes = (
        (place, effect.attack if piece.attacking else effect.defense)
        for place, piece in reversed(list(enumerate(pieces)))
        if piece.item in effect.receivers
    )
    for place, change in islice((each for each in changes if each[1]), givers * effect.reach):
        values[place] += sign * change
