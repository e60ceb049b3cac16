"""Giving new dice to the stages that were open in a backup, once it has been restored."""

from celery import shared_task

from campaign.models import Stage
from campaign.permissions import seat_of
from campaign.storage.database_identity import database_identity
from campaign.storage.lock import locked
from umpire.clock import stages


@shared_task
def sweep_seeds() -> None:
    """A resolution makes the same check, so no result depends on how soon this runs."""
    taking_inputs = Stage.objects.filter(closed_at=None, deadline__isnull=False)
    copied = taking_inputs.filter(current_of__isnull=False).exclude(sealed_in=database_identity())
    for campaign_id in copied.values_list("campaign", flat=True):
        replace_seed.delay(campaign_id)


@shared_task
def replace_seed(campaign_id: int) -> None:
    with locked(campaign_id) as campaign:
        stages.replace_copied_seed(seat_of(None, campaign))
