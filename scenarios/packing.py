"""A scenario file as a draft's step stores it, and the latest few that were read.

It is the file's text in one or more zlib streams, end to end. Each slice of a long list has a
stream of its own, so that a stroke on a large map packs only the slices that it has changed.
"""

import json
import zlib
from collections.abc import Iterator, Mapping
from itertools import groupby
from threading import Lock
from typing import Any, NamedTuple

from cachetools import LRUCache, cached

from scenarios.unfinished import ITEMS, LONG_LISTS
from wargame.formats.json_text import Json
from wargame.formats.limits import values_in

SHORTEST_SLICE, MOST_SLICES = 256, 16

Path = tuple[str | int, ...]


class Slice(NamedTuple):
    keys: list[str]
    """Empty, unless it is of a table."""
    items: list[Any]
    packed: bytes
    values: int


class Packing(NamedTuple):
    """No one may alter its document, or any item of its lists."""

    document: Json
    packed: bytes
    values: int = 0
    """How many the file has, as its limit counts them."""
    slices: Mapping[Path, Slice] = {}


class _Text(NamedTuple):
    text: str
    values: int = 0


_shared, _lock = LRUCache[bytes, Packing](2), Lock()


def pack(document: Json, earlier: Packing | None = None) -> Packing:
    slices: dict[Path, Slice] = {}

    def pieces(value: Any, long: Any, path: Path) -> Iterator[_Text | Slice]:
        is_table = isinstance(value, dict)
        if long is ITEMS and isinstance(value, list | dict) and len(value) > SHORTEST_SLICE:
            keys, items = (
                (list(value), list(value.values())) if isinstance(value, dict) else ([], value)
            )
            # A power of two, so that slices stay where they are as the list grows.
            size = max(SHORTEST_SLICE, 1 << (len(items) // MOST_SLICES).bit_length())
            for at in range(0, len(items), size):
                had = earlier.slices.get((*path, at)) if earlier else None
                slices[*path, at] = _slice(keys[at : at + size], items[at : at + size], had)
                yield from (_Text("," if at else "[{"[is_table]), slices[*path, at])
            yield _Text("]}"[is_table])
        elif is_table and value and isinstance(long, dict):
            for number, (key, each) in enumerate(value.items()):
                yield _Text(f"{',' if number else '{'}{_written(key)}:", 1)
                yield from pieces(each, long.get(key, long.get("*")), (*path, key))
            yield _Text("}")
        else:
            yield _Text(_written(value), sum(values_in(value)))

    every, streams = list(pieces(document, LONG_LISTS, ())), list[bytes]()
    for _, alike in groupby(every, type):
        run: list[Any] = list(alike)
        is_slice = isinstance(run[0], Slice)
        streams.append(run[0].packed if is_slice else _packed("".join(e.text for e in run)))
    return Packing(document, b"".join(streams), sum(each.values for each in every), slices)


def text_in(packed: bytes) -> str:
    parts = []
    while packed:
        stream = zlib.decompressobj()
        parts.append(stream.decompress(packed))
        packed = stream.unused_data
    return b"".join(parts).decode()


@cached(_shared, key=lambda packed: packed, lock=_lock)
def shared(packed: bytes) -> Packing:
    """Parsed once for all who only read it."""
    return Packing(json.loads(text_in(packed)), packed)


def share(packing: Packing) -> None:
    """Spare its next reader the parsing, and the next stroke most of the packing."""
    with _lock:
        _shared[packing.packed] = packing


def _slice(keys: list[str], items: list[Any], had: Slice | None) -> Slice:
    if had and (had.keys, had.items) == (keys, items):
        return had
    part = dict(zip(keys, items, strict=True)) if keys else items
    return Slice(keys, items, _packed(_written(part)[1:-1]), sum(values_in(part)))


def _written(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), check_circular=False)


def _packed(text: str) -> bytes:
    return zlib.compress(text.encode(), 1)
