"""The kinds of fault. Each strikes on entry, and on exit does only what a host's restart would."""

import os
import signal
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from enum import StrEnum
from itertools import cycle, islice
from random import Random
from typing import Any

from django.conf import settings
from django.db import connection
from redis import Redis

from bench.faults.sites import WEB, Composed, Embedded, Site
from bench.faults.tripwire import Caught

REDIS_IS_AWAY = (2, 25)
"""Seconds, before haste. The longer ones outlast the broker's timeouts."""


class Moment(StrEnum):
    RESOLVING = "in a resolution"
    SUBMITTING = "in a submission"
    ACTING = "in a webmaster's act"
    UPLOADING = "in an upload"
    ACKNOWLEDGED = "just after an acknowledgment"
    DUE = "across a deadline"


@dataclass(frozen=True)
class Aim:
    """`caught` is the process held in mid-write, at the moments that hold one."""

    caught: Caught | None
    random: Random

    @property
    def culprit(self) -> Caught:
        assert self.caught
        return self.caught


@dataclass(frozen=True)
class Blow:
    """If it `spares_the_site`, whatever is sent while it lasts must be taken at the first try."""

    name: str
    strike: Callable[[Any, Aim], AbstractContextManager[None]]
    moments: tuple[Moment, ...]
    spares_the_site: bool = True
    site: type[Site] = Composed


@dataclass(frozen=True)
class Fault:
    blow: str
    moment: Moment


@contextmanager
def _kill_a_pool_process(site: Composed, aim: Aim) -> Iterator[None]:
    assert os.getpgid(aim.culprit.pid) == site.servers[aim.culprit.server].popen.pid
    os.kill(aim.culprit.pid, signal.SIGKILL)
    yield


def _kill_a_worker(site: Composed, aim: Aim) -> AbstractContextManager[None]:
    return _killed(site, aim.culprit.server)


def _kill_a_beat(site: Composed, aim: Aim) -> AbstractContextManager[None]:
    return _killed(site, aim.random.choice(["beat-1", "beat-2"]))


def _kill_the_web_server(site: Site, aim: Aim) -> AbstractContextManager[None]:
    return _killed(site, WEB)


@contextmanager
def _stall_a_worker(site: Composed, aim: Aim) -> Iterator[None]:
    """Both beats go on sweeping, and hand the same stage to the other workers."""
    time.sleep(3 * settings.SWEEP_SECONDS / site.haste)
    yield


@contextmanager
def _kill_redis(site: Composed, aim: Aim) -> Iterator[None]:
    site.redis.crash()
    yield
    time.sleep(aim.random.uniform(*REDIS_IS_AWAY) / site.haste)
    site.redis.start()


@contextmanager
def _flush_redis(site: Composed, aim: Aim) -> Iterator[None]:
    with Redis.from_url(site.redis.url) as redis:
        redis.flushall()
        yield
        redis.flushall()


@contextmanager
def _freeze_redis(site: Composed, aim: Aim) -> Iterator[None]:
    site.redis.process.signal_all(signal.SIGSTOP)
    yield
    time.sleep(aim.random.uniform(*REDIS_IS_AWAY) / site.haste)
    site.redis.process.signal_all(signal.SIGCONT)


def _restart_postgres(site: Composed, aim: Aim) -> AbstractContextManager[None]:
    return _without_postgres(site, site.postgres.shut_down)


def _crash_postgres(site: Composed, aim: Aim) -> AbstractContextManager[None]:
    return _without_postgres(site, site.postgres.crash)


@contextmanager
def _killed(site: Site, server: str) -> Iterator[None]:
    site.servers[server].kill()
    yield
    site.start(server)


@contextmanager
def _without_postgres(site: Composed, stop: Callable[[], None]) -> Iterator[None]:
    stop()
    yield
    site.postgres.start()
    connection.close()


RESOLVING, SUBMITTING, ACTING, UPLOADING, ACKNOWLEDGED, DUE = Moment
IN_THE_DATABASE = (RESOLVING, SUBMITTING, ACTING, UPLOADING, RESOLVING, ACTING, ACKNOWLEDGED)
IN_A_REQUEST = (UPLOADING, SUBMITTING, ACTING, SUBMITTING, ACKNOWLEDGED)

_EMBEDDED = Blow("kill `fulda serve`", _kill_the_web_server, IN_THE_DATABASE, False, Embedded)
ROUND = (
    Blow("kill a worker's pool process", _kill_a_pool_process, (RESOLVING,)),
    Blow("kill a whole worker", _kill_a_worker, (RESOLVING,)),
    Blow("stall a worker while others sweep", _stall_a_worker, (RESOLVING,)),
    Blow("kill a beat", _kill_a_beat, (DUE,)),
    Blow("kill Redis", _kill_redis, (RESOLVING, DUE, SUBMITTING)),
    Blow("flush Redis", _flush_redis, (DUE, RESOLVING, SUBMITTING)),
    Blow("freeze Redis", _freeze_redis, (SUBMITTING, DUE, RESOLVING)),
    Blow(
        "restart PostgreSQL", _restart_postgres, (ACTING, RESOLVING, SUBMITTING, UPLOADING), False
    ),
    Blow("crash PostgreSQL", _crash_postgres, IN_THE_DATABASE, False),
    Blow("kill gunicorn", _kill_the_web_server, IN_A_REQUEST, False),
    _EMBEDDED,
    _EMBEDDED,
)
BLOWS = {blow.name: blow for blow in ROUND}


def deal(count: int, random: Random, only: str = "") -> list[Fault]:
    """Round after round of the blows with `only` in their names, each at its moments in turn."""
    dealt: Counter[str] = Counter()
    faults = []
    for blow in islice(cycle(blow for blow in ROUND if only.lower() in blow.name.lower()), count):
        faults.append(Fault(blow.name, blow.moments[dealt[blow.name] % len(blow.moments)]))
        dealt[blow.name] += 1
    random.shuffle(faults)
    return faults
