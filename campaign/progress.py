"""How far a slow piece of work has come, for the page that waits for it."""

from collections.abc import Collection, Iterator
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


@dataclass
class Progress:
    """`total` is 0 while the work has nothing to count."""

    step: str = ""
    done: int = 0
    total: int = 0


current: ContextVar[Progress] = ContextVar("progress")
"""Set by `fulda.middleware.background`. Anywhere else, no one is watching."""


def counting(items: Collection[T], step: str) -> Iterator[T]:
    """The items, while the page shows `step` and how many of them are done."""
    progress = current.get(Progress())
    progress.step, progress.total = step, len(items)
    for progress.done, item in enumerate(items):
        yield item
    progress.step, progress.total = "", 0
