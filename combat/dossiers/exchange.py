"""How an exchange of turn files stands: whose move it is, by when, and who is late (TF)."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from itertools import pairwise

from campaign.models import Stage
from combat.models import Battle, TurnFile
from wargame.rulebook.options.konrad.correspondence import Correspondence
from wargame.rulebook.schedule.exchanges import MoveClock, Wait, hours_for_a_move, sitting_side
from wargame.rulebook.sides import Side


class ExchangeEnd(StrEnum):
    """Why an exchange takes no more moves (TF4)."""

    PLAYED_OUT = "played_out"
    CONCEDED = "conceded"
    AGREED = "agreed"
    OUT_OF_TIME = "out_of_time"


def moves_close(stage: Stage) -> datetime:
    """Before the deadline, so that even the last move leaves both sides time to report."""
    assert stage.deadline
    return stage.periods.cutoffs(stage.deadline).answer


def replacements_in(files: list[TurnFile]) -> dict[int, TurnFile]:
    """By the id of each file that its own sender replaced."""
    return {
        file.pk: after
        for file, after in pairwise(files)
        if (after.edition, after.move) == (file.edition, file.move) and not file.returned_at
    }


@dataclass(frozen=True)
class Exchange:
    """As of `now`. It is worked out from the files' times, so nothing runs when a move is due."""

    row: Battle
    option: Correspondence
    game_turns: int
    first: Side
    files: list[TurnFile]
    """Those of this edition of the battle."""
    clock: MoveClock
    reported_at: datetime | None
    now: datetime

    @property
    def latest(self) -> TurnFile | None:
        return self.files[-1] if self.files else None

    @property
    def moves(self) -> int:
        return self.game_turns * len(Side)

    @property
    def move(self) -> int:
        """The number of the next."""
        if not (latest := self.latest):
            return 1
        return latest.move if latest.returned_at else latest.move + 1

    @property
    def game_turn(self) -> int:
        return min((self.move + 1) // 2, self.game_turns)

    def side_of(self, move: int) -> Side:
        return self.first if move % 2 else self.first.enemy

    @property
    def to_move(self) -> Side | None:
        return None if self.ending else self.side_of(self.move)

    @property
    def ending(self) -> ExchangeEnd | None:
        if self.row.ended_at:
            return ExchangeEnd.CONCEDED if self.row.conceded_by else ExchangeEnd.AGREED
        if self.move > self.moves:
            return ExchangeEnd.PLAYED_OUT
        stage = self.row.stage
        if self.reported_at or stage.closed_at or (stage.paused_at or self.now) >= self.closes:
            return ExchangeEnd.OUT_OF_TIME
        return None

    # The clock.

    @property
    def closes(self) -> datetime:
        return moves_close(self.row.stage)

    @property
    def hours(self) -> int:
        """For a move (TF3)."""
        began = self.files[0].owed_since or self.files[0].sent_at if self.files else self.since
        option = self.option
        time = self.closes - (began or self.now)
        return hours_for_a_move(time, self.moves, option.least_hours, option.move_hours)

    @property
    def since(self) -> datetime | None:
        """When the next move became its side's. None until there is something to play."""
        row, latest = self.row, self.latest
        if latest:
            ready = latest.returned_at or latest.sent_at
        elif row.attachment:
            ready = row.attachment.attached_at
        else:
            return None
        return row.called_at and max(ready, row.called_at)

    @property
    def due(self) -> datetime | None:
        """None while no clock runs."""
        if self.ending or self.row.stage.paused_at or not self.since:
            return None
        return min(self.clock.after(self.since, self.hours), self.closes)

    @property
    def overdue(self) -> bool:
        return bool(self.due and self.due < self.now)

    def lateness(self, side: Side, since: datetime | None = None) -> timedelta:
        """With `since`, only for someone who took the side over then."""
        waits = (w._replace(since=max(w.since, since or w.since)) for w in self._waits())
        return self.clock.lateness(waits, side)

    @property
    def sitting(self) -> Side | None:
        """The side whose lateness has kept the battle from its end, so far (TF5)."""
        if self.ending in (ExchangeEnd.PLAYED_OUT, ExchangeEnd.AGREED):
            return None
        side = sitting_side({each: self.lateness(each) for each in Side}, self.option.grace_hours)
        return side if self.row.conceded_by in ("", side) else None

    def _waits(self) -> Iterator[Wait]:
        replacements = replacements_in(self.files)
        for file in self.files:
            side, after = Side(file.side), replacements.get(file.pk)
            if file.owed_since:
                yield Wait(side, file.owed_since, file.sent_at, file.hours)
            if gone := after.sent_at if after else file.returned_at:
                yield Wait(side.enemy, file.sent_at, gone, file.hours)
        if self.since and self.move <= self.moves:
            stage = self.row.stage
            ends = (self.closes, self.row.ended_at, self.reported_at, stage.closed_at)
            until = min(filter(None, (*ends, self.now)))
            yield Wait(self.side_of(self.move), self.since, until, self.hours)
