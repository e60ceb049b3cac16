"""A side earns production units (PU) from the territory, industry and resources that it holds."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum

from wargame.rulebook.forces.units import Formation
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.geography import TownSize
from wargame.rulebook.map.places import Place
from wargame.rulebook.rules.nationhood import NationId
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import Fact, Mark, setting
from wargame.rulebook.sides import Side
from wargame.rulebook.state.events import What
from wargame.rulebook.state.hooks import OptionHooks, Subject
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table


class Grade(StrEnum):
    LIGHT = "light"
    MEDIUM = "medium"
    HEAVY = "heavy"


@dataclass(frozen=True)
class TerritoryIncome(OptionHooks):
    name = "territory_income"
    title = "Income from territory"
    summary = "A side earns logistics points from the towns, industry and resources that it holds."
    letter = "TI"
    words = {
        "territory_income.income": (
            "{formation} gained {points}, its share of what its side's territory, "
            "industry and resources earn"
        ),
    }

    points_per_pu: int = setting(10, "The logistics points in one PU.", least=1, most=10_000)
    territory: Mapping[Place, int] = setting(
        {}, "The PU that each hex earns. With none listed, towns earn by their size.", most=100
    )
    towns: Mapping[TownSize, int] = setting(
        {TownSize.VILLAGE: 1, TownSize.TOWN: 2, TownSize.CITY: 5},
        "The PU that a town of each size earns, when no territory is listed.",
        most=100,
    )
    industry: Mapping[Place, Grade] | None = setting(
        None, "The industry in each hex. Without it, each city has light industry."
    )
    output: Mapping[Grade, int] = setting(
        {Grade.LIGHT: 5, Grade.MEDIUM: 7, Grade.HEAVY: 9},
        "The PU that each kind of industry earns.",
        most=100,
    )
    resources: Mapping[Place, int] = setting(
        {}, "The PU that the oil fields in each hex earn.", most=100
    )
    depots: Mapping[Place, int] = setting(
        {}, "The PU that a depot in each hex earns, until it is captured.", most=100
    )
    by_nation: bool = setting(False, "Each nation's treasury is paid, and no formation.")
    sea_zones: Mapping[Place, int] = setting({}, "The PU that each sea zone earns.", most=100)
    sea_owners: Mapping[Place, NationId] = setting(
        {}, "The nation to which each sea zone belongs at the start."
    )
    warships: tuple[str, ...] = setting(
        (), "The types of ship that can hold a sea zone. With none, all."
    )
    blockade: Mapping[str, int] = setting(
        {}, "The PU that a ship of each type takes from the enemy's coast.", most=100
    )

    def values(self, board: Board) -> Mapping[Place, int]:
        """The PU of the territory alone."""
        towns = board.geography.towns
        return self.territory or {town.hex: self.towns.get(town.size, 0) for town in towns}

    def earnings(self, board: Board) -> dict[str, Mapping[Place, int]]:
        """The PU of each hex, by what earns them."""
        towns = board.geography.towns
        cities = {town.hex: Grade.LIGHT for town in towns if town.size is TownSize.CITY}
        industry = cities if self.industry is None else self.industry
        return {
            "territory": self.values(board),
            "industry": {hex: self.output.get(kind, 0) for hex, kind in industry.items()},
            "resources": self.resources,
        }

    def earned(self, table: Table, side: Side) -> dict[str, int]:
        """TI1, in PU. The hex of a battle that has just been drawn earns nothing (TI2)."""
        drawn = {e.hex for e in table.events if e.what is What.BATTLE_DECIDED and not e.side}
        return {
            what: sum(
                pu for h, pu in each.items() if table.control.get(h) is side and h not in drawn
            )
            for what, each in self.earnings(table.board).items()
        }

    def shares(self, table: Table, side: Side) -> dict[str, int]:
        """In points, for each formation with an HQ. Those left over go one each to the first."""
        sharers = [f.id for f in table.formations.values() if f.side is side and f.id in table.hqs]
        points = sum(self.earned(table, side).values()) * self.points_per_pu
        each, left_over = divmod(points, len(sharers) or 1)
        return {id: each + (place < left_over) for place, id in enumerate(sharers)}

    def income(self, table: Table) -> Mapping[str, int]:
        return self.shares(table, Side.RED) | self.shares(table, Side.BLUE)

    def facts(self, rules: Rules, position: Position, about: Subject) -> Iterator[Fact]:
        if isinstance(about, Place):
            earnings = self.earnings(position.board)
            if text := _itemized({what: each.get(about, 0) for what, each in earnings.items()}):
                yield Fact("Earns", text, "TI1")
        elif isinstance(about, Formation) and not about.secret:
            table = Table(rules, position)
            earned = _itemized(self.earned(table, about.side)) or "nothing"
            share = self.shares(table, about.side).get(about.id, 0)
            text = f"{share:,} points a turn, its share of {earned}"
            yield Fact("Income from territory", text, "TI1")

    def marks(self, rules: Rules, position: Position) -> Iterator[Mark]:
        earnings = self.earnings(position.board)
        for hex in sorted({*self.territory, *earnings["industry"], *self.resources}):
            if pu := sum(each.get(hex, 0) for each in earnings.values()):
                yield Mark(hex, f"{pu} PU", f"Earns {pu} PU a turn")


def _itemized(earned: Mapping[str, int]) -> str:
    """Such as "12 PU (territory 5, industry 7)"."""
    parts = ", ".join(f"{what} {pu:,}" for what, pu in earned.items() if pu)
    return parts and f"{sum(earned.values()):,} PU ({parts})"
