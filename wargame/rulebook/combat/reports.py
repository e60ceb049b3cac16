"""Reconciling after-action reports (W4)."""

from collections.abc import Sequence
from enum import StrEnum
from math import ceil
from typing import NamedTuple

from wargame.rulebook.forces.units import Holdings, pooled
from wargame.rulebook.schedule.no_shows import Attendance
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Result, Unplayed

ALL_CAME = Attendance()


class Basis(StrEnum):
    """The row of W4's table that settles a battle."""

    RULING = "ruling"
    AGREED = "agreed"
    ONE_REPORT = "one_report"
    NO_REPORT = "no_report"
    NO_SHOW = "no_show"
    CONTESTED = "contested"
    REOPENED = "reopened"
    SPLIT = "split"
    DEADLOCK = "deadlock"


class Settlement(NamedTuple):
    basis: Basis
    result: Result | Unplayed

    @property
    def disputed(self) -> bool:
        """Whether the turn first waits for a ruling."""
        return self.basis in (Basis.CONTESTED, Basis.REOPENED, Basis.SPLIT, Basis.DEADLOCK)


def reconcile(
    reports: Sequence[Result],
    ruling: Result | Unplayed | None = None,
    attendance: Attendance = ALL_CAME,
    once_agreed: Result | None = None,
) -> Settlement:
    """The result of a battle with no, one or two reports, if nothing more comes in."""
    if ruling is not None:
        return Settlement(Basis.RULING, ruling)
    if attendance.contested and len(reports) < len(Side):
        return Settlement(Basis.CONTESTED, reports[0] if attendance.report_stands else Unplayed())
    if attendance.no_show and not reports:
        return Settlement(Basis.NO_SHOW, Unplayed(attendance.no_show))
    if not reports:
        return Settlement(Basis.NO_REPORT, Unplayed())
    if len(reports) == 1:
        return Settlement(Basis.ONE_REPORT, reports[0])
    first, second = reports
    if agree(first, second):
        return Settlement(Basis.AGREED, first)
    if once_agreed:
        return Settlement(Basis.REOPENED, once_agreed)
    if first.verdict != second.verdict:
        return Settlement(Basis.DEADLOCK, Unplayed())
    return Settlement(Basis.SPLIT, Result.of(first.verdict, mean_losses(reports)))


def agree(first: Result, second: Result) -> bool:
    return first.verdict == second.verdict and all(
        _lost(first, s) == _lost(second, s) for s in Side
    )


def _lost(result: Result, side: Side) -> Holdings:
    return {item: count for item, count in result.losses.get(side, {}).items() if count}


def mean_losses(reports: Sequence[Result]) -> dict[Side, Holdings]:
    """Rounded up."""
    totals = {side: pooled(_lost(report, side) for report in reports) for side in Side}
    return {
        side: {item: ceil(total / len(reports)) for item, total in lost.items()}
        for side, lost in totals.items()
    }
