"""Forces in the field cost their formation points every turn."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from wargame.rulebook.forces.units import Formation, Unit
from wargame.rulebook.options.economy.territory_income.numbers import treasuries
from wargame.rulebook.options.theater.nations.option import Nations
from wargame.rulebook.options.theater.purchases import buyer_of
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
        for item in sorted(self.by_type.keys() - rules.equipment.keys()):
            yield f"{item} is in by_type, and is not on the price list"
        if self.by_nation and not rules.option(Nations):
            yield "by_nation needs the option nations"

    def rate(self, item: str, *, on_land: bool) -> int:
        """For one item."""
        usual = self.points_per_piece if on_land and item not in self.exempt else 0
        return self.by_type.get(item, usual)

    def cost(self, unit: Unit) -> int:
        """UP1."""
        if not (unit.hex or unit.aboard):
            return 0
        fights = bool(unit.hex) and unit.fights
        pieces = sum(n * self.rate(item, on_land=fights) for item, n in unit.equipment.items())
        return self.points_per_unit * fights + pieces

    def income(self, table: Table) -> Mapping[str, int]:
        return {id: -due for id, due in self._dues(table.rules, table).items()}

    def facts(self, rules: Rules, position: Position, about: Subject) -> Iterator[Fact]:
        if not isinstance(about, Formation) or about.secret:
            return
        if bool(treasuries(rules, by_nation=self.by_nation)) == (about.id in rules.governments):
            yield Fact("Upkeep", f"{self._dues(rules, position)[about.id]:,} points a turn", "UP1")

    def _dues(self, rules: Rules, now: Position | Table) -> Counter[str]:
        dues, nations = Counter[str](), treasuries(rules, by_nation=self.by_nation)
        for unit in now.units.values():
            if not nations:
                dues[unit.formation] += self.cost(unit)
            elif (cost := self.cost(unit)) and (nation := buyer_of(now, rules, unit)):
                dues[nation.government or ""] += cost
        return dues
