"""What a tactical game's module declares: its unit types, and how it writes and reads files."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib.util import find_spec

from wargame.rulebook.sides import Side
from wargame.tactical.games.unit_types import Match, UnitType
from wargame.tactical.losses.debriefing import Reader
from wargame.tactical.sheet.contents import MissionSheet


@dataclass(frozen=True, slots=True)
class MissionRequest:
    """All that a writer is given. Both sides get its file, so it tells only of the battle."""

    sheet: MissionSheet
    types: Mapping[Side, Mapping[str, Match]]
    """By each platoon's `plays_as`."""
    map: str = ""
    """One of the writer's `stand_in_maps`, or empty for the real place."""


@dataclass(frozen=True, slots=True)
class WrittenMission:
    content: bytes
    place: str
    """A sentence on which map it is on, and whether that is the real place."""
    notes: tuple[str, ...] = ()
    """Sentences on where it departs from the sheet, other than in its unit types."""


@dataclass(frozen=True, slots=True)
class Writer:
    write: Callable[[MissionRequest], WrittenMission]
    stand_in_maps: tuple[str, ...] = ()
    """Those that the leaders may choose instead of the real place."""
    players_need: str = ""
    """Beside the game itself."""
    library: str = ""
    """A module that it needs, which Fulda's optional `extra` installs."""
    extra: str = ""

    @property
    def installed(self) -> bool:
        return not self.library or find_spec(self.library) is not None


@dataclass(frozen=True, slots=True)
class TacticalGame:
    key: str
    """Stored with campaigns and battles, so it never changes."""
    name: str
    mission_extension: str = ""
    unit_types: tuple[UnitType, ...] = ()
    """Empty if the game calls each type what the scenario does."""
    support_types: tuple[UnitType, ...] = ()
    """What its writer adds to the forces. Their losses do not count."""
    writer: Writer | None = None
    readers: tuple[Reader, ...] = ()
    """Of its own logs. Tables of losses are read for every game."""
