"""Doing slow work outside the campaign's lock, when only a locked read says what the work is.

The transaction that comes to the work is rolled back, the work is done with no lock, and the
transaction starts again. The result is used only if the same work is asked for again.
"""

from collections.abc import Callable, Hashable
from concurrent.futures import Future
from contextvars import ContextVar
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from wargame.rulebook.scenario.definition import Scenario

P = ParamSpec("P")
V = TypeVar("V")

MOST_RESTARTS = 5
"""After these the work is done under the lock, so that a busy campaign cannot put it off."""
LARGE = 25_000
"""In hexes, with a unit as 25. A smaller war is resolved sooner than it could start again."""

_done: ContextVar[dict[Hashable, "Future[Any]"] | None] = ContextVar("done", default=None)


class Restart(BaseException):
    """It is no error, so `except Exception` lets it pass."""

    def __init__(self, key: Hashable, work: Callable[[], Any]) -> None:
        self.key, self.work = key, work


def restartable(transaction: Callable[P, V]) -> Callable[P, V]:
    """For a function that takes the lock, and changes nothing but the database."""

    @wraps(transaction)
    def run(*args: P.args, **named: P.kwargs) -> V:
        if _done.get() is not None:
            return transaction(*args, **named)
        done: dict[Hashable, Future[Any]] = {}
        for _ in range(MOST_RESTARTS):
            token = _done.set(done)
            try:
                return transaction(*args, **named)
            except Restart as restart:
                key, work = restart.key, restart.work
            finally:
                _done.reset(token)
            done[key] = _outcome_of(work)
        return transaction(*args, **named)

    return run


def outside_the_lock(key: Hashable, work: Callable[[], V]) -> V:
    """What `work` returns or raises. The `key` is all that it depends on."""
    if (done := _done.get()) is None:
        return work()
    if key not in done:
        raise Restart(key, work)
    result: V = done[key].result()
    return result


def if_large(scenario: Scenario, key: Hashable, work: Callable[[], V]) -> V:
    """The same, for work that is slow only in a large war."""
    board, units = scenario.opening.board, scenario.opening.units
    is_large = len(board.graph) + 25 * len(units) > LARGE
    return outside_the_lock((scenario, key), work) if is_large else work()


def _outcome_of(work: Callable[[], V]) -> "Future[V]":
    outcome: Future[V] = Future()
    try:
        outcome.set_result(work())
    except Exception as error:
        outcome.set_exception(error)
    return outcome
