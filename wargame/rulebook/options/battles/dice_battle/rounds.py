"""The dice battle's rounds, on land, at sea or in the air, and the chances of each ending."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import accumulate, count, islice
from math import comb, isqrt, prod, sqrt
from typing import NamedTuple

from wargame.rulebook.combat.auto_resolver import Chances
from wargame.rulebook.options.battles.dice_battle.armies import (
    Army,
    Fire,
    Line,
    Role,
    Taken,
    Volley,
)

MOST_EXACT = 900
"""The product of the two sides' hits, beyond which the chances are sampled."""
SAMPLES, MIXED_SAMPLES = 1000, 400
"""A battle with several pools on a side gets fewer samples, since they share less of the work."""
NEGLIGIBLE = 1e-7
"""A course of battle less likely than this is followed no further, and counts as a draw."""
MOST_ROUNDS = 100
"""A bound on the rounds of a battle that is fought to the end."""

State = tuple[Taken, Taken]


class Phase(NamedTuple):
    round: int
    fire: Fire
    opens_the_round: bool = True


class Exchange(NamedTuple):
    """A phase as the dice fell: each army's hits, or None if it rolled nothing."""

    phase: Phase
    hits: tuple[int | None, ...]
    after: State


class Match:
    """Two armies, the attacker first. With 0 rounds, they fight to the end."""

    def __init__(self, armies: tuple[Army, Army], rounds: int) -> None:
        self.lines = Line(*armies), Line(*armies[::-1])
        self.start: State = self.lines[0].fresh, self.lines[1].fresh
        self.is_mixed = any(len(line.pools) > 1 for line in self.lines)
        pieces = [piece for army in armies for piece in army.pieces]
        self._plain = bool(rounds) and not self.is_mixed and not any(p.flies for p in pieces)
        self._doomed = any(piece.is_doomed for piece in pieces)
        last_opening = max(_last_opening(*armies), _last_opening(*armies[::-1]))
        strikes = any(piece.values.first_strike for piece in pieces)
        self.phases: list[Phase] = []
        for round in range(1, (rounds or MOST_ROUNDS) + 1):
            fires = [Fire.OPENING] * (round <= last_opening) + [Fire.FIRST_STRIKE] * strikes
            self.phases += (Phase(round, fire, not n) for n, fire in enumerate((*fires, Fire.MAIN)))
        self._standing: dict[State, tuple[bool, bool]] = {}

    def volleys(self, state: State, phase: Phase) -> tuple[Volley, Volley]:
        (one, other), (ours, theirs) = self.lines, state
        return (
            one.volley(ours, other, other.remnant(theirs), phase.fire, phase.round),
            other.volley(theirs, one, one.remnant(ours), phase.fire, phase.round),
        )

    def standing(self, state: State) -> tuple[bool, bool]:
        """Whether each army is still in the fight. One that can hit nothing evades if it can."""
        if state not in self._standing:
            ours, theirs = self.lines[0].remnant(state[0]), self.lines[1].remnant(state[1])
            up = [ours.stands, theirs.stands]
            for n, own, enemy in ((0, ours, theirs), (1, theirs, ours)) if all(up) else ():
                if own.all_evade and not enemy.hunts and not self._can_hit(state, n, 1):
                    up[n] = False
            self._standing[state] = up[0], up[1]
        return self._standing[state]

    def winner(self, state: State) -> int | None:
        """DB2. Aircraft alone do not hold out against an enemy on the surface."""
        left = [n for n, up in enumerate(self.standing(state)) if up]
        if len(left) > 1:
            left = [n for n in left if self.lines[n].remnant(state[n]).on_the_surface]
        return left[0] if len(left) == 1 else None

    def goes_on(self, state: State, phase: Phase) -> bool:
        """Whether both still stand and, unless it is a plain battle, either can hurt the other."""
        if not all(self.standing(state)):
            return False
        if self._plain or not phase.opens_the_round:
            return True
        return self._can_hit(state, 0, phase.round) or self._can_hit(state, 1, phase.round)

    def _can_hit(self, state: State, n: int, round: int) -> bool:
        line, enemy, theirs = self.lines[n], self.lines[1 - n], state[1 - n]
        return any(
            theirs[pool] < enemy.stamina[pool]
            for fire in reversed(Fire)
            for shots in line.volley(state[n], enemy, enemy.remnant(theirs), fire, round)
            for pool in shots.pools
        )

    def closing(self, n: int, taken: Taken, phase: Phase) -> Taken:
        """What a phase leaves of an army, once the hits on it are taken."""
        is_spent = self._doomed and phase.round == 1 and phase.fire is Fire.MAIN
        return self.lines[n].spent(taken) if is_spent else taken

    def fought(self, roll: Callable[[Phase, int, int], float]) -> Iterator[Exchange]:
        """`roll` is given the phase, the army that fires and the number of its die."""
        state = self.start
        for phase in self.phases:
            if not self.goes_on(state, phase):
                return
            after, scores = list(state), list[int | None]()
            for n, volley in enumerate(self.volleys(state, phase)):
                dice, scored = count(), 0
                for pools, chances in volley:
                    hits = sum(roll(phase, n, next(dice)) < chance for chance in chances)
                    after[1 - n] = self.lines[1 - n].struck(after[1 - n], pools, hits)
                    scored += hits
                scores.append(scored if volley else None)
            state = self.closing(0, after[0], phase), self.closing(1, after[1], phase)
            yield Exchange(phase, tuple(scores), state)


