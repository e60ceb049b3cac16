"""Moving the demo's one clock for one campaign, while the others wait."""

from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet

from campaign import clock, times
from campaign.approvals import acts
from campaign.models import Campaign
from campaign.permissions import seat_of
from campaign.storage.lock import locked
from combat.battles.postponing import keeping_step
from combat.dossiers import dossiers_of
from fulda.demo import mark
from umpire.clock.stages import deadline_for
from umpire.uptime import outages


def running() -> QuerySet[Campaign]:
    """Those whose clock runs: not solo, recruiting, paused or over."""
    campaigns = Campaign.objects.select_related("stage__situation").order_by("pk")
    return campaigns.filter(solo=False, stage__deadline__isnull=False, stage__paused_at=None)


def next_battle(campaign: Campaign) -> datetime | None:
    starts = (dossier.time for dossier in dossiers_of(seat_of(None, campaign), campaign.current))
    return min((start for start in starts if start and start > clock.now()), default=None)


@transaction.atomic
def jump_to(moment: datetime, campaign: Campaign) -> None:
    if moment <= clock.now():
        return
    for other in running().exclude(pk=campaign.pk):
        put_off(other, moment)
    offset = mark.stored_offset() + (moment - clock.now())
    mark.store_offset(offset)
    clock.run_ahead(offset)
    outages.carry_on()


def put_off(campaign: Campaign, beyond: datetime) -> None:
    """A stage that is due by then is timed as if it opened then."""
    with locked(campaign.pk) as campaign:
        umpire, stage = seat_of(None, campaign), campaign.current
        if not stage.deadline or stage.deadline > beyond:
            return
        deadline = deadline_for(campaign, stage.kind, beyond)
        with keeping_step(umpire):
            stage.deadline = deadline
            stage.save(update_fields=["deadline"])
        acts.proclaim(
            umpire,
            lambda: f"The demo put the deadline off to {times.moment(deadline)}.",
            "To keep this stage open for visitors.",
        )
