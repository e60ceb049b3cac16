"""Heartbeats of the web processes, with the oldest request that each has yet to answer."""

import os
from contextlib import suppress
from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.db import Error, transaction
from django.db.models import Subquery

from campaign import clock
from combat.exchanges.stops import stop_every_clock
from umpire.models import Outage, WebHeartbeat, WebProcess
from umpire.uptime import disk

GONE = timedelta(seconds=3 * settings.SWEEP_SECONDS)
"""A process that was silent for so long, while another could write, is taken for dead."""
GAP = timedelta(seconds=30)
"""Longer than this with no process able to take an order is recorded as an outage."""
PADDING = 100_000
"""Bytes, more than an order or a report needs."""


def beat(key: UUID, *, waited: timedelta = timedelta(), takes_orders: bool = True) -> None:
    """`waited` is the age of the oldest request that the process has not yet answered."""
    # Before the transaction, since an order may arrive while that waits for SQLite's lock.
    _record(key, clock.now() - waited, takes_orders)


@transaction.atomic
def _record(key: UUID, answered_until: datetime, takes_orders: bool) -> None:
    hearts = WebHeartbeat.objects.select_for_update()
    heart, _ = hearts.get_or_create(pk=1, defaults={"at": clock.now()})
    now, processes = clock.now(), WebProcess.objects.all()
    # Measured from its own last beat, since whatever kept it silent may have kept the others too.
    if last := processes.filter(key=key).first():
        living = (min(last.seen_at, now) - GONE, now + GONE)
        processes.exclude(key=key).exclude(seen_at__range=living).delete()
    WebProcess(key, seen_at=now, answered_until=answered_until).save()
    if not takes_orders or disk.is_full():
        return
    if heart.disk_was_full:
        # A row can be rewritten in place on a disk that has no room for a new one.
        hearts.update(padding=os.urandom(PADDING))
    if now - heart.at > GAP:
        Outage.objects.create(began_at=heart.at, ended_at=now)
        stop_every_clock(heart.at, now)
    hearts.update(at=now, disk_was_full=False, padding=b"")


def note_full_disk() -> None:
    """A request found the disk full. If even this cannot be written, no heartbeat can be."""
    with suppress(Error):
        WebHeartbeat.objects.update(disk_was_full=True)


def answered_until(latest: datetime) -> datetime:
    """The time, no later than `latest`, before which no request can still be waiting.

    It stands still while the site cannot take orders, so an outage is on record before any
    deadline that it touched is acted on.
    """
    slowest = WebProcess.objects.order_by("answered_until").values("answered_until")[:1]
    found = WebHeartbeat.objects.values_list("at", Subquery(slowest)).first() or ()
    return min([latest, *filter(None, found)])


def carry_on() -> None:
    """After the clock has been moved on purpose."""
    now = clock.now()
    WebHeartbeat.objects.update(at=now)
    WebProcess.objects.update(seen_at=now, answered_until=now)
