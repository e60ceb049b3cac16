"""Industry's numbers, and what follows from them: the plants, and what each can do."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from wargame.rulebook.map.board import Board
from wargame.rulebook.map.places import Place
from wargame.rulebook.narration.sentences import counted
from wargame.rulebook.options.economy.industry.records import Piece, PlantType, Site, Sites
from wargame.rulebook.options.economy.territory_income.numbers import IncomeNumbers
from wargame.rulebook.options.theater.nations.option import Nations
from wargame.rulebook.options.theater.purchases import Purchasing
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import setting
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table


@dataclass(frozen=True)
class Factory:
    """A plant as it now stands. `value` is that of its territory."""

    type: PlantType
    damage: int
    value: int

    @property
    def is_idle(self) -> bool:
        return self.type.stops_at is not None and self.damage >= self.type.stops_at

    @property
    def full_capacity(self) -> int:
        return self.value if self.type.pieces is None else self.type.pieces

    @property
    def capacity(self) -> int:
        """IN2: each point of damage is one piece fewer."""
        return 0 if self.is_idle else max(self.full_capacity - self.damage, 0)

    @property
    def most_damage(self) -> int:
        """IN5."""
        return self.type.destroyed_at or max(2 * self.full_capacity, self.type.stops_at or 0)

    @property
    def output(self) -> int:
        return 0 if self.is_idle else self.type.output

    def __str__(self) -> str:
        work = "stopped" if self.is_idle else f"{counted(self.capacity, 'piece')} a turn"
        return f"{self.type.name}, {work}" + f", with {self.damage} damage" * bool(self.damage)

    def builds(self, piece: Piece) -> bool:
        return not self.type.builds or piece.name in self.type.builds


@dataclass(frozen=True)
class IndustryNumbers(Purchasing[Piece]):
    designs: tuple[Piece, ...] = setting((), "The pieces that nations can buy.")
    types: tuple[PlantType, ...] = setting((PlantType("Factory", 15),), "The types of plant.")
    sites: Mapping[Place, str] = setting({}, "The type of the plant that each place begins with.")
    hostile_seas: bool = setting(False, "Ships may be launched where the enemy has ships.")

    @cached_property
    def type_named(self) -> Mapping[str, PlantType]:
        return {each.name: each for each in self.types}

    def rank_of(self, piece: str) -> tuple[int, str]:
        """Its place on the list. What is not on it comes last."""
        return next((n for n, each in enumerate(self.designs) if each.name == piece), 10**6), piece

    def values(self, rules: Rules, board: Board) -> Mapping[Place, int]:
        """Of the territories, in PU."""
        income = rules.option(IncomeNumbers)
        return income.values(board) if income else {}

    def factories(self, rules: Rules, now: Position | Table) -> dict[Place, Factory]:
        """In the scenario's order, and then in the order of their places."""
        values, changed = self.values(rules, now.board), now.state(Sites).changed
        sites = {place: Site(type) for place, type in self.sites.items()}
        sites |= {place: changed[place] for place in sorted(changed)}
        return {
            place: Factory(self.type_named[site.type], site.damage, values.get(place, 0))
            for place, site in sites.items()
            if site.type
        }

    def faults(self, rules: Rules, position: Position) -> Iterator[str]:
        yield from super().faults(rules, position)
        nations = rules.option(Nations)
        for piece in self.designs:
            if piece.name not in rules.equipment:
                yield f"the design {piece.name} should be named for a type on the price list"
            for id in sorted(piece.prices.keys() - nations.by_id.keys()) if nations else ():
                yield f"the design {piece.name} has a price for {id!r}, which is no nation's id"
        for name, times in Counter(each.name for each in self.types).items():
            if times > 1:
                yield f"{times} types of plant are called {name}, and each needs a name of its own"
        for each in self.types:
            for item in sorted(set(each.builds) - rules.equipment.keys()):
                yield f"the plant {each.name} builds {item!r}, which is not on the price list"
        changed = ((place, site.type) for place, site in position.state(Sites).changed.items())
        for place, type in (*self.sites.items(), *changed):
            if type and type not in self.type_named:
                yield f"{place} has a plant of the type {type!r}, which is not among the types"
            if place in position.board.water:
                yield f"{place} is water, and so can have no plant"
        if (income := rules.option(IncomeNumbers)) and income.industry:
            yield "territory_income lists industry too, and all plants belong in these sites"
