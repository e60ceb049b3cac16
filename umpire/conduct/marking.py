"""Marking each commander's record with what was done in time, and what was not (W6)."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from django.urls import reverse

from accounts.models import User
from campaign.history.timeline import stages_of
from campaign.models import Campaign, Conduct, ConductMark, Stage
from campaign.permissions import Seat
from combat.dossiers import Dossier
from combat.dossiers.exchange import ExchangeEnd
from notices.topics import Topic
from orders.plans.submissions import SheetStatus
from wargame.rulebook.schedule.no_shows import was_ready
from wargame.rulebook.schedule.periods import HOUR
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Result, Unplayed


def mark_orders(umpire: Seat, stage: Stage, standings: list[SheetStatus], *, early: bool) -> None:
    """No one is marked for missing a deadline that had not come."""
    marks = (
        ConductMark(
            stage=stage,
            user=standing.commander.user,
            kind=Conduct.ORDERS_IN_TIME if standing.submitted else Conduct.MISSED_ORDERS,
            subject=standing.formation.name,
        )
        for standing in standings
        if standing.commander
        and standing.owes
        and (
            standing.submitted
            or (not early and _had_time(umpire, standing.commander.began_at, stage))
        )
    )
    _record(umpire, marks)


def mark_battles(umpire: Seat, dossiers: list[Dossier]) -> None:
    """At the end of the turn, when the rulings are in."""
    marks = (
        ConductMark(stage=dossier.stage, user=user, kind=kind, subject=str(dossier))
        for dossier in dossiers
        for side in Side
        for kind in _conduct(dossier, side)
        if (user := _whose(dossier, side, kind))
    )
    _record(umpire, marks)


def marks_of(campaign: Campaign) -> list[ConductMark]:
    """Marks share their users and stages, of which a join would make thousands of copies."""
    stages = {stage.pk: stage for stage in stages_of(campaign)}
    marks = list(ConductMark.objects.filter(stage__in=stages).order_by("user", "pk"))
    users = User.objects.in_bulk({mark.user_id for mark in marks})
    for mark in marks:
        mark.stage, mark.user = stages[mark.stage_id], users[mark.user_id]
    return marks


def _record(umpire: Seat, marks: Iterable[ConductMark]) -> None:
    """No one gets a mark against them without being told."""
    url = reverse("umpire:conduct", args=[umpire.campaign.slug])
    for mark in ConductMark.objects.bulk_create(marks):
        if mark.kind not in (Conduct.ORDERS_IN_TIME, Conduct.REPORT_IN_TIME):
            text = f"It is on your record that you {mark.get_kind_display()}: {mark.subject}."
            umpire.tell([mark.user], text, url, Topic.POSTS)


def _whose(dossier: Dossier, side: Side, kind: Conduct) -> User | None:
    """A report is its author's. What was left undone falls on whoever had the time to do it."""
    if kind in (Conduct.REPORT_IN_TIME, Conduct.WRONG_REPORT):
        return dossier.reports[side].author
    leader, since = dossier.teams[side].leader, dossier.parties[side].led_since
    if leader and since and _answers_for(dossier, side, kind, since):
        return leader
    if dossier.parties[side].computer:
        return None
    post = dossier.seat.in_command(dossier.formations(side)[0])
    return post.user if post and _answers_for(dossier, side, kind, post.began_at) else None


def _answers_for(dossier: Dossier, side: Side, kind: Conduct, since: datetime) -> bool:
    """TF6: a side keeps the lateness of its last commander, but a new one is not marked for it."""
    if (exchange := dossier.exchange) and kind is Conduct.NO_SHOW and not dossier.ruling:
        return exchange.lateness(side, since) >= exchange.option.grace_hours * HOUR
    return _had_time(dossier.seat, since, dossier.stage)


def _had_time(umpire: Seat, since: datetime, stage: Stage) -> bool:
    assert stage.deadline
    return since <= stage.periods.cutoffs(stage.deadline).post


def _conduct(dossier: Dossier, side: Side) -> Iterator[Conduct]:
    report, ruling, result = dossier.reports.get(side), dossier.ruling, dossier.settlement.result
    early = dossier.stage.closed_at and dossier.stage.closed_at < dossier.deadline
    if report:
        yield Conduct.REPORT_IN_TIME
        wrong_winner = isinstance(result, Result) and result.verdict != report.result.verdict
        if ruling and (wrong_winner or side in ruling.wrong):
            yield Conduct.WRONG_REPORT
    if isinstance(result, Unplayed) and result.no_show:
        if result.no_show is side and (ruling or not early):
            yield Conduct.NO_SHOW
    elif not (report or early) and _owed_a_report(dossier, side):
        yield Conduct.MISSED_REPORT


def _owed_a_report(dossier: Dossier, side: Side) -> bool:
    """Only if the side could have played the battle, and could then have filed."""
    ruled_in_time = dossier.ruling and dossier.ruling.made_at < dossier.deadline
    if not dossier.live or ruled_in_time or dossier.attendance.contested:
        return False
    row = dossier.row
    if row.edition > 1 and row.reports.filter(side=side, edition__lt=row.edition).exists():
        return False
    if dossier.exchange:
        return dossier.exchange.ending is not ExchangeEnd.OUT_OF_TIME or bool(dossier.reports)
    excuse = dossier.parties[side].unanswered_since or row.time_canceled_at
    waiting = excuse and not dossier.time
    periods = dossier.stage.periods
    playable = was_ready(dossier.first_mission_at, dossier.deadline, periods) and not waiting
    return playable or bool(dossier.reports)
