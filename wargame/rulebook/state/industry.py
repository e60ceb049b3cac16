"""What industry gives the other rules: targets for bombers, and railheads."""

from collections.abc import Mapping
from typing import NamedTuple

from wargame.rulebook.map.board import Board
from wargame.rulebook.map.places import Place
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import RuleOption
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table


class Plant(NamedTuple):
    """The industry in one place. It belongs to whoever holds the place."""

    name: str
    anti_air: int
    """It fires once at each bomber, and hits on this or less of a twelve-sided die."""
    rail: int
    """How many steps a land unit that starts there can take. It is 0 while the plant is idle."""


class HasIndustry(RuleOption):
    """An option with plants that stand on the map."""

    def plants(self, table: Table) -> Mapping[Place, Plant]:
        raise NotImplementedError

    def plant_in(self, rules: Rules, now: Position | Table, place: Place) -> str | None:
        """The name of its type."""
        raise NotImplementedError

    def outputs(self, rules: Rules, now: Position | Table) -> Mapping[Place, int]:
        """The PU that each plant earns."""
        raise NotImplementedError

    def bomb(self, table: Table, place: Place, damage: int, rule: str) -> None:
        """Add to a plant's damage, and record what came of it."""
        raise NotImplementedError


def plants_on(table: Table) -> Mapping[Place, Plant]:
    option = table.rules.option(HasIndustry)
    return option.plants(table) if option else {}


def has_supply(rules: Rules, board: Board) -> bool:
    """A war with industry, no supply source and no assets has no lines or replacements either."""
    has_stores = rules.assets_per_turn or any(board.sources.values())
    return bool(has_stores or not rules.option(HasIndustry))
