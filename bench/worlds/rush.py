"""Making campaigns due at one moment, and watching real processes resolve them."""

import time
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db.models import Count, Min
from django.utils import timezone
from redis import Redis

from bench.rig.compose import command_of
from bench.rig.processes import Process, wait_for
from campaign.models import Campaign, Situation, Stage
from notices import outbox
from notices.mail import mailbox
from notices.models import Message, State
from umpire.clock.resolution import GRACE
from umpire.models import Heartbeat, Outage
from umpire.uptime import outages

PATIENCE = 600
WATCH_DELIVERY = 15


@dataclass(frozen=True)
class Outcome:
    """`seconds` run from the deadline to the last commit. `each` leaves out the wait to begin."""

    seconds: float
    each: float


@dataclass(frozen=True)
class Delivery:
    seconds: float
    queued: int
    mails: int
    maps: int


@contextmanager
def clockwork(folder: Path, env: Mapping[str, str]) -> Iterator["Clockwork"]:
    """New processes and empty queues, since a campaign's deadlines are days apart."""
    outbox.close_all(outbox.waiting(), State.STALE)
    Heartbeat.objects.all().delete()
    Redis.from_url(env["REDIS_URL"]).flushdb()
    with ExitStack() as stack:
        processes = []
        for service in ("worker", "notices", "beat"):
            processes.append(Process(command_of(service), folder, env))
            stack.callback(processes[-1].kill)
        wait_for(outages.last_beat, *processes)
        yield Clockwork(processes)
        for process in processes:
            assert "Traceback" not in process.output, process.output


@dataclass(frozen=True)
class Clockwork:
    processes: list[Process]

    def resolve(self, ids: list[int]) -> Outcome:
        """The deadline falls at the worst moment: its grace ends just after a sweep."""
        current = Campaign.objects.filter(pk__in=ids).values_list("stage", flat=True)
        stages = Stage.objects.filter(pk__in=list(current))
        situations = _situations_of(ids)
        swept = outages.last_beat()
        assert swept
        sweep = timedelta(seconds=settings.SWEEP_SECONDS)
        sweeps = (timezone.now() - swept) // sweep + 1
        deadline = swept + sweeps * sweep + timedelta(seconds=0.5) - GRACE
        stages.update(deadline=deadline)

        give_up = time.monotonic() + PATIENCE
        while stages.filter(closed_at=None).exists():
            assert time.monotonic() < give_up, "\n".join(each.output for each in self.processes)
            time.sleep(0.25)
        ended, began = timezone.now(), stages.aggregate(first=Min("closed_at"))["first"]

        followers = stages.annotate(followers=Count("children")).values_list("followers", flat=True)
        assert list(followers) == [1] * len(ids), "a stage was not resolved exactly once"
        assert _situations_of(ids) - situations == Counter(ids), "each writes one situation"
        assert began >= deadline + GRACE, "a stage was resolved before the clock was started"
        assert not Outage.objects.exists()
        seconds = (ended - deadline).total_seconds()
        return Outcome(seconds, (ended - began).total_seconds() / len(ids))

    def deliver(self) -> Delivery:
        """What reaches the local mailbox in the first seconds after the last resolution."""
        kept, began = Message.objects.filter(state=State.KEPT), time.monotonic()
        queued = outbox.waiting().count() + kept.count()
        time.sleep(WATCH_DELIVERY)
        wait_for(kept.exclude(enclosure="").exists, *self.processes)
        files = [mailbox.folder() / f"{pk:08}.eml" for pk in kept.values_list("pk", flat=True)]
        mails, maps = len(files), sum(b"image/png" in file.read_bytes() for file in files)
        assert maps
        return Delivery(time.monotonic() - began, queued, mails, maps)


def _situations_of(ids: list[int]) -> Counter[int]:
    return Counter(Situation.objects.filter(campaign__in=ids).values_list("campaign", flat=True))
