"""The periodic work on webmasters' requests: announcing, lapsing and letting them through."""

from datetime import datetime, timedelta

from celery import shared_task

from campaign import clock
from campaign.approvals import acts
from campaign.models import Decision, Stage
from campaign.permissions import seat_of
from campaign.storage.lock import locked
from campaign.storage.slow_work import restartable
from umpire.uptime import outages


@shared_task
def sweep_requests() -> None:
    for request in acts.unanswered().select_related("stage__campaign__stage"):
        current = request.stage.campaign.current
        if _has_lapsed(request, current) or not request.announced_at or _is_due(request):
            settle_request.delay(request.pk)


@shared_task
@restartable
def settle_request(decision_id: int) -> None:
    outages.beat()  # So that an outage which has only just ended is on record.
    if not (request := acts.unanswered().filter(pk=decision_id).first()):
        return
    if _is_due(request):
        acts.act_of(request).prepare(request.stage.campaign)
    with locked(request.stage.campaign_id) as campaign:
        umpire = seat_of(None, campaign)
        if not (request := acts.unanswered().filter(pk=decision_id).first()):
            return
        if _has_lapsed(request, campaign.current):
            acts.lapse(umpire, request)
        elif not request.announced_at:
            # It was asked under a release that told only the webmasters.
            acts.announce(umpire, request)
        elif _is_due(request):
            due_at = campaign.after_holiday(_allowing_for_outages(request.announced_at))
            if due_at <= clock.now():
                acts.let_through(umpire, request)
            else:
                request.due_at = due_at
                request.save(update_fields=["due_at"])


def _has_lapsed(request: Decision, current: Stage) -> bool:
    return not acts.act_of(request).still_applies(request.stage, current)


def _is_due(request: Decision) -> bool:
    return bool(request.due_at and request.due_at <= clock.now() and not request.opposed_by)


def _allowing_for_outages(announced_at: datetime) -> datetime:
    """When the site will have been up for the whole of the time to oppose."""
    since = outages.outages_since(announced_at)
    down = (each.ended_at - max(each.began_at, announced_at) for each in since)
    return announced_at + acts.TIME_TO_OPPOSE + sum(down, timedelta())
