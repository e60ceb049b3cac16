"""What the standard rules need to know of nations (NA). The option `nations` has the rest."""

from typing import NewType

from wargame.rulebook.map.board import Board
from wargame.rulebook.rules.rule_option import RuleOption

CLOSED_BORDER = "nations.closed_border"
"""Why an order is refused or cut short (NA2)."""
NationId = NewType("NationId", str)
FormationId = NewType("FormationId", str)
"""As the key of a table in an option's state, where a plain `str` is a unit's id."""


class HasNations(RuleOption):
    """The option that divides the map among nations."""

    @property
    def governments(self) -> frozenset[str]:
        """The formations that are the governments of major nations."""
        raise NotImplementedError

    def name_of(self, nation: str) -> str:
        raise NotImplementedError

    def bordered(self, board: Board) -> Board:
        """The same board, with the ground of the nations that begin as neutrals."""
        raise NotImplementedError


class OpensBorders:
    """An option's state. A position that holds one has its board changed to match."""

    @property
    def opened(self) -> frozenset[str]:
        """The nations that have given up their neutrality."""
        raise NotImplementedError
