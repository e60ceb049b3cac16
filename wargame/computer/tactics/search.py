"""Improve a draft: at each enemy stack and each threatened one of its own, try other orders."""

from collections.abc import Callable, Iterator
from functools import partial
from math import inf
from typing import NamedTuple

from wargame.computer.levels import Effort
from wargame.computer.picture import Piece
from wargame.computer.tactics.drafts import STAY, Change
from wargame.computer.tactics.first_draft import AMPLE, FirstDraft
from wargame.computer.tactics.playouts import Playouts
from wargame.rulebook.forces.orders import Action
from wargame.rulebook.map.places import Place

HOPELESS = 0.5
"""An attack with less than this share of the strength for an even chance is not tried."""
ATTACK_MARGIN, MOVE_MARGIN = 0.035, 0.012
"""By how much a change must seem better, since the values are rough."""


class Question(NamedTuple):
    """`stake` is the strength that it concerns, and more if an objective hangs on it."""

    stake: float
    margin: float
    candidates: Callable[[], Iterator[Change]]


class Search:
    def __init__(self, plain: FirstDraft, playouts: Playouts, effort: Effort) -> None:
        self.plain, self.playouts, self.effort = plain, playouts, effort
        self.draft, self.picture = plain.draft, plain.picture

    def run(self) -> None:
        """The weightiest questions come first, since the effort may run out."""
        budget = self.effort.playouts * max(len(self.plain.posts), 6)
        for question in sorted(self._questions(), key=lambda question: -question.stake):
            if self.playouts.played >= budget:
                return
            self._choose(list(question.candidates()), question.margin)

    def _questions(self) -> Iterator[Question]:
        picture, side = self.picture, self.picture.side
        objectives, pressure = picture.place_of, picture.pressure[side]
        for target, able in self.plain.approaches.items():
            at_stake = min(
                sum(each.strength for each in able), picture.resistance(side.enemy, target)
            )
            at_stake *= 4 if target in objectives else 1
            yield Question(at_stake, ATTACK_MARGIN, partial(self._attacks, target))
        stacks: dict[Place, list[Piece]] = {}
        for piece in self.plain.posts:
            stacks.setdefault(piece.hex, []).append(piece)
        for hex, stack in stacks.items():
            ends = {hex, *(self.draft.end_of(piece.id) for piece in stack)}
            if threat := max(pressure.get(end, 0) for end in ends):
                at_stake = min(sum(piece.strength for piece in stack), threat)
                yield Question(at_stake * 0.7, MOVE_MARGIN, partial(self._moves, stack))

    def _choose(self, candidates: list[Change], margin: float) -> None:
        draft, steps = self.draft, self.draft.steps
        ids = {id: steps.get(id, STAY) for change in candidates for id in change}
        changes = [ids]
        for change in candidates:
            if (whole := {**ids, **change}) not in changes and draft.would_take(change):
                changes.append(whole)
        if len(changes) > 1:
            values = self.playouts.values(changes)
            values[0] += margin
            draft.impose(changes[values.index(max(values))])

    def _attacks(self, target: Place) -> Iterator[Change]:
        """None, one by those that have nothing better to do, and one by all that could."""
        plain, steps = self.plain, self.draft.steps
        able = list(plain.approaches[target])
        attacking = [piece for piece in able if steps.get(piece.id, STAY).target == target]
        called_off = self._instead(attacking, marching=True)
        if attacking and not plain.friends_against(target):  # It leaves no friend in the lurch.
            yield called_off
        idle = [p for p in able if p in attacking or not steps.get(p.id, STAY).target]
        mobile = [p for p in idle if plain.ways[p][p.hex]]
        decides = self.picture.turns_left <= 2 and target in self.picture.place_of
        for pieces, enough in ((mobile, AMPLE), (able, inf)):
            attack, odds = plain.attack(target, pieces, enough)
            if attack and odds >= HOPELESS * (0.6 if decides else 1):
                yield {**called_off, **attack}
                if target in self.picture.place_of:
                    yield {**called_off, **attack, **self._one_advances(attack, target)}

    def _one_advances(self, attack: Change, target: Place) -> Change:
        """An objective is taken only if someone goes in."""
        if any(step.order.action is Action.MOVE for step in attack.values()):
            return {}
        pieces = [self.picture.piece[id] for id in attack]
        piece = max(reversed(pieces), key=self.plain.assaults)
        path = attack[piece.id].path
        return {piece.id: self.plain.maneuvers.attack(piece.unit, path, target, advance=True)}

    def _instead(self, pieces: list[Piece], *, marching: bool) -> Change:
        """What they would do with no attack, or with no move either."""
        before = {piece.id: self.draft.steps.get(piece.id, STAY) for piece in pieces}
        self.draft.impose(dict.fromkeys(before, STAY))
        for piece in pieces if marching else ():
            self.plain.march(piece)
        self.plain.dig(pieces)
        change = {id: self.draft.steps.get(id, STAY) for id in before}
        self.draft.impose(before)
        return change

    def _moves(self, stack: list[Piece]) -> Iterator[Change]:
        """The stack stands, or those of it that go to one post take another way together."""
        plain, steps = self.plain, self.draft.steps
        groups: dict[int, list[Piece]] = {}
        for piece in stack:
            if not steps.get(piece.id, STAY).target:
                groups.setdefault(plain.posts[piece], []).append(piece)
        for group in groups.values():
            if any(steps.get(piece.id, STAY).path for piece in group):
                yield self._instead(group, marching=False)
            lead = max(group, key=lambda piece: piece.strength)
            if not plain.ways[lead][lead.hex]:  # A garrison stays.
                continue
            taken = steps.get(lead.id, STAY).path
            paths = [path for path in plain.maneuvers.paths(lead.unit) if path != taken]
            paths.sort(key=partial(self._exposure, lead))
            for path in paths[: self.effort.ways_out]:
                yield {piece.id: plain.maneuvers.march(piece.unit, path) for piece in group}

    def _exposure(self, piece: Piece, path: tuple[Place, ...]) -> float:
        pressure = self.picture.pressure[self.picture.side].get(path[-1], 0)
        return self.plain.drawback(piece, path) + min(pressure / piece.strength / 3, 1.2)
