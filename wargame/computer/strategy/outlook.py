"""An estimate of who will hold each objective, from the strength that reaches it turn by turn.

It stands in for the turns that are not played out. Its values are in objectives: 1 is one
objective held for certain, on every turn that counts.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from random import Random

from wargame.computer.picture import Picture
from wargame.rulebook.map.places import Place
from wargame.rulebook.rules.stacking import broken
from wargame.rulebook.sides import Side

Arrivals = list[float]
"""The strength that is in an objective now, and that reaches it on each turn from this one."""

HORIZON = 12
"""In turns. Whatever comes later is counted on the last of them."""
EARLY = 6.0
"""The weight of all the turns that do not count, against 1 for the last. With less, it leaves its
attacks to the last turn, and the lead changes then more often."""
OUTSIDE = 0.45
"""What strength counts for in defense when there is no room for it in the hex."""
CROWDED = 0.7
"""What it counts for in attack, beyond two full stacks."""
LEVERAGE = 0.1
"""The value of all the strength at an objective, which draws up units that decide nothing yet."""
MATERIAL = 0.22
"""The value of a side's whole strength beyond what it decides, as a share of all the objectives."""
HASTE = 0.08
"""What a turn of marching costs, as a share of the marcher's material value."""
SHY, SHY_AT_THE_LAST = 1.5, 2.0
"""An attack's chance counts at this power, since poor odds cannot be tried turn after turn."""
SETTLED = 1.6
"""How much harder than a hasty defense a captor is to drive out, since it may have dug in."""
CAUTION = 0.95
"""The most that a side's lead makes it mind a doubtful objective, or its deficit welcome one."""
WHIM = 0.06
"""By how much the seed changes an objective's value, so that no two games go alike."""


@dataclass(slots=True)
class Prize:
    """An objective, and the side that it counts for unless it is taken."""

    hex: Place
    keeper: Side
    works: int
    cover: float
    weight: float


