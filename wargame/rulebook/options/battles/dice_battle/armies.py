"""One side of a dice battle: whom its pieces can hit, what they roll, and which of them fall.

Pieces that the same enemies can hit form a *pool*. Casualties fall in a fixed order within it, so
all that changes in a battle is the hits that each pool has taken.
"""

from collections import defaultdict
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from wargame.rulebook.options.battles.dice_battle.units import ANTI_AIR_DIE, Effect, Values

MOST_SHOTS = 1000
"""A bound on the shots fired at once. Only a file that is made to be slow has more."""

Taken = tuple[int, ...]
"""The hits that each of an army's pools has taken."""


class Fire(Enum):
    """The parts of a round, in order."""

    OPENING = auto()
    """Anti-aircraft fire, and in the first round the shore bombardment."""
    FIRST_STRIKE = auto()
    MAIN = auto()


class Role(Enum):
    FIGHTS = auto()
    BOMBARDS = auto()
    LOOKS_ON = auto()
    """It only gives support, as an HQ does to a dogfight overhead."""


class Piece(NamedTuple):
    """`value` allows for terrain, but not for support or suppression."""

    item: str
    attacking: bool
    value: int
    values: Values
    flies: bool = False
    nation: str | None = None
    role: Role = Role.FIGHTS

    @property
    def can_fall(self) -> bool:
        return self.role is Role.FIGHTS and not self.values.never_falls

    @property
    def is_doomed(self) -> bool:
        return self.attacking and self.values.suicide

    @property
    def anti_air(self) -> int:
        return self.values.anti_air_attack if self.attacking else self.values.anti_air

    def can_hit(self, other: "Piece", *, hunting: bool) -> bool:
        """DB8. A side is `hunting` while it has an anti-submarine piece."""
        if other.is_doomed or (other.flies and not self.values.hits_aircraft):
            return False
        hidden = not hunting and self.item in other.values.cannot_be_hit_by
        return not (hidden or other.item in self.values.cannot_hit)


class Army(NamedTuple):
    """Its pieces are in the order in which they fall. `edge` multiplies their chance to hit."""

    pieces: tuple[Piece, ...]
    support: tuple[Effect, ...]
    suppression: tuple[Effect, ...]
    edge: float
    die: int


class Shots(NamedTuple):
    """Each die's chance to hit, and the enemy's pools on which the hits can fall."""

    pools: tuple[int, ...]
    chances: tuple[float, ...]


Volley = tuple[Shots, ...]


class Remnant(NamedTuple):
    """What is left of an army. Pieces are known by their places in its order."""

    alive: tuple[bool, ...]
    stands: bool
    on_the_surface: bool
    aircraft: int
    hunts: bool
    all_evade: bool
    pressure: tuple[int, ...]
    """How many of the enemy each kind of its suppression reaches."""


class Influence(NamedTuple):
    """An effect, as it bears on the pieces in this battle."""

    effect: Effect
    givers: tuple[int, ...]
    changes: tuple[tuple[int, int], ...]
    """For each receiver, from the last to fall to the first."""

    def reach(self, alive: tuple[bool, ...]) -> int:
        return min(sum(alive[n] for n in self.givers) * self.effect.reach, len(self.changes))


