"""The requests that have reached this process and are not yet answered."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from time import monotonic

LONGEST_WAIT = 15 * 60
"""Seconds. A request older than this is taken to hang, and holds up no deadline."""
HANDOVER = 1.0
"""Seconds that an answered request still counts, while its thread takes the next in the queue."""
THREADS, STUCK = 4, 60
"""So many requests, each unanswered for so many seconds, leave no thread for an order."""

_lock = Lock()
_arrivals: list[float] = []
_last_answered = (0.0, float("-inf"))
"""When it arrived, and when it was answered."""


@contextmanager
def request(waited: float = 0.0) -> Iterator[None]:
    """Around the handling of one that arrived `waited` seconds ago."""
    global _last_answered
    arrived = monotonic() - waited
    with _lock:
        _arrivals.append(arrived)
    try:
        yield
    finally:
        with _lock:
            _arrivals.remove(arrived)
            _last_answered = (arrived, monotonic())


def oldest() -> float:
    """Seconds since the first of them arrived. Any in a server's own queue came after it."""
    with _lock:
        now, (arrived, answered) = monotonic(), _last_answered
        arrivals = [*_arrivals, arrived] if now - answered < HANDOVER else _arrivals
        return max((now - each for each in arrivals if now - each < LONGEST_WAIT), default=0.0)


def is_stuck() -> bool:
    with _lock:
        return sum(monotonic() - each > STUCK for each in _arrivals) >= THREADS
