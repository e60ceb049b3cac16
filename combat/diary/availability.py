"""Who could come at a given time, and which times would suit most people."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cached_property
from zoneinfo import ZoneInfo

from django.utils import timezone

from accounts.models import User
from combat.dossiers import Dossier
from combat.models import Diary
from combat.scheduling import arrangements
from combat.scheduling.clashes import Engagement, engagements
from wargame.rulebook.sides import Side

MOST_SUGGESTED = 3
APART = timedelta(hours=12)
"""Or the suggestions would all be the same evening."""
HOUR, QUARTER = timedelta(hours=1), timedelta(minutes=15)
ELSEWHERE = "another engagement"


def is_free(diary: Diary, start: datetime, length: timedelta) -> bool:
    """A diary's hours are by its owner's wall clock, so they follow daylight saving."""
    zone, start = ZoneInfo(diary.zone or "UTC"), start.astimezone(UTC)
    steps = [QUARTER * n for n in range(-(-length // QUARTER))] + [length - timedelta(seconds=1)]
    moments = ((start + step).astimezone(zone) for step in steps)
    return all(local.weekday() * 24 + local.hour in diary.hours for local in moments)


@dataclass(frozen=True)
class Availability:
    """One side at one time. `unknown` have marked no hours."""

    free: list[User]
    clashes: list[tuple[User, str]]
    unknown: list[User]


@dataclass(frozen=True)
class SuggestedTime:
    time: datetime
    sides: dict[Side, Availability]


class Planner:
    """The diaries and other battles of both sides' people, read once."""

    def __init__(self, dossier: Dossier) -> None:
        self.dossier = dossier
        self.length = dossier.duration
        self.people = {side: dossier.seat.people_of(side) for side in Side}
        self.everyone = [user for people in self.people.values() for user in people]

    def at(self, time: datetime) -> SuggestedTime:
        return SuggestedTime(time, {side: self._turnout(side, time) for side in Side})

    def best(self, besides: Collection[datetime] = ()) -> list[SuggestedTime]:
        """First come the times that suit those who lead, then those with the fuller teams."""
        leaders = [self.dossier.teams[side].answerable for side in Side]

        def merit(prospect: SuggestedTime) -> tuple[int, int, int]:
            teams = [turnout.free for turnout in prospect.sides.values()]
            led = sum(leader in team for leader, team in zip(leaders, teams, strict=True))
            return led, min(map(len, teams)), sum(map(len, teams))

        chosen: list[SuggestedTime] = []
        for prospect in sorted(filter(self._suits, self._every_hour()), key=merit, reverse=True):
            known = any(abs(prospect.time - time) < self.length for time in besides)
            if not known and all(abs(prospect.time - each.time) >= APART for each in chosen):
                chosen.append(prospect)
        return chosen[:MOST_SUGGESTED]

    def _every_hour(self) -> Iterator[SuggestedTime]:
        """On the hour in the reader's zone, from an hour that will not lapse as they read."""
        first = timezone.localtime(arrangements.earliest_start() + QUARTER)
        time = first.replace(minute=0, second=0, microsecond=0).astimezone(UTC)
        while (time := time + HOUR) <= arrangements.latest_start(self.dossier):
            yield self.at(time)

    def _suits(self, prospect: SuggestedTime) -> bool:
        """A side that has marked no hours at all rules nothing out."""
        sides = prospect.sides
        return any(turnout.free for turnout in sides.values()) and all(
            sides[side].free or not any(user.pk in self._diaries for user in people)
            for side, people in self.people.items()
        )

    def _turnout(self, side: Side, start: datetime) -> Availability:
        turnout, end = Availability([], [], []), start + self.length
        for user in self.people[side]:
            others = self._engagements[user.pk]
            if clash := next((e for e in others if e.overlaps(start, end)), None):
                # What people play in other campaigns is not this one's business.
                here = clash.dossier.campaign == self.dossier.campaign
                turnout.clashes.append((user, str(clash.dossier) if here else ELSEWHERE))
            elif user.pk not in self._diaries:
                turnout.unknown.append(user)
            elif is_free(self._diaries[user.pk], start, self.length):
                turnout.free.append(user)
        return turnout

    @cached_property
    def _diaries(self) -> dict[int, Diary]:
        diaries = Diary.objects.filter(user__in=self.everyone)
        return {diary.user_id: diary for diary in diaries if diary.hours}

    @cached_property
    def _engagements(self) -> dict[int, list[Engagement]]:
        dossier = self.dossier
        return engagements(dossier, self.everyone, dossier.stage.opened_at, dossier.deadline)
