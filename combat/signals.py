"""The roster is in a lower app, so the battles hear of its changes by a signal."""

from typing import Any

from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver

from campaign.models import Post
from combat.battles.announcing import announce_roster_change


@receiver(post_save, sender=Post)
def post_changed(instance: Post, raw: bool, **kwargs: Any) -> None:
    # After the commit, or a replacement would be taken for a vacancy and then an appointment.
    if not raw:
        transaction.on_commit(lambda: announce_roster_change(instance.campaign_id), robust=True)
