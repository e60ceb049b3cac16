"""Letting one request run at a time, in order of arrival, as long as each is quick.

Python runs one thread at a time anyway. But threads that are all ready hand over at every row that
SQLite reads, which wastes much of the processor, and all that while one may hold the write lock.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Lock


class RightOfWay:
    """One that takes longer than `seconds` goes on, and the next in line starts beside it."""

    def __init__(self, seconds: float) -> None:
        self._seconds, self._guard = seconds, Lock()
        self._last: tuple[Event, Event] | None = None

    @contextmanager
    def taken(self) -> Iterator[None]:
        begun, done = Event(), Event()
        with self._guard:
            ahead, self._last = self._last, (begun, done)
        try:
            if ahead:
                ahead[0].wait()
                ahead[1].wait(self._seconds)
        finally:
            begun.set()
        try:
            yield
        finally:
            done.set()
