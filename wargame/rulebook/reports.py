"""Reconciling after-action reports (W4)."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from wargame.rulebook.battle import Result, Unplayed
from wargame.rulebook.forces import Holdings, Side, pooled
from wargame.rulebook.no_shows import Attendance

ALL_CAME = Attendance()


class Basis(StrEnum):
    """The row of W4's table that settles a battle."""

    RULING = "ruling"
    AGREED = "agreed"
    ONE_REPORT = "one_report"
    NO_REPORT = "no_report"
    NO_SHOW = "no_show"
    CONTESTED = "contested"
    SPLIT = "split"
    DEADLOCK = "deadlock"


class Settlement(NamedTuple):
    basis: Basis
    result: Result | Unplayed

    @property
    def disputed(self) -> bool:
        """Whether the turn first waits for a ruling."""
        return self.basis in (Basis.CONTESTED, Basis.SPLIT, Basis.DEADLOCK)


def reconcile(
    reports: Sequence[Result],
    ruling: Result | Unplayed | None = None,
    attendance: Attendance = ALL_CAME,
) -> Settlement:
    """The result of a battle with no, one or two reports, if nothing more comes in."""
    if ruling is not None:
        return Settlement(Basis.RULING, ruling)
    if attendance.contested and len(reports) < len(Side):
        return Settlement(Basis.CONTESTED, reports[0] if reports else Unplayed())
    if attendance.no_show and not reports:
        return Settlement(Basis.NO_SHOW, Unplayed(attendance.no_show))
    if not reports:
        return Settlement(Basis.NO_REPORT, Unplayed())
    if len(reports) == 1:
        return Settlement(Basis.ONE_REPORT, reports[0])
    first, second = reports
    if agree(first, second):
        return Settlement(Basis.AGREED, first)
    if first.winner is not second.winner:
        return Settlement(Basis.DEADLOCK, Unplayed())
    losses = {side: _mean(_lost(first, side), _lost(second, side)) for side in Side}
    return Settlement(Basis.SPLIT, Result(first.winner, losses))


def agree(first: Result, second: Result) -> bool:
    return first.winner is second.winner and all(_lost(first, s) == _lost(second, s) for s in Side)


def _lost(result: Result, side: Side) -> Holdings:
    return {item: count for item, count in result.losses.get(side, {}).items() if count}


def _mean(first: Holdings, second: Holdings) -> Holdings:
    return {item: (both + 1) // 2 for item, both in pooled([first, second]).items()}
