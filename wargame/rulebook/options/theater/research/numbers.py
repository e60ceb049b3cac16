"""Research's numbers, and what a side's levels give it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from wargame.rulebook.forces.units import Domain, Kind, Unit
from wargame.rulebook.narration.sentences import joined
from wargame.rulebook.options.theater.nations.option import nations_in
from wargame.rulebook.options.theater.research.records import (
    EFFORTS,
    HIGHEST_LEVELS,
    Discoveries,
    Effort,
    Weapon,
)
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import setting
from wargame.rulebook.sides import Side
from wargame.rulebook.state.hooks import OptionHooks
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table


@dataclass(frozen=True)
class ResearchNumbers(OptionHooks):
    points: int = setting(10, "The research points of each side.", least=1, most=100)
    every: int = setting(4, "Every so many turns, each field has its chance.", least=1, most=100)
    chances: tuple[Effort, ...] = setting(EFFORTS, "The chance that so many points give.")
    highest: Mapping[Weapon, int] = setting(
        HIGHEST_LEVELS, "The highest level of each field. With 0, it is not offered.", most=20
    )
    red_start: Mapping[Weapon, int] = setting({}, "The levels with which red begins.", most=20)
    blue_start: Mapping[Weapon, int] = setting({}, "The levels with which blue begins.", most=20)
    rounding: int = setting(
        2, "The enemy knows a level rounded down to a multiple of this.", least=1, most=21
    )
    tank_kinds: tuple[Kind, ...] = setting(
        (), "The kinds that are tank units. With none, those with most worth in vehicles."
    )
    disruption: int = setting(15, "The chance that rocket launchers halve a defense.", most=100)
    bazookas: int = setting(5, "The efficiency that a level gives units on foot.", most=100)
    anti_tank_guns: int = setting(3, "The efficiency that a level gives units on foot.", most=100)
    heavy_tanks: int = setting(3, "The efficiency that a level gives tank units.", most=100)
    jets: int = setting(10, "The efficiency that a level gives air units.", most=100)
    first_jets: int = setting(3, "The first level of jets that gives any.", least=1, most=20)
    radar: int = setting(20, "The percentage that radar takes off enemy bombing.", most=100)
    rockets: int = setting(3, "What rockets multiply bombing by.", least=1, most=10)

    @property
    def fields(self) -> list[tuple[str, int]]:
        """For the rules guide, as is `starts`."""
        return [(weapon.words, self.top(weapon)) for weapon in Weapon]

    @property
    def starts(self) -> Iterator[tuple[Side, str]]:
        for side in filter(self.start_of, Side):
            yield side, joined([f"{w.words} {n}" for w, n in self.start_of(side).items()])

    def start_of(self, side: Side) -> Mapping[Weapon, int]:
        return self.red_start if side is Side.RED else self.blue_start

    def top(self, weapon: Weapon) -> int:
        return self.highest.get(weapon, HIGHEST_LEVELS[weapon])

    def level(self, now: Position | Table, side: Side, weapon: Weapon) -> int:
        """In a position that hides the true level, the least that the reader knows it to be."""
        state = now.state(Discoveries)
        found = state.levels.get(side) or state.estimates.get(side, {})
        return max(found.get(weapon, 0), self.start_of(side).get(weapon, 0))

    def has(self, now: Position | Table, side: Side, weapon: Weapon) -> bool:
        """Whether a side is at a field's highest level."""
        return 0 < self.top(weapon) <= self.level(now, side, weapon)

    def chance(self, points: int) -> int:
        return max((row.percent for row in self.chances if row.points <= points), default=0)

    def shares(self, rules: Rules, now: Position | Table, side: Side) -> dict[str, int]:
        """RS1: by government. Those left over go one each to the first."""
        heads = [id for id in nations_in(rules).governing(now) if now.formations[id].side is side]
        each, left_over = divmod(self.points, len(heads) or 1)
        return {id: each + (place < left_over) for place, id in enumerate(heads)}

    def efficiency(self, table: Table, unit: Unit) -> int:
        """RS3: the points that research adds."""
        if shown := table.state(Discoveries).in_battle.get(unit.id):
            return shown
        level = partial(self.level, table, unit.side)
        if unit.domain is Domain.AIR:
            return self.jets * max(level(Weapon.JETS) - self.first_jets + 1, 0)
        if not unit.fights:
            return 0
        in_tanks = self.heavy_tanks * level(Weapon.HEAVY_TANKS)
        on_foot = self.bazookas * level(Weapon.BAZOOKAS)
        on_foot += self.anti_tank_guns * level(Weapon.ANTI_TANK_GUNS)
        return in_tanks if in_tanks == on_foot or self._has_tanks(table.rules, unit) else on_foot

    def bombing_percent(self, table: Table, side: Side) -> int:
        """RS4: the strength of a side's strategic bombers."""
        times = self.rockets if self.has(table, side, Weapon.ROCKETS) else 1
        return times * (100 - self.radar * self.has(table, side.enemy, Weapon.RADAR))

    def is_due(self, turn: int) -> bool:
        return turn % self.every == 0

    def rounded(self, level: int) -> int:
        return level - level % self.rounding

    def _has_tanks(self, rules: Rules, unit: Unit) -> bool:
        if self.tank_kinds:
            return unit.kind in self.tank_kinds
        full = unit.authorized or unit.equipment
        vehicles = {item: n for item, n in full.items() if rules.equipment[item].vehicle}
        return 2 * rules.worth(vehicles) > rules.worth(full)


def pooled_on(programs: Iterable[Mapping[Weapon, int]], weapon: Weapon) -> int:
    return sum(each.get(weapon, 0) for each in programs)
