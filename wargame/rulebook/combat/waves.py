"""The timed waves in which a much stronger side enters a battle that is fitted to players (T1)."""

from dataclasses import dataclass
from math import ceil

from wargame.rulebook.combat.tactical import TacticalForces, most_at_once, size_of
from wargame.rulebook.forces.units import Holdings
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle


@dataclass(frozen=True, slots=True)
class Wave:
    """`at` is the time after the start, in the unit of the battle's length."""

    at: int
    fielded: Holdings


def waves(
    rules: Rules, battle: Battle, forces: TacticalForces, players: int | None, length: int
) -> dict[Side, tuple[Wave, ...]]:
    """Each side's waves, which add up to what it fields. Most sides have one, at 0."""
    return {
        side: _split(force.fielded, _count(rules, battle, side, force.fielded, players), length)
        for side, force in forces.items()
    }


def _count(rules: Rules, battle: Battle, side: Side, fielded: Holdings, players: int | None) -> int:
    if not players:
        return 1
    size, numbers = size_of(rules, fielded), rules.tactical
    by_strength = 1 + int(battle.ratio(side) // numbers.wave_ratio)
    by_size = ceil(size / most_at_once(rules, players))
    return max(1, min(max(by_strength, by_size), numbers.most_waves, int(size)))


def _split(fielded: Holdings, count: int, length: int) -> tuple[Wave, ...]:
    """Deal the force out one by one, so that each wave has the same mix."""
    parts: list[dict[str, int]] = [{} for _ in range(count)]
    dealt = 0
    for item, number in fielded.items():
        for place, part in enumerate(parts):
            if share := number // count + ((place - dealt) % count < number % count):
                part[item] = share
        dealt += number
    # The waves divide the first two thirds of the battle, which leaves the last one time to fight.
    return tuple(Wave(2 * length * n // (3 * count), part) for n, part in enumerate(parts))
