"""Where a side's strength goes: a guess at it, or the best that can be found against the enemy."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import exp
from operator import add

from wargame.computer.picture import Piece
from wargame.computer.strategy.outlook import Arrivals, Outlook
from wargame.rulebook.sides import Side

FADE = 1.8
"""In a guess, an objective that is this many turns further gets about a third as much."""
HELD = 0.4
"""In a guess, how much an objective that the side holds draws, against one that it wants."""
SPREAD = 1.1
"""A guess counts each unit for this much in all, since it could go to any one place whole."""
STEADY = 1.8
"""How many times its cost in marching a change of objective must gain, so that none dithers."""
MOST_MOVED = 9
"""How many units are tried at once for one objective."""


@dataclass
class Allocation:
    """By objective, the strength that arrives. By piece, the share of it that goes to each."""

    arrivals: list[Arrivals]
    shares: dict[str, dict[int, float]] = field(default_factory=dict)

    def post(self, piece: Piece) -> int:
        shares = self.shares[piece.id]
        return max(shares, key=shares.__getitem__)

    def plus(self, other: "Allocation") -> "Allocation":
        pairs = zip(self.arrivals, other.arrivals, strict=True)
        return Allocation([list(map(add, *pair)) for pair in pairs], self.shares | other.shares)


def arrival(outlook: Outlook, piece: Piece, objective: int) -> int | None:
    """One that is out of sight has had time to come nearer."""
    turns = piece.goals[objective]
    return outlook.turn_of(max(turns - 0.7 * piece.age, min(turns, 1)) if piece.age else turns)


def guess(outlook: Outlook, side: Side, pieces: Iterable[Piece]) -> Allocation:
    """Each piece is shared among the objectives near it."""
    allocation = Allocation([outlook.none() for _ in outlook.prizes])
    for piece in pieces:
        turns = {n: arrival(outlook, piece, n) for n in piece.goals}
        pulls = {
            n: exp(-far / FADE) * (HELD if outlook.prizes[n].keeper is side else 1.0)
            for n, far in piece.goals.items()
            if turns[n] is not None
        }
        whole = sum(pulls.values()) / SPREAD
        shares = {n: min(pull / whole, 1.0) for n, pull in pulls.items()}
        nearest = next(iter(piece.goals))
        if not piece.goals[nearest]:
            shares = {n: share / 2 for n, share in shares.items()} | {nearest: 1.0}
        for n, share in shares.items():
            allocation.arrivals[n][turns[n] or 0] += share * piece.strength
        allocation.shares[piece.id] = shares or {nearest: 1.0}
    return allocation


def mean(allocations: Sequence[Allocation]) -> Allocation:
    count, shares = len(allocations), {}
    if count == 1:
        return allocations[0]
    for id in allocations[0].shares:
        mixed: dict[int, float] = {}
        for each in allocations:
            for n, share in each.shares[id].items():
                mixed[n] = mixed.get(n, 0.0) + share / count
        shares[id] = mixed
    by_objective = zip(*(each.arrivals for each in allocations), strict=True)
    return Allocation(
        [[sum(turn) / count for turn in zip(*each, strict=True)] for each in by_objective], shares
    )


class Reply:
    """One side's search for posts that do well against each of the enemy's allocations."""

    def __init__(
        self, outlook: Outlook, side: Side, posts: dict[Piece, int], fixed: Allocation
    ) -> None:
        """`fixed` is the strength that it has no say over."""
        self.outlook, self.side, self.posts, self.fixed = outlook, side, posts, fixed
        self._turns = {p: {n: arrival(outlook, p, n) for n in p.goals} for p in posts}
        self._in_reach: list[list[Piece]] = [[] for _ in outlook.prizes]
        self._arrivals = [list(each) for each in fixed.arrivals]
        for piece, post in posts.items():
            self._add(self._arrivals[post], piece, post, piece.strength)
            for n, turn in self._turns[piece].items():
                if turn is not None:
                    self._in_reach[n].append(piece)
        self._against: list[list[tuple[tuple[float, ...], float]]] = []
        self._known: list[dict[tuple[float, ...], float]] = []

    def improve(self, against: Sequence[Allocation], passes: int = 1) -> Allocation:
        self._against = [
            [(foe, times / len(against)) for foe, times in Counter(map(tuple, each)).items()]
            for each in zip(*(each.arrivals for each in against), strict=True)
        ]
        self._known = [{} for _ in self._against]
        for _ in range(passes):
            if not sum(map(self._reinforce, range(len(self._against)))):
                break
        shares = self.fixed.shares | {piece.id: {post: 1.0} for piece, post in self.posts.items()}
        return Allocation([list(each) for each in self._arrivals], shares)

    def worth_at_post(self, piece: Piece) -> float:
        post = self.posts[piece]
        self._add(without := list(self._arrivals[post]), piece, post, -piece.strength)
        return self._value(post, self._arrivals[post]) - self._value(post, without)

    def move(self, piece: Piece, post: int) -> None:
        self._add(self._arrivals[self.posts[piece]], piece, self.posts[piece], -piece.strength)
        self._add(self._arrivals[post], piece, post, piece.strength)
        self.posts[piece] = post

    def _reinforce(self, target: int) -> bool:
        """Several at once, since a strong place falls to many units or to none."""
        outlook, posts = self.outlook, self.posts
        reached = self._value(target, self._arrivals[target])
        if (ceiling := outlook.prizes[target].weight * 1.1 - reached) < 0.02:
            return False

        def detour(piece: Piece) -> float:
            return STEADY * outlook.haste * (piece.goals[target] - piece.goals[posts[piece]])

        def price(piece: Piece) -> float:
            return self.worth_at_post(piece) / piece.strength + 4 * detour(piece)

        offered = sorted((p for p in self._in_reach[target] if posts[p] != target), key=price)
        trial = {target: list(self._arrivals[target])}
        taken: list[Piece] = []
        cost, best, count = 0.0, 0.002, 0
        for piece in offered:
            post = posts[piece]
            before = trial.get(post) or self._arrivals[post]
            self._add(after := list(before), piece, post, -piece.strength)
            loss = self._value(post, before) - self._value(post, after)
            if cost + loss + best > ceiling:
                continue
            trial[post], cost = after, cost + loss + detour(piece) * piece.strength
            self._add(trial[target], piece, target, piece.strength)
            taken.append(piece)
            if (gain := self._value(target, trial[target]) - reached - cost) > best:
                best, count = gain, len(taken)
            if len(taken) == MOST_MOVED:
                break
        for piece in taken[:count]:
            self.move(piece, target)
        return bool(count)

    def _add(self, arrivals: Arrivals, piece: Piece, post: int, strength: float) -> None:
        if (turn := self._turns[piece][post]) is not None:
            arrivals[turn] += strength

    def _value(self, objective: int, own: Arrivals) -> float:
        known, key = self._known[objective], tuple(own)
        if (value := known.get(key)) is None:
            value, prize = 0.0, self.outlook.prizes[objective]
            for foe, share in self._against[objective]:
                value += share * self.outlook.value(self.side, prize, own, foe)
            known[key] = value
        return value