class Line:
    """An army drawn up against one enemy. It remembers every answer, since the odds ask often."""

    def __init__(self, army: Army, enemy: Army) -> None:
        self.army, pieces = army, army.pieces
        self.pools = _pools(army, enemy)
        self.samples = [pieces[pool[0]] for pool in self.pools]
        # Hits that only damage a piece come before any that destroy one.
        self._turns = [
            [-1] * sum(pieces[n].values.hits - 1 for n in pool) + pool for pool in self.pools
        ]
        self.stamina: Taken = tuple(map(len, self._turns))
        self.fresh: Taken = (0,) * len(self.pools)
        self._support = _influences(army.support, army, army)
        self._suppression = _influences(army.suppression, army, enemy)
        self._remnants: dict[Taken, Remnant] = {}
        self._struck: dict[tuple[Taken, tuple[int, ...], int], Taken] = {}
        self._volleys: dict[tuple[object, ...], Volley] = {}
        self._targets: dict[bool, list[tuple[int, ...]]] = {}

    def remnant(self, taken: Taken) -> Remnant:
        if taken not in self._remnants:
            pieces = self.army.pieces
            fallen = {n for pool, hits in enumerate(taken) for n in self._turns[pool][:hits]}
            alive = tuple(n not in fallen for n in range(len(pieces)))
            left = [pieces[n] for pool in self.pools for n in pool if alive[n]]
            aircraft = sum(piece.flies for piece in left)
            self._remnants[taken] = Remnant(
                alive,
                stands=bool(left),
                on_the_surface=len(left) > aircraft,
                aircraft=aircraft,
                hunts=any(piece.values.anti_submarine for piece in left),
                all_evade=all(piece.values.evades for piece in left),
                pressure=tuple(each.reach(alive) for each in self._suppression),
            )
        return self._remnants[taken]

    def struck(self, taken: Taken, pools: tuple[int, ...], hits: int) -> Taken:
        """DB3. Hits with nothing left to fall on are wasted."""
        key = taken, pools, hits
        if key not in self._struck:
            turns = ((turn, pool) for pool in pools for turn in self._turns[pool][taken[pool] :])
            after = list(taken)
            for _, pool in sorted(turns)[:hits]:
                after[pool] += 1
            self._struck[key] = tuple(after)
        return self._struck[key]

    def spent(self, taken: Taken) -> Taken:
        """Without its suicide pieces."""
        pools = zip(self.samples, self.stamina, taken, strict=True)
        return tuple(whole if piece.is_doomed else hits for piece, whole, hits in pools)

    def volley(
        self, taken: Taken, enemy: "Line", theirs: Remnant, fire: Fire, round: int
    ) -> Volley:
        """Shots that can hit the fewest pools come first, so that no hit is wasted needlessly."""
        opening = fire is Fire.OPENING
        key = taken, fire, (round, theirs.aircraft) if opening else (theirs.hunts, theirs.pressure)
        if key not in self._volleys:
            own = self.remnant(taken)
            dice: dict[tuple[int, ...], list[float]] = defaultdict(list)
            shots = (
                self._opening_shots(own, enemy, theirs.aircraft, round)
                if opening
                else self._shots(own, enemy, theirs, first=fire is Fire.FIRST_STRIKE)
            )
            for pools, chance, number in shots:
                if pools and number and chance > 0:
                    dice[pools] += [min(chance * self.army.edge, 1.0)] * number
            in_order = sorted(dice, key=len)
            self._volleys[key] = tuple(Shots(p, tuple(dice[p][:MOST_SHOTS])) for p in in_order)
        return self._volleys[key]

    def _opening_shots(
        self, own: Remnant, enemy: "Line", aircraft: int, round: int
    ) -> Iterator[tuple[tuple[int, ...], float, int]]:
        """DB9 and DB12."""
        above = tuple(n for n, piece in enumerate(enemy.samples) if piece.flies)
        below = tuple(n for n, piece in enumerate(enemy.samples) if not piece.flies)
        barrage = 0
        for piece, alive in zip(self.army.pieces, own.alive, strict=True):
            values = piece.values
            if piece.role is Role.BOMBARDS and round == 1:
                yield below, values.bombard / self.army.die, 1
            elif piece.role is Role.FIGHTS and alive and round <= (values.anti_air_rounds or round):
                shots = values.anti_air_shots
                yield above, piece.anti_air / ANTI_AIR_DIE, shots if aircraft else 0
                barrage = barrage if shots else max(barrage, piece.anti_air)
        yield above, barrage / ANTI_AIR_DIE, aircraft

    def _shots(
        self, own: Remnant, enemy: "Line", theirs: Remnant, *, first: bool
    ) -> Iterator[tuple[tuple[int, ...], float, int]]:
        pieces, targets = self.army.pieces, self._targets_in(enemy, hunting=own.hunts)
        values = [piece.value for piece in pieces]
        served: set[tuple[str, int, int]] = set()
        for each in self._support:
            _apply(each, each.reach(own.alive), own.alive, values, +1, served)
        for each, reach in zip(enemy._suppression, theirs.pressure, strict=True):
            _apply(each, reach, own.alive, values, -1, served)
        for piece, alive, value, pools in zip(pieces, own.alive, values, targets, strict=True):
            if alive and (piece.values.first_strike and not theirs.hunts) is first:
                dice = piece.values.attack_dice if piece.attacking else piece.values.defense_dice
                yield pools, value / self.army.die, dice

    def _targets_in(self, enemy: "Line", *, hunting: bool) -> list[tuple[int, ...]]:
        """For each piece, the enemy's pools that it can hit."""
        if hunting not in self._targets:
            self._targets[hunting] = [
                tuple(
                    n
                    for n, other in enumerate(enemy.samples)
                    if piece.role is Role.FIGHTS and piece.can_hit(other, hunting=hunting)
                )
                for piece in self.army.pieces
            ]
        return self._targets[hunting]


def _pools(army: Army, enemy: Army) -> list[list[int]]:
    shooters = {piece.item: piece for piece in enemy.pieces if piece.role is Role.FIGHTS}.values()
    marks: dict[tuple[str, bool, bool], tuple[bool, ...]] = {}
    pools: dict[tuple[bool, ...], list[int]] = defaultdict(list)
    for n, piece in enumerate(army.pieces):
        if not piece.can_fall:
            continue
        if (sort := (piece.item, piece.flies, piece.is_doomed)) not in marks:
            exposed = (each.can_hit(piece, hunting=h) for each in shooters for h in (False, True))
            marks[sort] = (piece.flies, piece.is_doomed, *exposed)
        pools[marks[sort]].append(n)
    return list(pools.values())


def _influences(effects: tuple[Effect, ...], givers: Army, receivers: Army) -> list[Influence]:
    found = []
    for effect in effects:
        giving = tuple(
            n
            for n, piece in enumerate(givers.pieces)
            if piece.item in effect.givers
            and piece.role is not Role.BOMBARDS
            and (not effect.nations or piece.nation in effect.nations)
        )
        changes = tuple(
            (n, change)
            for n, piece in reversed(list(enumerate(receivers.pieces)))
            if piece.item in effect.receivers
            and piece.role is Role.FIGHTS
            and (change := effect.attack if piece.attacking else effect.defense)
        )
        if giving and changes:
            found.append(Influence(effect, giving, changes))
    return found


def _apply(
    influence: Influence,
    reach: int,
    alive: tuple[bool, ...],
    values: list[int],
    sign: int,
    served: set[tuple[str, int, int]],
) -> None:
    """DB4: it goes to those that will fall last, once each, and once for each group."""
    group = influence.effect.group
    for n, change in influence.changes:
        if not reach:
            return
        if alive[n] and (group, sign, n) not in served:
            values[n] += sign * change
            reach -= 1
            if group:
                served.add((group, sign, n))
