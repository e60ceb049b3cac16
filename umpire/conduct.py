"""Marking each commander's record with what was done in time, and what was not (W6)."""

from collections.abc import Iterator

from accounts.models import User
from campaign.history import stages_of
from campaign.models import Campaign, Conduct, ConductMark, Stage
from combat.dossiers import Dossier
from orders.standings import Standing
from wargame.rulebook.battle import Result, Unplayed
from wargame.rulebook.forces import Side


def mark_orders(stage: Stage, standings: list[Standing], *, early: bool) -> None:
    """No one is marked for missing a deadline that had not come."""
    ConductMark.objects.bulk_create(
        ConductMark(
            stage=stage,
            user=standing.commander.user,
            kind=Conduct.ORDERS_IN_TIME if standing.submitted else Conduct.MISSED_ORDERS,
            subject=standing.formation.name,
        )
        for standing in standings
        if standing.commander and standing.owes and (standing.submitted or not early)
    )


def mark_battles(dossiers: list[Dossier]) -> None:
    """At the end of the turn, when the rulings are in."""
    ConductMark.objects.bulk_create(
        ConductMark(stage=dossier.stage, user=user, kind=kind, subject=str(dossier))
        for dossier in dossiers
        for side in Side
        for kind in _conduct(dossier, side)
        if (user := _whose(dossier, side, kind))
    )


def marks_of(campaign: Campaign) -> list[ConductMark]:
    marks = ConductMark.objects.filter(stage__in=stages_of(campaign))
    return list(marks.select_related("user", "stage").order_by("user", "pk"))


def _whose(dossier: Dossier, side: Side, kind: Conduct) -> User | None:
    """A report is its author's. What was left undone falls on whoever answers for the side."""
    filed = kind in (Conduct.REPORT_IN_TIME, Conduct.WRONG_REPORT)
    return dossier.reports[side].author if filed else dossier.answers_for(side)


def _conduct(dossier: Dossier, side: Side) -> Iterator[Conduct]:
    report, ruling, result = dossier.reports.get(side), dossier.ruling, dossier.settlement.result
    if report:
        yield Conduct.REPORT_IN_TIME
        wrong_winner = isinstance(result, Result) and result.winner is not report.result.winner
        if ruling and (wrong_winner or side in ruling.wrong):
            yield Conduct.WRONG_REPORT
    if isinstance(result, Unplayed) and result.no_show:
        if result.no_show is side:
            yield Conduct.NO_SHOW
    elif not report and _owed_a_report(dossier):
        yield Conduct.MISSED_REPORT


def _owed_a_report(dossier: Dossier) -> bool:
    """Not if there was no mission to play, and no sign that they played without one."""
    playable = dossier.live and bool(dossier.row.attachment or dossier.reports)
    early = dossier.stage.closed_at and dossier.stage.closed_at < dossier.deadline
    return playable and not (dossier.ruling or dossier.attendance.contested or early)
