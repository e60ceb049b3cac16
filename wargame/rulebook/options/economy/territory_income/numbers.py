"""What each place earns, and what play changes of that."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from wargame.rulebook.map.board import Board
from wargame.rulebook.map.geography import TownSize
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.theater.nations.option import Nations
from wargame.rulebook.rules.nationhood import FormationId, NationId
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import Visible, setting
from wargame.rulebook.state.hooks import OptionHooks
from wargame.rulebook.state.industry import HasIndustry
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table


class Grade(StrEnum):
    LIGHT = "light"
    MEDIUM = "medium"
    HEAVY = "heavy"


@dataclass(frozen=True)
class Claims:
    seas: Mapping[FormationId, tuple[Place, ...]] = setting(
        {}, "By government, its sea zones.", Visible.BY_FORMATION, Visible.TO_ALL
    )
    lost_depots: tuple[Place, ...] = setting((), "The depots that are gone.", Visible.BY_HOLDER)


@dataclass(frozen=True)
class IncomeNumbers(OptionHooks):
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

    def earnings(self, rules: Rules, now: Position | Table) -> dict[str, Mapping[Place, int]]:
        """The PU of each place on land, by what earns them."""
        lost = now.state(Claims).lost_depots
        return {
            "territory": self.values(now.board),
            "industry": self._industry(rules, now),
            "resources": self.resources,
            "depots": {place: pu for place, pu in self.depots.items() if place not in lost},
        }

    def _industry(self, rules: Rules, now: Position | Table) -> Mapping[Place, int]:
        if plants := rules.option(HasIndustry):
            return plants.outputs(rules, now)
        cities = dict.fromkeys(now.board.geography.cities, Grade.LIGHT)
        industry = cities if self.industry is None else self.industry
        return {place: self.output.get(grade, 0) for place, grade in industry.items()}


def treasuries(rules: Rules, *, by_nation: bool) -> Nations | None:
    """The nations, if they are paid and pay in place of formations (TI3)."""
    industry = rules.option(HasIndustry)
    return rules.option(Nations) if by_nation or industry else None
