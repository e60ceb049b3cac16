"""The campaign's lock. Whatever changes a campaign, or races a deadline, holds it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from campaign.models import Campaign, Stage

CAMPAIGNS = Campaign.objects.select_for_update(no_key=True)
STAGES = Stage.objects.select_related("situation")


@contextmanager
def locked(campaign_id: int) -> Iterator[Campaign]:
    """One transaction, and the campaign as it is once no one else can change it.

    On SQLite the transaction itself is the lock, and for the whole site: keep it short.
    """
    with transaction.atomic():
        # No join here: after waiting for the row, PostgreSQL would match it to the old stage.
        campaign = CAMPAIGNS.get(pk=campaign_id)
        if campaign.stage_id:
            campaign.stage = STAGES.get(pk=campaign.stage_id)
        if not campaign.plans_are_stale or (campaign.resolves_early and not campaign.stirred):
            campaign.plans_are_stale = True
            campaign.stirred |= campaign.resolves_early
            campaign.save(update_fields=["plans_are_stale", "stirred"])
        yield campaign
