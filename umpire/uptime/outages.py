"""Record the site's outages, and extend the deadlines that they affected."""

from datetime import datetime, timedelta

from django.db import transaction

from campaign import clock, times
from campaign.models import Stage
from campaign.permissions import Seat
from combat.battles.postponing import keeping_step
from combat.exchanges.stops import stop_every_clock
from umpire.clock.owing import anyone_owes
from umpire.models import Heartbeat, Outage
from umpire.uptime import clock_steps, web_processes

SILENCE = timedelta(minutes=10)
"""Longer than this without a sweep is an outage too, since no one is reminded."""
COSTLY, LAST_HOUR = timedelta(minutes=2), timedelta(hours=1)
"""So much downtime, so near a deadline, moves it."""
REMEMBERED = timedelta(days=365)
RESPITE = timedelta(hours=12)
PULSE = timedelta(seconds=20)
"""A sweep that comes sooner than this after the last heartbeat writes nothing."""


def last_beat() -> datetime | None:
    return Heartbeat.objects.values_list("at", flat=True).first()


def beat() -> None:
    """Call it before looking for what is due."""
    last = last_beat()
    if last and abs(clock.now() - last) < PULSE:
        return
    with transaction.atomic():
        hearts = Heartbeat.objects.select_for_update()
        heart, _ = hearts.get_or_create(pk=1, defaults={"at": clock.now()})
        now = clock.now()
        if now - heart.at > SILENCE:
            Outage.objects.create(began_at=heart.at, ended_at=now)
            stop_every_clock(heart.at, now)
        elif heart.at - now >= PULSE:
            clock_steps.shorten_waits(heart.at - now)
        heart.at = now
        heart.save()


def carry_on() -> None:
    """After the clock has been moved on purpose, which is no outage."""
    Heartbeat.objects.update(at=clock.now())
    web_processes.carry_on()


def tidy() -> None:
    Outage.objects.filter(ended_at__lt=clock.now() - REMEMBERED).delete()


def move_deadline(umpire: Seat) -> bool:
    """For a stage that is due, under the lock. True if its deadline moved instead."""
    stage = umpire.campaign.current
    outage = _outage_that_cost(stage)
    if not (outage and anyone_owes(umpire)):
        return False
    deadline = umpire.campaign.after_holiday(outage.ended_at.replace(microsecond=0) + RESPITE)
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
    """The latest, if outages lay across the deadline or its last hour, or took most of its time."""
    deadline, since = stage.deadline, outages_since(stage.opened_at)
    assert deadline
    if not since or since[-1].ended_at + RESPITE <= clock.now():
        return None
    last_hour = deadline - LAST_HOUR
    # One that lay across the deadline counts whole, however little of it came before.
    end = next((o.ended_at for o in since if o.began_at < deadline < o.ended_at), deadline)
    if _downtime(since, last_hour, end) >= COSTLY:
        return since[-1]
    down = _downtime(since, stage.opened_at, deadline)
    starved = down > SILENCE and deadline - stage.opened_at - down < RESPITE
    return since[-1] if starved and not stage.moved_for_outage else None


def outages_since(moment: datetime) -> list[Outage]:
    """In order. The clock and the web processes may both record one, so overlaps are joined."""
    joined: list[Outage] = []
    for outage in Outage.objects.filter(ended_at__gt=moment).order_by("began_at"):
        if joined and outage.began_at <= joined[-1].ended_at:
            joined[-1].ended_at = max(joined[-1].ended_at, outage.ended_at)
        else:
            joined.append(outage)
    return joined


def _downtime(outages: list[Outage], start: datetime, end: datetime) -> timedelta:
    overlaps = (min(outage.ended_at, end) - max(outage.began_at, start) for outage in outages)
    return sum((overlap for overlap in overlaps if overlap > timedelta()), timedelta())
