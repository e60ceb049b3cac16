"""Noticing that the site was down, and giving back the deadline that it cost."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet

from accounts.prepared import Blank, prepared
from campaign import clock, times
from campaign.models import Stage
from campaign.seats import Seat
from combat.postponing import keeping_step
from umpire.models import Heartbeat, Outage
from umpire.owing import anyone_owes

SILENCE = timedelta(minutes=10)
"""Longer than this without a heartbeat is an outage."""
REMEMBERED = timedelta(days=365)
RESPITE = timedelta(hours=12)
PULSE = timedelta(seconds=20)
"""A sweep that comes sooner than this after the last heartbeat writes nothing."""


def last_beat() -> datetime | None:
    return next((heart.at for heart in _heartbeats()), None)


def beat() -> None:
    """Call it before looking for what is due."""
    last = last_beat()
    if last and abs(clock.now() - last) < PULSE:
        return
    with transaction.atomic():
        now = clock.now()
        heart, _ = Heartbeat.objects.select_for_update().get_or_create(pk=1, defaults={"at": now})
        if now - heart.at > SILENCE:
            Outage.objects.create(began_at=heart.at, ended_at=now)
        heart.at = now
        heart.save()


def carry_on() -> None:
    """After the clock has been moved on purpose, which is no outage."""
    Heartbeat.objects.update(at=clock.now())


def tidy() -> None:
    Outage.objects.filter(ended_at__lt=clock.now() - REMEMBERED).delete()


def move_deadline(umpire: Seat) -> bool:
    """For a stage that is due, under the lock. True if its deadline moved instead."""
    stage = umpire.campaign.current
    outage = None if stage.moved_for_outage else _outage_that_cost(stage)
    if not (outage and anyone_owes(umpire)):
        return False
    deadline = outage.ended_at.replace(microsecond=0) + RESPITE
    with keeping_step(umpire):
        stage.deadline, stage.moved_for_outage = deadline, True
        stage.save(update_fields=["deadline", "moved_for_outage"])

    def news() -> str:
        return (
            f"The site was down from {times.moment(outage.began_at)} to "
            f"{times.moment(outage.ended_at)}, so the deadline moves to {times.moment(deadline)}."
        )

    with times.in_zone_of(umpire.campaign):
        umpire.log(news())
    umpire.tell_everyone(news, umpire.campaign.get_absolute_url())
    return True


def _outage_that_cost(stage: Stage) -> Outage | None:
    """The latest, if one lay across the deadline, or they left the stage next to no time."""
    assert stage.deadline
    since = _outages_since_opening(stage.pk)
    during = [outage for outage in since if outage.began_at < stage.deadline]
    if not during:
        return None
    down = sum((o.ended_at - max(o.began_at, stage.opened_at) for o in during), timedelta())
    starved = stage.deadline - stage.opened_at - down < RESPITE
    cost = during[-1].ended_at >= stage.deadline or starved
    return since[-1] if cost and since[-1].ended_at + RESPITE > clock.now() else None


@prepared
def _heartbeats() -> QuerySet[Heartbeat]:
    return Heartbeat.objects.all()


@prepared
def _outages_since_opening(stage: Blank) -> QuerySet[Outage]:
    opened_at = Stage.objects.filter(pk=stage).values("opened_at")[:1]
    return Outage.objects.filter(ended_at__gt=opened_at).order_by("ended_at")
