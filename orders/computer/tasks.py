"""Planning ahead of the deadline, so that neither it nor a page waits for the computer."""

from contextlib import suppress

from celery import shared_task
from django.db import IntegrityError

from campaign import clock
from campaign.models import Campaign, Stage, StageKind
from orders.computer.sheets import plan_ahead

MOST_AT_ONCE = 100
"""For one sweep, so that plans never fill the queue ahead of a resolution."""


@shared_task
def sweep_plans() -> None:
    """The nearest deadlines first. One that has passed is left to its resolution."""
    stages = Stage.objects.filter(current_of__plans_are_stale=True, kind=StageKind.ORDERS)
    due = stages.filter(deadline__gt=clock.now()) | stages.filter(paused_at__isnull=False)
    for campaign_id in due.order_by("deadline").values_list("campaign", flat=True)[:MOST_AT_ONCE]:
        plan_for_campaign.delay(campaign_id)


@shared_task
def plan_for_campaign(campaign_id: int) -> None:
    # Cleared first, so that a change made while it plans brings it back.
    if not Campaign.objects.filter(pk=campaign_id, plans_are_stale=True).update(
        plans_are_stale=False
    ):
        return
    with suppress(Campaign.DoesNotExist, IntegrityError):  # A solo game may be deleted meanwhile.
        campaign = Campaign.objects.select_related("stage__situation").get(pk=campaign_id)
        if campaign.stage and campaign.stage.kind == StageKind.ORDERS:
            plan_ahead(campaign)
