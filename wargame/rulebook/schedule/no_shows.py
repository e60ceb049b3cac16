"""Whether a side did not take part in a battle that its enemy arranged (W5)."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from wargame.rulebook.schedule.periods import HOUR, MINUTE, STANDARD_PERIODS, Periods
from wargame.rulebook.sides import Side


@dataclass(frozen=True, slots=True)
class Effort:
    """What one side did to bring a battle about."""

    gave_orders: bool
    unanswered_since: datetime | None = None
    """When it proposed a time, if it has had no answer since and no time is agreed."""
    claims: bool = False
    contests: bool = False
    reported: bool = False
    objects: bool = False
    """It says that the battle which the enemy reported was never played."""


@dataclass(frozen=True, slots=True)
class Attendance:
    no_show: Side | None = None
    contested: bool = False
    report_stands: bool = False
    """Whether a lone report is the result of a contested battle on which no one rules."""


def attendance(
    efforts: Mapping[Side, Effort],
    mission_ready: datetime | None,
    deadline: datetime,
    periods: Periods = STANDARD_PERIODS,
) -> Attendance:
    """What the sides disagree on is for the webmaster. To report is to say that one came."""
    if all(effort.reported for effort in efforts.values()):
        return Attendance()
    claimants = [side for side, effort in efforts.items() if effort.claims and effort.gave_orders]
    accused = [efforts[side.enemy] for side in claimants]
    answered = any(each.contests or each.reported for each in accused)
    if is_objected_to(efforts) or len(claimants) > 1 or answered:
        return Attendance(contested=True)
    if claimants:
        return Attendance(no_show=claimants[0].enemy)
    ready = was_ready(mission_ready, deadline, periods)
    silent = _silent_side(efforts, periods.cutoffs(deadline).proposal) if ready else None
    if silent and efforts[silent].reported:
        return Attendance(contested=True, report_stands=True)
    return Attendance(no_show=silent)


def is_objected_to(efforts: Mapping[Side, Effort]) -> bool:
    return any(each.objects and efforts[side.enemy].reported for side, each in efforts.items())


def was_ready(
    mission_ready: datetime | None, deadline: datetime, periods: Periods = STANDARD_PERIODS
) -> bool:
    return mission_ready is not None and mission_ready <= periods.cutoffs(deadline).mission


def claim_window(time: datetime, deadline: datetime, periods: Periods) -> tuple[datetime, datetime]:
    """Even for a battle on the last evening, it closes in time for a claim to be answered."""
    to_contest = min(periods.contest_hours * HOUR, (deadline - time) / 2)
    closes = min(time + periods.claim_until_hours * HOUR, deadline - to_contest)
    return time + periods.claim_from_minutes * MINUTE, closes


def _silent_side(efforts: Mapping[Side, Effort], proposed_by: datetime) -> Side | None:
    for side, effort in efforts.items():
        since = effort.unanswered_since
        if effort.gave_orders and since and since <= proposed_by:
            return side.enemy
    return None
