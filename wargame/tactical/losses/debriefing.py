"""What a file says of a battle, in the file's own names."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from hashlib import sha256
from typing import NamedTuple

from wargame.formats.imports.bounds import within
from wargame.formats.spreadsheets.sheets import tidy
from wargame.tactical.losses.limits import LONGEST_NAME, MOST_NAMES, MOST_SIDES

NEUTRAL = "neutral"


class Named(NamedTuple):
    """A type or a player. `side` is `red`, `blue`, the file's word for another, or empty."""

    side: str
    name: str


@dataclass
class Debriefing:
    source: str
    """The kind of file, for people."""
    destroyed: Counter[Named] = field(default_factory=Counter)
    crashed: Counter[Named] = field(default_factory=Counter)
    """Those that no one killed. They are not in `destroyed`."""
    left_out: Counter[str] = field(default_factory=Counter)
    """Weapons, parachutists and scenery, which games also report as destroyed."""
    present: set[Named] = field(default_factory=set)
    """The types that took part, as far as the file tells."""
    kills: Counter[Named] = field(default_factory=Counter)
    deaths: Counter[Named] = field(default_factory=Counter)
    """By player, as `kills` is."""
    mission: str = ""
    recorded_at: datetime | None = None
    seconds: str = ""
    """How long the battle lasted, as the file writes it."""
    notes: list[str] = field(default_factory=list)

    @property
    def sides(self) -> list[str]:
        return sorted({each.side for each in (*self.destroyed, *self.crashed)})

    @property
    def players(self) -> list[Named]:
        """Most kills first."""
        everyone = {*self.kills, *self.deaths}
        return sorted(everyone, key=lambda each: (-self.kills[each], -self.deaths[each], each))

    @property
    def fingerprint(self) -> str:
        """The same for one battle's file however it was saved or zipped."""
        counts = (sorted(each.items()) for each in (self.destroyed, self.crashed))
        return sha256(ascii((*counts, self.recorded_at, self.seconds)).encode()).hexdigest()

    def checked(self) -> "Debriefing":
        within(len({*self.destroyed, *self.crashed}), MOST_NAMES, "types of unit lost")
        within(len(self.sides), MOST_SIDES, "sides")
        return self


Reader = Callable[[str], Debriefing | None]
"""Takes a file's text. Gives None if it is of another kind, and raises `BadFile` if it is bad."""


def clean_name(value: object) -> str:
    return tidy(value)[:LONGEST_NAME].strip() if isinstance(value, str) else ""
