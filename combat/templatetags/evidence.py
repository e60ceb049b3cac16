"""The logs and replays that a battle's page shows with its reports."""

from dataclasses import dataclass
from typing import Any

from django import template
from django.db.models import Prefetch
from django.template import Context

from combat.dossiers import Dossier
from combat.losses.storage import replays_shown
from combat.models import GameLog, Score
from wargame.rulebook.sides import Side

register = template.Library()


@dataclass(frozen=True)
class ShownLog:
    log: GameLog
    stands: bool
    """Whether it is the one that its side's report was filed with."""
    agrees: bool
    """Whether that report has its losses."""


@register.inclusion_tag("combat/losses/_evidence.html", takes_context=True)
def evidence(context: Context) -> dict[Any, Any]:
    dossier: Dossier = context["dossier"]
    if not dossier.seat.is_member():
        return {}
    scores = Prefetch("scores", Score.objects.select_related("user"))
    logs = dossier.row.logs.filter(reports__isnull=False).distinct().prefetch_related(scores)
    shown = [_shown(dossier, log) for log in logs]
    return context.flatten() | {"logs": shown, "replays": replays_shown(dossier)}


def _shown(dossier: Dossier, log: GameLog) -> ShownLog:
    report = dossier.reports.get(Side(log.side))
    if not report or report.log_id != log.pk:
        return ShownLog(log, stands=False, agrees=False)
    losses = report.result.losses
    return ShownLog(log, True, all(losses.get(s, {}) == log.losses.get(s, {}) for s in Side))
