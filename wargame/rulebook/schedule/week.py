"""When orders and results are due (W1). The caller says what time it is."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from math import ceil
from zoneinfo import ZoneInfo

SHORTEST_STAGE = timedelta(hours=24)
LEEWAY = timedelta(minutes=10)
"""A stage opens a little after the deadline before it, and that should not upset the rhythm."""


@dataclass(frozen=True, slots=True)
class Week:
    """A turn lasts `days` days. Day 1 of the first turn is a Monday, and hour 24 ends a day."""

    zone: str = "America/Chicago"
    days: int = 7
    orders_day: int = 2
    results_day: int = 7
    hour: int = 24
    ruling_hours: int = 24

    def orders_deadline(self, began: datetime, now: datetime) -> datetime:
        """For orders that open now, in a campaign that began when given."""
        return self._next(self.orders_day, began, now)

    def results_deadline(self, began: datetime, now: datetime) -> datetime:
        return self._next(self.results_day, began, now)

    def ruling_deadline(self, now: datetime) -> datetime:
        """How long the turn waits for a ruling on reports that differ (W4)."""
        minute = now.astimezone(UTC).replace(second=0, microsecond=0)
        return minute + timedelta(hours=self.ruling_hours)

    def days_later(self, moment: datetime, days: int) -> datetime:
        """By the wall clock."""
        return (moment.astimezone(ZoneInfo(self.zone)) + timedelta(days=days)).astimezone(UTC)

    def after_a_holiday(self, deadline: datetime) -> datetime:
        """At least a week later, and by whole turns, which keeps the rhythm."""
        return self.days_later(deadline, ceil(7 / self.days) * self.days)

    def _next(self, day: int, began: datetime, now: datetime) -> datetime:
        zone = ZoneInfo(self.zone)
        start = began.astimezone(zone).date()
        first = start + timedelta(days=day - 1 - start.weekday())
        turns = (now.astimezone(zone).date() - first).days // self.days - 1
        while self._on(due := first + timedelta(days=turns * self.days)) <= now:
            turns += 1
        # A day by the wall clock, or one of 23 hours would push every daily deadline after it.
        earliest = (now.astimezone(zone) + SHORTEST_STAGE).astimezone(UTC) - LEEWAY
        while self._on(due) < earliest:
            due += timedelta(days=1)
        return self._on(due)

    def _on(self, day: date) -> datetime:
        # Sums on a local time follow the wall clock, which keeps midnight at midnight.
        midnight = datetime.combine(day, time(), ZoneInfo(self.zone))
        return (midnight + timedelta(hours=self.hour)).astimezone(UTC)
