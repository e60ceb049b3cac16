"""The clock's two tasks. Whatever a queue loses, the next sweep finds again."""

import logging

from celery import shared_task

from campaign.models import Campaign
from umpire import resolution

logger = logging.getLogger(__name__)


@shared_task
def sweep() -> None:
    for campaign_id in resolution.due_stages().values_list("campaign_id", flat=True):
        resolve_campaign.delay(campaign_id)


@shared_task
def resolve_campaign(campaign_id: int) -> None:
    """A campaign that fails is left as it was, for its webmaster to see and a sweep to retry."""
    try:
        if resolution.resolve_if_due(campaign_id):
            logger.info("Resolved a stage of campaign %s", campaign_id)
    except Exception as error:
        # The error's text could quote an order, and a webmaster may be playing.
        Campaign.objects.filter(pk=campaign_id).update(trouble=type(error).__name__)
        raise
