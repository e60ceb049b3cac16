"""A scenario: the rules, the map, the forces and their names, and how it is won."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from wargame.rulebook.forces import Side
from wargame.rulebook.geography import Geography
from wargame.rulebook.hexes import Hex
from wargame.rulebook.position import Position
from wargame.rulebook.rules import Rules
from wargame.rulebook.victory import Victory
from wargame.rulebook.week import Week


class Arm(StrEnum):
    ARMOR = "armor"
    MECHANIZED = "mechanized"
    INFANTRY = "infantry"
    CAVALRY = "cavalry"
    HEADQUARTERS = "headquarters"


class Echelon(StrEnum):
    BATTALION = "battalion"
    REGIMENT = "regiment"
    BRIGADE = "brigade"
    DIVISION = "division"
    CORPS = "corps"
    ARMY = "army"


@dataclass(frozen=True, slots=True)
class Insignia:
    """How a unit is named in a sentence and shown on its counter."""

    name: str
    label: str
    arm: Arm
    size: Echelon


@dataclass(frozen=True, slots=True)
class Honorific:
    """A title that a side's units earn with so many victories."""

    title: str
    victories: int


@dataclass(frozen=True, eq=False)
class Scenario:
    """Compared and hashed by identity, so that it can key a cache."""

    id: str
    title: str
    summary: str
    credits: tuple[str, ...]
    rules: Rules
    week: Week
    victory: Victory
    geography: Geography
    opening: Position
    side_names: Mapping[Side, str]
    formation_names: Mapping[str, str]
    insignia: Mapping[str, Insignia]
    honorifics: Mapping[Side, Honorific]

    def place(self, hex: Hex) -> str:
        """A hex as people speak of it: "N10 (Fulda)", "O10 (near Fulda)" or plain "B2"."""
        landmark = self.geography.landmark(self.opening.board, hex)
        return f"{hex} ({landmark})" if landmark else str(hex)
