"""Terrain adds to a defender's strength, and a river takes from an attacker's."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from wargame.rulebook.combat.modifiers import by_side
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.geography import Geography
from wargame.rulebook.map.places import Place
from wargame.rulebook.map.terrain import CITY, FOREST, FORESTED_HILLS, MARSH, MOUNTAINS, Terrain
from wargame.rulebook.options.theater.air.missions import Skies
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import Fact, setting
from wargame.rulebook.state.battle import Battle, Thrust
from wargame.rulebook.state.hooks import OptionHooks, Subject
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table


@dataclass(frozen=True)
class TerrainDefense(OptionHooks):
    name = "terrain_defense"
    title = "Terrain and rivers in battle"
    summary = "Cities and rough ground strengthen a defender, and a river halves an attacker."
    letter = "TD"

    bonuses: Mapping[Terrain, int] = setting(
        {
            CITY: 2,
            FOREST: 1,
            FORESTED_HILLS: 1,
            MOUNTAINS: 1,
            MARSH: 1,
        },
        "The strength points that each terrain adds to a defender. Any other adds none.",
        most=100,
    )
    strength_point: int | None = setting(
        None, "A strength point, at list price. Without it, point_percent applies.", least=1
    )
    point_percent: int = setting(
        25, "A strength point as a percentage of the defender's own strength.", least=1, most=100
    )
    river_percent: int = setting(
        50, "The percentage of its strength that a unit has across a river.", least=1, most=100
    )

    def bonus(self, table: Table, hex: Place) -> int:
        """TD1, in strength points."""
        if hex in table.state(Skies).uncovered:  # AR6
            return 0
        land = table.board.geography
        return land.number_for(land.terrain_of(hex), self.bonuses, 0)

    def table(self, land: Geography) -> dict[Terrain, int]:
        return {each: land.number_for(each, self.bonuses, 0) for each in land.terrain_types}

    def worth(self, points: int, table: Table, unit: Unit) -> float:
        """What so many strength points add to a unit."""
        own = table.rules.worth(unit.equipment) * self.point_percent / 100
        return points * (self.strength_point or own)

    def in_words(self, points: int) -> str:
        if self.strength_point:
            return f"+{points * self.strength_point:,} strength for each defender"
        return f"+{points * self.point_percent}% strength for a defender"

    def strength(self, value: float, table: Table, unit: Unit, thrust: Thrust | None) -> float:
        if thrust:
            return value * self.river_percent / 100 if _crosses(table, thrust) else value
        return value + self.worth(self.bonus(table, unit.hex) if unit.hex else 0, table, unit)

    def facts(self, rules: Rules, position: Position, about: Subject) -> Iterator[Fact]:
        table, board = Table(rules, position), position.board
        if isinstance(about, Place) and board.is_land(about):
            if bonus := self.bonus(table, about):
                yield Fact("Terrain", self.in_words(bonus), "TD1")
            if banks := [str(h) for h in board.neighbors(about) if board.river_between(about, h)]:
                text = f"attacks to or from {', '.join(banks)} count {self.river_percent}%"
                yield Fact("River", text, "TD2")
        elif isinstance(about, Battle):
            if text := by_side(self, table, about, lambda id: id not in about.thrusts):
                yield Fact("Terrain", text, "TD1")
            if text := by_side(self, table, about, lambda id: id in about.thrusts):
                yield Fact("River crossing", text, "TD2")


def _crosses(table: Table, thrust: Thrust) -> bool:
    """TD2: only the last step counts, and not if paratroops hold the crossing (AR6)."""
    crosses = table.board.river_between(*thrust.last_step)
    return crosses and thrust.target not in table.state(Skies).bridged
