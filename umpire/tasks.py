"""The clock's tasks. Whatever a queue loses, or a task fails to do, the next sweep finds."""

import logging
from contextlib import suppress

from celery import shared_task
from django.core.management import call_command

from accounts import limits, tickets
from accounts.form_safety import double_clicks
from accounts.resending import files as unsent_files
from campaign import clock
from campaign.models import Campaign
from combat.battles import picking
from umpire.clock import early_resolution, resolution
from umpire.uptime import outages, web_processes

logger = logging.getLogger(__name__)


@shared_task
def sweep() -> None:
    outages.beat()
    for campaign_id in (
        resolution.due_stages().order_by("deadline").values_list("campaign", flat=True)
    ):
        resolve_campaign.delay(campaign_id)
    # Neither an early end nor a lapsed pick may overtake a request that is still waiting.
    answered = web_processes.answered_until(now := clock.now())
    if now - answered < resolution.GRACE:
        stirred = early_resolution.stirred_campaigns().exclude(stirs_at__range=(answered, now))
        for campaign_id in stirred.values_list("pk", flat=True):
            resolve_campaign_early.delay(campaign_id)
    lapsed = picking.lapsed_picks().filter(pick_due__lte=answered)
    for campaign_id in lapsed.values_list("stage__campaign_id", flat=True):
        announce_lapsed_pick.delay(campaign_id)


@shared_task
def announce_lapsed_pick(campaign_id: int) -> None:
    picking.announce_lapsed_pick(campaign_id)


@shared_task
def resolve_campaign(campaign_id: int) -> None:
    outages.beat()  # The sweep waits behind a backlog, and that is no outage.
    if resolution.resolve_if_due(campaign_id):
        logger.info("Resolved a stage of campaign %s", campaign_id)


@shared_task
def resolve_campaign_early(campaign_id: int) -> None:
    outages.beat()
    with suppress(Campaign.DoesNotExist):  # A solo game may have been deleted since the sweep.
        if early_resolution.resolve_if_done(campaign_id):
            logger.info("Resolved a stage of campaign %s early", campaign_id)


@shared_task
def tidy() -> None:
    outages.tidy()
    tickets.tidy()
    limits.tidy()
    double_clicks.tidy()
    unsent_files.tidy()
    call_command("clearsessions")
