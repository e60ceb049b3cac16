"""Whether a side did not take part in a battle that its enemy arranged (W5)."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from wargame.rulebook.forces import Side

PROPOSAL_NOTICE = timedelta(hours=48)
MISSION_NOTICE = timedelta(hours=24)
"""A mission that came later than this before the deadline was not ready in any useful sense."""
CLAIM_FROM, CLAIM_UNTIL = timedelta(minutes=15), timedelta(hours=12)
"""After the battle's time. A claim kept for the last minute could not be contested."""


@dataclass(frozen=True, slots=True)
class Effort:
    """What one side did to bring a battle about."""

    gave_orders: bool
    unanswered_since: datetime | None = None
    """When it proposed a time, if it has had no answer since and no time is agreed."""
    claims: bool = False
    contests: bool = False


@dataclass(frozen=True, slots=True)
class Attendance:
    no_show: Side | None = None
    contested: bool = False


def attendance(
    efforts: Mapping[Side, Effort], mission_ready: datetime | None, deadline: datetime
) -> Attendance:
    """A contested claim is for the webmaster, and so are claims by both sides."""
    claimants = [side for side, effort in efforts.items() if effort.claims and effort.gave_orders]
    if len(claimants) > 1 or any(efforts[side.enemy].contests for side in claimants):
        return Attendance(contested=True)
    if claimants:
        return Attendance(no_show=claimants[0].enemy)
    if mission_ready is None or mission_ready > deadline - MISSION_NOTICE:
        return Attendance()
    for side, effort in efforts.items():
        since = effort.unanswered_since
        if effort.gave_orders and since and since <= deadline - PROPOSAL_NOTICE:
            return Attendance(no_show=side.enemy)
    return Attendance()
