"""Whether the clock and the outbox are doing their work."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import F

from campaign import clock
from campaign.models import Campaign
from notices import outbox
from umpire.models import Outage, WebHeartbeat
from umpire.uptime import disk, outages

LATE = timedelta(minutes=2)
RECENT = timedelta(days=7)


@dataclass(frozen=True)
class Health:
    """`outage` is the latest, if it is recent."""

    last_beat: datetime | None
    clock_runs: bool
    disk_is_full: bool
    overdue: bool
    outage: Outage | None
    outbox: outbox.Health


def clock_runs(last_beat: datetime | None) -> bool:
    """A sweep in the future was before the system's clock was set back, and proves nothing."""
    return bool(last_beat and abs(clock.now() - last_beat) < LATE)


def disk_is_full() -> bool:
    return disk.is_full() or WebHeartbeat.objects.filter(disk_was_full=True).exists()


def takes_orders() -> bool:
    """False once no web process has been able to write for some time."""
    return not WebHeartbeat.objects.filter(at__lt=clock.now() - LATE).exists()


def health_of(campaign: Campaign) -> Health:
    now, stage, last_beat = clock.now(), campaign.current, outages.last_beat()
    long_outages = Outage.objects.filter(ended_at__gte=F("began_at") + outages.COSTLY)
    return Health(
        last_beat=last_beat,
        clock_runs=clock_runs(last_beat),
        disk_is_full=disk_is_full(),
        overdue=bool(stage.deadline and not stage.paused_at and now > stage.deadline + LATE),
        outage=long_outages.filter(ended_at__gt=now - RECENT).order_by("ended_at").last(),
        outbox=outbox.health(),
    )
