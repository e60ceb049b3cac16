"""A scenario file as a draft's step stores it, and the latest few that were read."""

import json
import zlib
from threading import Lock

from cachetools import LRUCache, cached

from wargame.formats.json_text import Json

_shared, _lock = LRUCache[bytes, Json](2), Lock()


def pack(document: Json) -> bytes:
    text = json.dumps(document, separators=(",", ":"), check_circular=False)
    return zlib.compress(text.encode(), 1)


def text_in(packed: bytes) -> str:
    return zlib.decompress(packed).decode()


@cached(_shared, key=lambda packed: packed, lock=_lock)
def shared_document_in(packed: bytes) -> Json:
    """Parsed once for all who only read it."""
    document: Json = json.loads(text_in(packed))
    return document


def share(packed: bytes, document: Json) -> None:
    """Spare its next reader the parsing. No one may alter the document afterward."""
    with _lock:
        _shared[packed] = document
