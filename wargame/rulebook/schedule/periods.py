"""The periods of notice by which a battle is picked and arranged (W5 to W7)."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import NamedTuple

from wargame.rulebook.schedule.week import Week

HOUR, MINUTE = timedelta(hours=1), timedelta(minutes=1)
ROOMY_DAYS = 3
"""The standard periods need this many days between the orders and the results."""


class Cutoffs(NamedTuple):
    """The last moment at which each thing still counts, for one deadline."""

    proposal: datetime
    mission: datetime
    answer: datetime
    post: datetime


@dataclass(frozen=True, slots=True)
class Periods:
    proposal_hours: int = 48
    """A proposal made this long before the deadline must be answered."""
    mission_hours: int = 24
    """A mission that came later than this before the deadline was not ready in any useful sense."""
    answer_hours: int = 12
    """A counter that comes later than this before the deadline does not undo a week of silence."""
    slot_hours: int = 3
    """A standing slot binds no one unless it was set, and the mission ready, this long before."""
    claim_from_minutes: int = 15
    claim_until_hours: int = 12
    """After the battle's time. A claim kept for the last minute could not be contested."""
    contest_hours: int = 3
    post_hours: int = 12
    """No one is marked for a duty that became theirs later than this before the deadline (W6)."""
    pick_hours: int = 12
    picking_percent: float = 100 / 3
    """All the picks together take no more of the stage, which leaves time to arrange battles."""

    def cutoffs(self, deadline: datetime) -> Cutoffs:
        hours = (self.proposal_hours, self.mission_hours, self.answer_hours, self.post_hours)
        return Cutoffs(*(deadline - each * HOUR for each in hours))


STANDARD_PERIODS = Periods()


def standard_periods(week: Week) -> Periods:
    """With two days for battles the longer periods are halved, and with one day, quartered."""
    usual, days = STANDARD_PERIODS, (week.results_day - week.orders_day) % week.days
    if days >= ROOMY_DAYS:
        return usual
    longer = ("proposal", "mission", "answer", "claim_until", "post", "pick")
    keys = (f"{name}_hours" for name in longer)
    return replace(usual, **{key: getattr(usual, key) * days // 4 for key in keys})
