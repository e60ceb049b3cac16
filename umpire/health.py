"""Whether the clock and the outbox are doing their work."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from campaign import clock
from campaign.models import Campaign
from notices import outbox
from umpire import outages
from umpire.models import Outage

LATE = timedelta(minutes=2)
RECENT = timedelta(days=7)


@dataclass(frozen=True)
class Health:
    """`outage` is the latest, if it is recent."""

    last_beat: datetime | None
    clock_runs: bool
    overdue: bool
    outage: Outage | None
    outbox: outbox.Health


def clock_runs(last_beat: datetime | None) -> bool:
    return bool(last_beat and clock.now() - last_beat < LATE)


def health_of(campaign: Campaign) -> Health:
    now, stage, last_beat = clock.now(), campaign.current, outages.last_beat()
    return Health(
        last_beat=last_beat,
        clock_runs=clock_runs(last_beat),
        overdue=bool(stage.deadline and not stage.paused_at and now > stage.deadline + LATE),
        outage=Outage.objects.filter(ended_at__gt=now - RECENT).order_by("ended_at").last(),
        outbox=outbox.health(),
    )
