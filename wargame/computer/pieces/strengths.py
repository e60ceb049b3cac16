"""One number for what pieces add to a dice battle, since the true odds are too slow to plan by.

By the square law a force is as strong as the root of its fire times its hits. Near the usual
values that is in proportion to their weighted sum, which can be added up piece by piece.
"""

from collections.abc import Iterable
from enum import Enum, auto

from wargame.rulebook.forces.units import Domain, Unit
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.battles.dice_battle.numbers import DiceNumbers

HIT = 2.0
"""What it is worth to absorb a hit, in pips of a six-sided die."""
FIRST_STRIKE, ONE_SHOT = 1.25, 0.4
"""What fire counts for if it comes before the rest, and if it comes only once."""
SUPPORTED = 0.7
"""The share of a piece's support that is likely to find someone to work on."""
WIDELY = 4
"""Support for fewer types than this is less likely to."""


class Stance(Enum):
    ATTACK = auto()
    LANDING = auto()
    DEFENSE = auto()


class Strengths:
    def __init__(self, dice: DiceNumbers, board: Board) -> None:
        self.dice, self.board = dice, board
        self._known: dict[tuple[str, Stance, str | None], float] = {}

    def of(self, unit: Unit, stance: Stance, place: Place) -> float:
        """In a fight for a place."""
        held = unit.equipment.items()
        return sum(self.of_type(item, unit.domain, stance, place) * n for item, n in held)

    def of_type(self, item: str, domain: Domain, stance: Stance, place: Place) -> float:
        ground = None if place in self.board.water else self.board.geography.terrain_of(place)
        if (known := self._known.get(key := (item, stance, ground))) is None:
            known = self._known[key] = self._of_piece(item, domain, stance, place)
        return known

    def defense(self, units: Iterable[Unit], place: Place) -> float:
        return sum(self.of(unit, Stance.DEFENSE, place) for unit in units)

    def bombardment(self, ship: Unit) -> float:
        shots = sum(self.dice.values_of(item).bombard * n for item, n in ship.equipment.items())
        return ONE_SHOT * shots * 6 / self.dice.die

    def in_dogfight(self, wing: Unit, stance: Stance) -> float:
        total = 0.0
        for item, count in wing.equipment.items():
            values = self.dice.values_of(item)
            if stance is Stance.ATTACK or values.intercepts:
                fire = values.air_attack if stance is Stance.ATTACK else values.air_defense
                total += count * (fire * 6 / self.dice.die + HIT / 2)
        return total

    def _of_piece(self, item: str, domain: Domain, stance: Stance, place: Place) -> float:
        dice, values = self.dice, self.dice.values_of(item)
        attacks = stance is not Stance.DEFENSE
        value, rolls = values.defense, values.defense_dice
        if attacks:
            value, rolls = values.attack, values.attack_dice
        if values.never_falls or (attacks and not value and domain is not Domain.SEA):
            return 0.0
        if value and place not in self.board.water:
            value += values.landing * (stance is Stance.LANDING)
            value += self._ground(item, domain, place, attacks=attacks)
        fire = max(value, 0) * rolls * (FIRST_STRIKE if values.first_strike else 1.0)
        fire = fire * (ONE_SHOT if values.suicide else 1) + self._support(item, attacks=attacks)
        return fire * 6 / dice.die + HIT * values.hits * self._as_a_target(item, domain)

    def _ground(self, item: str, domain: Domain, place: Place, *, attacks: bool) -> int:
        dice, land, values = self.dice, self.board.geography, self.dice.values_of(item)
        rows = (row for row in dice.effects_of(land, place) if item in row.types)
        change = sum(row.attack if attacks else row.defense for row in rows)
        if domain is not Domain.LAND or not land.is_among(place, dice.rough):
            return change
        if attacks:
            return change - dice.rough_penalty * (values.attack >= dice.hindered_from)
        return change + dice.cover_bonus * values.takes_cover

    def _support(self, item: str, *, attacks: bool) -> float:
        gains = (
            min(each.reach, 5)
            * (each.attack if attacks else each.defense)
            * min(len(each.receivers) / WIDELY, 1)
            for each in self.dice.support
            if item in each.givers and not each.dogfight
        )
        return SUPPORTED * max(gains, default=0)

    def _as_a_target(self, item: str, domain: Domain) -> float:
        """Aircraft that few can hit draw little fire from the rest."""
        if self.dice.values_of(item).falls_last:
            return 0.1
        types = self.dice.units.values()
        hardly_hit = 2 * sum(each.hits_aircraft for each in types) < len(types)
        return 0.4 if domain is Domain.AIR and hardly_hit else 1.0