class Outlook:
    def __init__(self, picture: Picture, random: Random) -> None:
        self.picture, position = picture, picture.position
        self.turns = min(picture.turns_left, HORIZON)
        self._weights = self._turn_weights()
        pieces = picture.pieces[picture.side]
        sample = max(pieces, key=lambda piece: piece.strength, default=None)
        self.prizes = [
            Prize(
                hex,
                keeper_of(position.control.get(hex)),
                position.works.get(hex, 0),
                max(picture.in_defense(sample, hex) / sample.strength, 1.0) if sample else 1.0,
                1 + WHIM * (2 * random.random() - 1),
            )
            for hex in picture.objectives
        ]
        self.typical = picture.total[picture.side] / len(pieces) if pieces else 1.0
        self._room = {side: self._full_stack(side) for side in Side}
        self._hasty, self._dug = (picture.even_ratio(dug_in=each) for each in (False, True))
        self._to_dig = picture.rules.works_to_defend_deliberately
        self._per_strength = len(self.prizes) / max(*picture.total.values(), 1)
        self.material = MATERIAL * self._per_strength * min((picture.turns_left - 1) / 3, 1)
        """The value of one point of strength."""
        self.haste = HASTE * MATERIAL * self._per_strength
        """The cost of one point of strength being a turn further from its objective."""
        self.caution = dict.fromkeys(Side, 0.0)
        """A side that is ahead prefers a sure thing, and one that is behind a gamble."""

    def none(self) -> Arrivals:
        return [0.0] * (self.turns + 1)

    def turn_of(self, turns: float) -> int | None:
        """The place in `Arrivals` of a march of so many turns, or None if it comes too late."""
        return None if turns > self.picture.turns_left else min(ceil(turns), self.turns)

    def value(
        self, side: Side, prize: Prize, own: Sequence[float], foe: Sequence[float], now: int = 0
    ) -> float:
        """With `now` at 1, this turn's fight for it is over, and `prize` is as that left it."""
        if prize.keeper is side:
            chance, leverage = self._kept(prize, own, foe, now)
        else:
            chance, leverage = self._kept(prize, foe, own, now)
            chance, leverage = 1 - chance, 1 - leverage
        doubt = self.caution[side] * chance * (1 - chance)
        return prize.weight * (chance - doubt + LEVERAGE * leverage)

    def weigh_the_score(self, arrivals: dict[Side, list[Arrivals]]) -> None:
        """Set each side's caution by how far ahead it seems to be."""
        victory, lead, spread = self.picture.scenario.victory, 0.0, 0.3
        for n, prize in enumerate(self.prizes):
            kept, _ = self._kept(
                prize, arrivals[prize.keeper][n], arrivals[prize.keeper.enemy][n], 0
            )
            lead += kept if prize.keeper is Side.RED else 1 - kept
            spread += kept * (1 - kept) + 0.03
        if victory.points_needed is None:
            lead -= victory.red_needs - 0.5
        else:
            lacking = victory.points_needed - victory.progress(self.picture.position).points
            lead -= (lacking - 0.5) / self.picture.turns_left
        red = max(min(lead / (2 * spread), CAUTION), -CAUTION)
        self.caution = {Side.RED: red, Side.BLUE: -red}

    def _kept(
        self, prize: Prize, keep: Sequence[float], take: Sequence[float], now: int
    ) -> tuple[float, float]:
        """The keeper's chance over the turns that count, and its share of the strength."""
        if not any(take):
            return 1.0, 1.0
        room, their_room = self._room[prize.keeper], self._room[prize.keeper.enemy]
        token, last, weights = self.typical / 4, self.turns, self._weights
        kept, total, dug_from = 1.0, 0.0, 1000
        keepers = takers = falls = returns = wall = storm = 0.0
        for turn in range(last + 1):
            if keep[turn] or take[turn] or turn == dug_from:
                keepers += keep[turn]
                takers += take[turn]
                if dug_from == 1000 and keepers > token:
                    to_dig = self._to_dig - prize.works * (turn <= now)
                    dug_from = max(turn, now) + 1 + to_dig if to_dig > 0 else turn
                if takers:
                    inside = keepers if keepers < room else room + OUTSIDE * (keepers - room)
                    wall = (self._dug if turn >= dug_from else self._hasty) * prize.cover * inside
                    wall += token / 12
                    storm = takers
                    if takers > 2 * their_room:
                        storm -= (1 - CROWDED) * (takers - 2 * their_room)
                    # The cube of the ratio is close to the auto-resolver's curve.
                    ratio = wall / storm
                    falls = 1 / (1 + ratio * ratio * ratio)
                    if keepers:
                        over = takers - their_room
                        inside = takers if over < 0 else their_room + OUTSIDE * over
                        ratio = SETTLED * self._hasty * prize.cover * inside / keepers
                        returns = 1 / (1 + ratio * ratio * ratio)
            if turn > now and takers:
                shy = SHY if turn < last else SHY_AT_THE_LAST
                kept += (1 - kept) * returns**shy - kept * falls**shy
            total += weights[turn] * kept
        return total, wall / (wall + storm)

    def _turn_weights(self) -> list[float]:
        """How much it counts to hold an objective at the end of each turn to come."""
        victory, first = self.picture.scenario.victory, self.picture.position.turn
        weights, goes_on = self.none(), 1.0
        for ahead in range(1, self.turns + 1):
            ends = victory.chance_to_end(first + ahead - 1) if ahead < self.turns else 1.0
            if victory.points_needed is None:
                weights[ahead] = goes_on * ends + EARLY / self.turns
            else:
                weights[ahead] = goes_on * (1 + ends * (self.picture.turns_left - ahead))
            goes_on *= 1 - ends
        return [weight / sum(weights) for weight in weights]

    def _full_stack(self, side: Side) -> float:
        """About the most strength that a side can put in one hex."""
        pieces = sorted(self.picture.pieces[side], key=lambda piece: -piece.strength)
        stack = pieces[len(pieces) // 8 :][:12]
        while stack and broken(self.picture.table.limits, [each.unit for each in stack]):
            stack.pop()
        return max(sum(each.strength for each in stack), 2 * self.typical)


def keeper_of(holder: Side | None) -> Side:
    """An objective that no one holds is one that Red lacks (V1)."""
    return holder or Side.BLUE