def _last_opening(army: Army, enemy: Army) -> int:
    """The last round in which an army may bombard, or fire at aircraft."""
    raided = any(piece.flies for piece in enemy.pieces)
    guns = (p.values.anti_air_rounds or MOST_ROUNDS for p in army.pieces if raided and p.anti_air)
    return max(guns, default=int(any(piece.role is Role.BOMBARDS for piece in army.pieces)))


@lru_cache(maxsize=512)
def chances(armies: tuple[Army, Army], rounds: int) -> Chances:
    """The first army's."""
    match = Match(armies, rounds)
    size = prod(hits + match.is_mixed for line in match.lines for hits in line.stamina)
    endings: dict[int | None, float] = defaultdict(float)
    for state, chance in (_every_course if size <= MOST_EXACT else _sampled_courses)(match):
        endings[match.winner(state)] += chance
    return Chances(endings[0], max(1 - endings[0] - endings[1], 0.0), endings[1])


def _every_course(match: Match) -> Iterator[tuple[State, float]]:
    @cache
    def effect(n: int, taken: Taken, volley: Volley) -> list[tuple[Taken, float]]:
        """The chance of each thing that a volley can leave of an army."""
        spread = {taken: 1.0}
        for pools, dice in volley:
            wider: dict[Taken, float] = defaultdict(float)
            for before, chance in spread.items():
                for hits, likely in enumerate(_spread(dice)):
                    wider[match.lines[n].struck(before, pools, hits)] += chance * likely
            spread = wider
        return list(spread.items())

    courses = {match.start: 1.0}
    for phase in match.phases:
        onward: dict[State, float] = defaultdict(float)
        for state, chance in courses.items():
            if not match.goes_on(state, phase):
                yield state, chance
                continue
            ours, theirs = match.volleys(state, phase)
            own, enemy = effect(0, state[0], theirs), effect(1, state[1], ours)
            if phase.round == 1:
                own = [(match.closing(0, taken, phase), p) for taken, p in own]
                enemy = [(match.closing(1, taken, phase), p) for taken, p in enemy]
            for suffered, likely in own:
                for dealt, also in enemy:
                    if (both := chance * likely * also) > NEGLIGIBLE / 100:
                        onward[suffered, dealt] += both
        courses = {state: chance for state, chance in onward.items() if chance > NEGLIGIBLE}
    yield from courses.items()


def _sampled_courses(match: Match) -> Iterator[tuple[State, float]]:
    """Multiples of the roots of primes cover the rolls more evenly than chance would."""
    samples, strides = MIXED_SAMPLES if match.is_mixed else SAMPLES, _strides()
    courses, drawn = {match.start: list(range(1, samples + 1))}, 0
    # The share held back keeps a sample from passing for a certainty.
    share = 1 / (samples + 1)
    for phase in match.phases:
        onward: dict[State, list[int]] = defaultdict(list)
        widest = 1
        for state, together in courses.items():
            if not match.goes_on(state, phase):
                yield state, share * len(together)
                continue
            after = [[taken] * len(together) for taken in state]
            for n, volley in enumerate(match.volleys(state, phase)):
                struck, widest = match.lines[1 - n].struck, max(widest, len(volley))
                for place, (pools, dice) in enumerate(volley):
                    limits, stride = _limits(dice), strides[(drawn + 2 * place + n) % len(strides)]
                    after[1 - n] = [
                        struck(taken, pools, bisect(limits, sample * stride % 1))
                        for taken, sample in zip(after[1 - n], together, strict=True)
                    ]
            if phase.round == 1:
                after = [[match.closing(n, taken, phase) for taken in after[n]] for n in (0, 1)]
            for ours, theirs, sample in zip(after[0], after[1], together, strict=True):
                onward[ours, theirs].append(sample)
        courses, drawn = onward, drawn + 2 * widest
    yield from ((state, share * len(together)) for state, together in courses.items())


@cache
def _strides() -> list[float]:
    primes = (n for n in count(2) if all(n % d for d in range(2, isqrt(n) + 1)))
    return [sqrt(prime) for prime in islice(primes, 499)]


@lru_cache(maxsize=4096)
def _spread(dice: tuple[float, ...]) -> list[float]:
    """The chance of each number of hits."""
    spread = [1.0]
    for hit, alike in Counter(dice).items():
        wider = [0.0] * (len(spread) + alike)
        for hits in range(alike + 1):
            likely = comb(alike, hits) * hit**hits * (1 - hit) ** (alike - hits)
            for total, so_far in enumerate(spread, hits):
                wider[total] += so_far * likely
        spread = wider
    return spread


@lru_cache(maxsize=4096)
def _limits(dice: tuple[float, ...]) -> list[float]:
    return list(accumulate(_spread(dice)))[:-1]
