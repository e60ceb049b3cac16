"""The in-process cache of costly results, limited by bytes and keyed by content."""

from collections.abc import Callable, Hashable
from functools import wraps
from threading import Condition
from typing import Any, NamedTuple, ParamSpec, TypeVar

from cachetools import LRUCache, cached
from cachetools.keys import hashkey

P = ParamSpec("P")
V = TypeVar("V")

ROOM = 24_000_000
"""For all kinds of value together, so that it goes to whatever people are reading."""
FEWEST = 8
"""So many values are kept however large they are, or the largest maps would never be."""


class _Weighed(NamedTuple):
    value: Any
    weight: int


store = LRUCache[Hashable, _Weighed](ROOM, lambda each: min(each.weight, ROOM // FEWEST))
_turnstile = Condition()


def memoized(
    weigh: Callable[[Any], int], key: Callable[..., Hashable] = hashkey
) -> Callable[[Callable[P, V]], Callable[P, V]]:
    """Like `lru_cache`. Threads that want the same value wait for the one that is making it.

    The arguments, or the `key` made of them, must be all that the value depends on. Never key by a
    row's id: nothing tells a process what another has changed. A value's weight is the bytes that
    it and its key hold on to.
    """

    def keeping(make: Callable[P, V]) -> Callable[P, V]:
        @cached(store, lambda *args, **named: (make, key(*args, **named)), condition=_turnstile)
        def weighed(*args: P.args, **named: P.kwargs) -> _Weighed:
            value = make(*args, **named)
            return _Weighed(value, weigh(value))

        @wraps(make)
        def find(*args: P.args, **named: P.kwargs) -> V:
            value: V = weighed(*args, **named).value
            return value

        return find

    return keeping
