"""Reminding a side of its move in an exchange of turn files, and both sides when moves close."""

from collections.abc import Collection

from django.db.models import Q

from campaign.models import Campaign
from campaign.permissions import seats_of
from combat.battles.acting import why_closed
from combat.dossiers import Dossier, current_dossiers
from combat.dossiers.exchange import Exchange, ExchangeEnd
from combat.exchanges.telling import call_for_the_next_step, step_of, tell_the_side_to_move
from combat.exchanges.wording import caution
from notices.inbox import is_first_telling
from notices.topics import Topic
from wargame.rulebook.schedule.periods import HOUR

LAST_PART = 4
"""A side is reminded when this part of a move's hours is left."""
UNDER_WAY = Q(by_file=True, ended_at=None, ruling=None, confirmed=None, stage__paused_at=None)
"""The battles of an open stage that may call for a reminder."""


def occasions(campaign_ids: Collection[int]) -> dict[str, int]:
    """Each reminder that is called for now, by its key, with its campaign."""
    if not campaign_ids:
        return {}
    playing = list(Campaign.objects.filter(pk__in=campaign_ids).select_related("stage__situation"))
    weeks = current_dossiers(seats_of(None, playing))
    return {key: d.campaign.pk for week in weeks for d in week if (key := _key(d))}


def remind(dossier: Dossier) -> None:
    """Each occasion is told of once. Hold the lock."""
    if not ((key := _key(dossier)) and is_first_telling(key, dossier.deadline)):
        return
    exchange = dossier.exchange
    assert exchange
    if side := exchange.to_move:
        news = caution(dossier, exchange) or f"Time is {'up' if exchange.overdue else 'short'}."
        tell_the_side_to_move(dossier, exchange, side, news, Topic.REMINDERS)
    else:
        call_for_the_next_step(dossier)


def _key(dossier: Dossier) -> str | None:
    """A deadline that moves earns new reminders."""
    exchange, stage = dossier.exchange, dossier.stage
    if not exchange or dossier.reports or stage.paused_at or why_closed(dossier, exchange.now):
        return None
    if not (occasion := _occasion(exchange)):
        return None
    return f"{occasion}:{dossier.row.pk}:{step_of(exchange)}:{dossier.deadline.timestamp():.0f}"


def _occasion(exchange: Exchange) -> str | None:
    if exchange.ending is ExchangeEnd.OUT_OF_TIME:
        return "closed" if exchange.since else None
    if not exchange.due:
        return None
    if exchange.overdue:
        return "sitting" if exchange.sitting is exchange.to_move else "overdue"
    return "soon" if exchange.due - exchange.now <= exchange.hours * HOUR / LAST_PART else None
