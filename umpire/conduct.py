"""Recording missed orders, missed reports and reports found wrong (W6)."""

from campaign.history import stages_of
from campaign.models import Campaign, ConductMark, Lapse, Stage
from campaign.seats import Seat
from combat.dossiers import Dossier
from orders.standings import standings
from wargame.rulebook.battle import Result
from wargame.rulebook.forces import Side
from wargame.rulebook.reports import agree


def mark_missed_orders(umpire: Seat, stage: Stage) -> None:
    ConductMark.objects.bulk_create(
        ConductMark(
            stage=stage, user=post.user, lapse=Lapse.MISSED_ORDERS, subject=s.formation.name
        )
        for s in standings(umpire, stage)
        if s.owes and not s.submitted and (post := s.commander)
    )


def mark_missed_reports(umpire: Seat, stage: Stage, dossiers: list[Dossier]) -> None:
    ConductMark.objects.bulk_create(
        ConductMark(stage=stage, user=post.user, lapse=Lapse.MISSED_REPORT, subject=str(dossier))
        for dossier in dossiers
        if not (dossier.walkover or dossier.ruling)
        for side in Side
        if side not in dossier.reports and (post := umpire.in_command(dossier.formations(side)[0]))
    )


def mark_wrong_reports(stage: Stage, dossiers: list[Dossier]) -> None:
    ConductMark.objects.bulk_create(
        ConductMark(stage=stage, user=report.author, lapse=Lapse.WRONG_REPORT, subject=str(dossier))
        for dossier in dossiers
        if dossier.ruling and isinstance(ruled := dossier.ruling.result, Result)
        for report in dossier.reports.values()
        if not agree(report.result, ruled)
    )


def marks_of(campaign: Campaign) -> list[ConductMark]:
    marks = ConductMark.objects.filter(stage__in=stages_of(campaign))
    return list(marks.select_related("user", "stage").order_by("user", "pk"))
