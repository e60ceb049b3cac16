"""A scenario: the rules, the map, the forces and their names, and how it is won."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from wargame.rulebook.forces.units import Kind
from wargame.rulebook.map.geography import Geography, Terrain
from wargame.rulebook.map.globe import Globe
from wargame.rulebook.map.hexes import Hex
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.scenario.game import Game
from wargame.rulebook.scenario.medals import Medal
from wargame.rulebook.scenario.missions import Calendar, MissionNumbers
from wargame.rulebook.scenario.victory import Victory
from wargame.rulebook.schedule.periods import Periods
from wargame.rulebook.schedule.week import Week
from wargame.rulebook.sides import Side
from wargame.rulebook.state.position import Position


class Arm(StrEnum):
    ARMOR = "armor"
    MECHANIZED = "mechanized"
    INFANTRY = "infantry"
    CAVALRY = "cavalry"
    HORSE = "horse"
    ARTILLERY = "artillery"
    ENGINEER = "engineer"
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


@dataclass(frozen=True, slots=True)
class Names:
    """What a scenario calls things, as each would stand in the middle of a sentence."""

    kinds: Mapping[Kind, str]
    terrain: Mapping[Terrain, str]
    highway: str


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
    colors: Mapping[Side, str]
    """As `#rrggbb`, for each side that does not keep the standard one."""
    game: Game
    names: Names
    periods: Periods
    globe: Globe | None
    calendar: Calendar
    missions: MissionNumbers
    medals: Mapping[str, Medal]
    """By id, in order of precedence."""

    def place(self, hex: Hex) -> str:
        """A hex as people speak of it: "N10 (Fulda)", "O10 (near Fulda)" or plain "B2"."""
        landmark = self.geography.landmark(self.opening.board, hex)
        return f"{hex} ({landmark})" if landmark else str(hex)
