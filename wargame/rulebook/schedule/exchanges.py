"""The time for each move of an exchange of turn files, and who sat on theirs (TF3, TF5)."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from wargame.rulebook.schedule.no_shows import Attendance, Effort, is_objected_to
from wargame.rulebook.schedule.periods import HOUR
from wargame.rulebook.sides import Side

NO_TIME = timedelta()


class Wait(NamedTuple):
    """A time in which it was one side's move."""

    side: Side
    since: datetime
    until: datetime
    hours: int
    """What it was allowed."""


@dataclass(frozen=True, slots=True)
class MoveClock:
    """It stands still from the start to the end of each of its `stops`, which may overlap (TF6)."""

    stops: Sequence[tuple[datetime, datetime]] = ()

    def elapsed(self, since: datetime, until: datetime) -> timedelta:
        stood = (min(end, until) - start for start, end in self._from(since) if start < until)
        return max(until - since - sum(stood, NO_TIME), NO_TIME)

    def after(self, since: datetime, hours: int) -> datetime:
        """When it will have run for so many hours."""
        due = since + hours * HOUR
        for start, end in self._from(since):
            if start < due:
                due += end - start
        return due

    def lateness(self, waits: Iterable[Wait], side: Side) -> timedelta:
        """A quick move makes up for no slow one."""
        over = (self.elapsed(w.since, w.until) - w.hours * HOUR for w in waits if w.side is side)
        return sum((each for each in over if each > NO_TIME), NO_TIME)

    def _from(self, since: datetime) -> Iterator[tuple[datetime, datetime]]:
        """The stops after a moment, in order and with no overlap."""
        for start, end in sorted(self.stops):
            if end > (start := max(start, since)):
                yield start, end
                since = end


def first_to_move(defender: Side | None, turn: int) -> Side:
    """TF2. Where no one defends, the sides take it by turns, as they do the first pick."""
    if defender:
        return defender.enemy
    return Side.RED if turn % 2 else Side.BLUE


def hours_for_a_move(time: timedelta, moves: int, least: int, most: int) -> int:
    """An equal share of the time, in whole hours."""
    return min(max(time // (moves * HOUR), least), most)


def sitting_side(lateness: Mapping[Side, timedelta], grace_hours: int) -> Side | None:
    """By all its moves, so that one sent at the last minute does not pass the blame on."""
    behind = (side for side in Side if lateness[side] - lateness[side.enemy] >= grace_hours * HOUR)
    return next(behind, None)


def attendance_by_file(
    efforts: Mapping[Side, Effort], sitting: Side | None, *, conceded: bool
) -> Attendance:
    """A side that sat does not get its way by being the only one to report, unless it conceded."""
    no_show = sitting if sitting and efforts[sitting.enemy].gave_orders else None
    alone = no_show and efforts[no_show].reported and not efforts[no_show.enemy].reported
    return Attendance(no_show, contested=is_objected_to(efforts) or bool(alone and not conceded))
