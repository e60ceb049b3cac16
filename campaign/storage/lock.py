"""The campaign's lock. Whatever changes a campaign, or races a deadline, holds it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet

from accounts.prepared import Blank, prepared
from campaign.models import Campaign, Stage


@contextmanager
def locked(campaign_id: int) -> Iterator[Campaign]:
    """One transaction, and the campaign as it is once no one else can change it.

    On SQLite the transaction itself is the lock, and for the whole site: keep it short.
    """
    with transaction.atomic():
        if not (found := _lock(campaign_id)):
            raise Campaign.DoesNotExist
        campaign = found[0]
        if campaign.stage_id:
            Campaign.stage.field.set_cached_value(campaign, _stage(campaign.stage_id)[0])
        if campaign.resolves_early and not campaign.stirred:
            campaign.stirred = True
            campaign.save(update_fields=["stirred"])
        yield campaign


@prepared
def _lock(campaign: Blank) -> QuerySet[Campaign]:
    """No join here: after waiting for the row, PostgreSQL would match it to the old stage."""
    return Campaign.objects.select_for_update(no_key=True).filter(pk=campaign)


@prepared
def _stage(id: Blank) -> QuerySet[Stage]:
    return Stage.objects.filter(pk=id).select_related("situation")
