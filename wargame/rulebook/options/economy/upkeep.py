"""Forces in the field cost their formation points every turn."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from wargame.rulebook.forces.units import Formation, Unit
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import Fact, setting
from wargame.rulebook.state.hooks import OptionHooks, Subject
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table


@dataclass(frozen=True)
class Upkeep(OptionHooks):
    name = "upkeep"
    title = "Upkeep"
    summary = "Each unit on the map costs its formation logistics points every turn."
    letter = "UP"
    words = {"upkeep.income": "{formation} paid {points} for the upkeep of its units"}

    points_per_unit: int = setting(10, "What each combat unit costs a turn.", most=100_000)
    points_per_piece: int = setting(0, "What each item of equipment costs a turn.", most=1000)
    exempt: tuple[str, ...] = setting((), "The types of equipment that cost nothing.")
    by_type: Mapping[str, int] = setting(
        {}, "What an item of each of these types costs, on land, at sea or in the air.", most=1000
    )
    by_nation: bool = setting(False, "Each nation's treasury pays, and no formation.")

    def faults(self, rules: Rules, position: Position) -> Iterator[str]:
        for item in self.exempt:
            if item not in rules.equipment:
                yield f"the exempt type {item} is not on the price list"

    def cost(self, unit: Unit) -> int:
        """UP1."""
        if not (unit.hex and unit.fights):
            return 0
        pieces = sum(count for item, count in unit.equipment.items() if item not in self.exempt)
        return self.points_per_unit + pieces * self.points_per_piece

    def income(self, table: Table) -> Mapping[str, int]:
        points = dict.fromkeys(table.formations, 0)
        for unit in table.units.values():
            points[unit.formation] -= self.cost(unit)
        return points

    def facts(self, rules: Rules, position: Position, about: Subject) -> Iterator[Fact]:
        if isinstance(about, Formation) and not about.secret:
            due = sum(map(self.cost, position.units_of(about.id)))
            yield Fact("Upkeep", f"{due:,} points a turn", "UP1")
