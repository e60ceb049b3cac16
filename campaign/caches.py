"""Caches that are bounded in bytes, since one scenario may be a hundred times another's size."""

from collections.abc import Callable, Hashable
from threading import Condition
from typing import Any, ParamSpec, TypeVar

from cachetools import LRUCache, cached
from cachetools.keys import hashkey

P = ParamSpec("P")
V = TypeVar("V")

FEWEST = 4
"""So many values are kept however large they are, or the largest maps would never be."""


def kept(
    megabytes: int, weigh: Callable[[Any], int], key: Callable[..., Hashable] = hashkey
) -> Callable[[Callable[P, V]], Callable[P, V]]:
    """Like `lru_cache`. Threads that want the same value wait for the one that is making it.

    The arguments, or the `key` made of them, must be all that the value depends on. Never key by a
    row's id: nothing tells a process what another has changed.
    """
    room = megabytes * 2**20
    cache = LRUCache[Any, Any](room, lambda value: min(weigh(value), room // FEWEST))
    return cached(cache, key, condition=Condition())
