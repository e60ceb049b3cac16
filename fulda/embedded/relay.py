"""The embedded server's threads, which serve one request at a time as long as each is quick.

Python runs one thread at a time anyway. But threads that are all ready hand over at every row that
SQLite reads, which wastes much of the processor, and all that while one may hold the write lock.
"""

import logging
from time import monotonic
from typing import Any

from waitress.task import ThreadedTaskDispatcher

logger = logging.getLogger(__name__)


class Relay(ThreadedTaskDispatcher):
    """Once a request has taken `patience` seconds, the next in line starts beside it."""

    def __init__(self, threads: int, patience: float) -> None:
        super().__init__()
        self.patience, self.runner, self.free_at = patience, -1, 0.0
        self.set_thread_count(threads)

    def add_task(self, task: Any) -> None:
        with self.lock:
            self.queue.append(task)
            self.queue_cv.notify()

    def handler_thread(self, thread_no: int) -> None:
        while (task := self._next_for(thread_no)) is not None:
            try:
                task.service()
            except BaseException:
                logger.exception("Could not serve a request")

    def _next_for(self, thread: int) -> Any:
        """None means stop. A thread that was quick goes straight on, with no other to wake."""
        with self.lock:
            if self.runner == thread:
                self.free_at = 0.0
            while not self.stop_count:
                left = self.free_at - monotonic()
                if self.queue and left <= 0:
                    self.runner, self.free_at = thread, monotonic() + self.patience
                    if len(self.queue) > 1:
                        self.queue_cv.notify()  # so that one stands by for the rest
                    return self.queue.popleft()
                self.queue_cv.wait(left if self.queue else None)
            self.stop_count -= 1
            self.threads.discard(thread)
            self.thread_exit_cv.notify()
            return None
