"""What a tactical game's module declares: its unit types, and how it writes and reads files."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib.util import find_spec

from wargame.rulebook.sides import Side
from wargame.tactical.games.unit_types import Match, UnitType
from wargame.tactical.sheet.contents import MissionSheet


@dataclass(frozen=True, slots=True)
class GameMap:
    """Where a mission is laid. A stand-in is not the battle's real place."""

    name: str
    stand_in: bool = False


@dataclass(frozen=True, slots=True)
class Request:
    """All that a writer is given. Both sides get its file, so it holds nothing secret."""

    sheet: MissionSheet
    types: Mapping[Side, Mapping[str, Match]]
    """By each platoon's `plays_as`."""
    seats: Mapping[Side, int]
    map: GameMap


@dataclass(frozen=True, slots=True)
class Writer:
    write: Callable[[Request], bytes]
    """The same request must give the same bytes."""
    maps: Callable[[MissionSheet], list[GameMap]]
    """The map that covers the battle, alone, or else the stand-ins, best first."""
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
