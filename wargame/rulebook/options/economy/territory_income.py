"""A side earns production units (PU) from the territory, industry and resources that it holds."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum

from wargame.rulebook.forces.units import Formation
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.geography import TownSize
from wargame.rulebook.map.places import Place
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import Fact, Mark, setting
from wargame.rulebook.sides import Side
from wargame.rulebook.state.events import What
from wargame.rulebook.state.hooks import OptionHooks, Subject
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table


class Industry(StrEnum):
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
    industry: Mapping[Place, Industry] | None = setting(
        None, "The industry in each hex. Without it, each city has light industry."
    )
    output: Mapping[Industry, int] = setting(
        {Industry.LIGHT: 5, Industry.MEDIUM: 7, Industry.HEAVY: 9},
        "The PU that each kind of industry earns.",
        most=100,
    )
    resources: Mapping[Place, int] = setting(
        {}, "The PU that the oil fields or depots in each hex earn.", most=100
    )

    def earnings(self, board: Board) -> dict[str, Mapping[Place, int]]:
        """The PU of each hex, by what earns them."""
        towns = board.geography.towns
        by_size = {town.hex: self.towns.get(town.size, 0) for town in towns}
        cities = {town.hex: Industry.LIGHT for town in towns if town.size is TownSize.CITY}
        industry = cities if self.industry is None else self.industry
        return {
            "territory": self.territory or by_size,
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
