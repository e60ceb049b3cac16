"""Each person's record of conduct, and the warning and dropping that follow from it (W6)."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from django.urls import reverse

from accounts.models import User
from campaign.models import Conduct, ConductMark, Post
from campaign.permissions import Seat, require
from campaign.refusal import Refused
from campaign.roster import appointments
from campaign.roster.staffing import StaffingAct
from notices.topics import Topic
from umpire.conduct.marking import marks_of
from wargame.rulebook.sides import Side

LAPSES = (Conduct.MISSED_ORDERS, Conduct.MISSED_REPORT, Conduct.WRONG_REPORT, Conduct.NO_SHOW)


@dataclass(frozen=True)
class Record:
    """`posts` are those now held on a side, and `marks` run from the oldest."""

    user: User
    posts: list[Post]
    marks: list[ConductMark]

    @cached_property
    def tally(self) -> dict[str, int]:
        counts = Counter(mark.kind for mark in self.marks)
        return {kind: counts[kind] for kind in Conduct.values}

    @property
    def lapses(self) -> int:
        return sum(self.tally[kind] for kind in LAPSES)

    @property
    def warning(self) -> ConductMark | None:
        """The latest."""
        return next((mark for mark in self.marks[::-1] if mark.kind == Conduct.WARNED), None)

    @property
    def lapses_since_warning(self) -> int:
        since = self.marks[self.marks.index(self.warning) :] if self.warning else []
        return sum(mark.kind in LAPSES for mark in since)

    @property
    def blemishes(self) -> list[ConductMark]:
        """The lapses and the warnings, the latest first."""
        return [mark for mark in self.marks[::-1] if mark.kind in (*LAPSES, Conduct.WARNED)]

    @property
    def credits(self) -> list[ConductMark]:
        """What was done on time, the latest first."""
        return [mark for mark in self.marks[::-1] if mark.kind not in (*LAPSES, Conduct.WARNED)]


def records_for(seat: Seat) -> list[Record]:
    """A webmaster reads everyone's, the worst first. Any other member reads only their own."""
    require(seat.is_member(), "Only the members of this campaign have a record in it.")
    marks = marks_of(seat.campaign)
    people = {seat.actor}
    if seat.may_umpire():
        people = {post.user for post in seat.roster if post.side} | {mark.user for mark in marks}
    return sorted((_record(seat, user, marks) for user in people), key=_worst_first)


class Sanction(StaffingAct):
    user: int

    def record(self, seat: Seat) -> Record:
        return _record(seat, User.objects.get(pk=self.user), marks_of(seat.campaign))

    def could_favor(self, seat: Seat, side: Side) -> bool:
        return any(post.side != side for post in self.record(seat).posts)


class Warn(Sanction):
    name = "warn"

    def check(self, seat: Seat) -> None:
        if not (record := self.record(seat)).posts:
            raise Refused(f"{record.user} holds no post on either side, so no warning was given.")

    def wording(self, seat: Seat) -> str:
        return f"warn {self.record(seat).user}"

    def is_already_done(self, seat: Seat, reason: str) -> bool:
        warnings = seat.campaign.current.marks.filter(user=self.user, kind=Conduct.WARNED)
        return warnings.filter(subject=reason).exists()

    def carry_out(self, seat: Seat, reason: str) -> None:
        user = self.record(seat).user
        seat.campaign.current.marks.create(user=user, kind=Conduct.WARNED, subject=reason)
        seat.log(f"{seat.actor} warned {user}. Reason: {reason}")
        url = reverse("umpire:conduct", args=[seat.campaign.slug])
        seat.tell([user], f"{seat.actor} has warned you. Reason: {reason}", url, Topic.POSTS)


class Drop(Sanction):
    """End all of a person's posts on a side. A webmaster who plays stays a webmaster."""

    name = "drop"

    def check(self, seat: Seat) -> None:
        if not (record := self.record(seat)).warning:
            raise Refused(f"{record.user} was not dropped, because a warning comes first (W6).")

    def wording(self, seat: Seat) -> str:
        return f"drop {self.record(seat).user}"

    def is_already_done(self, seat: Seat, reason: str) -> bool:
        return not self.record(seat).posts

    def carry_out(self, seat: Seat, reason: str) -> None:
        record = self.record(seat)
        seat.log(f"{seat.actor} dropped {record.user}. Reason: {reason}")
        appointments.vacate(seat, record.posts)
        news = f"{seat.actor} has dropped you from your posts. Reason: {reason}"
        seat.tell([record.user], news, appointments.way_in(record.user, seat.campaign), Topic.POSTS)


def _record(seat: Seat, user: User, marks: list[ConductMark]) -> Record:
    posts = [post for post in seat.roster if post.user_id == user.pk and post.side]
    return Record(user, posts, [mark for mark in marks if mark.user_id == user.pk])


def _worst_first(record: Record) -> tuple[bool, int, int, int, str]:
    """Those who have left come last, since there is nothing to decide about them."""
    since, warnings = record.lapses_since_warning, record.tally[Conduct.WARNED]
    return not record.posts, -since, -record.lapses, -warnings, str(record.user).casefold()
