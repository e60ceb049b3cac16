"""Reading JSON as people's editors save it."""

import json
from collections import Counter
from math import inf
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from wargame.formats.faults import BadFile, Fault, reject
from wargame.formats.limits import LARGEST_FILE, MOST_VALUES, TOO_DEEP, TOO_MANY_VALUES, bulk_faults

Json = dict[str, Any]

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]


def content_of(path: Path) -> bytes:
    """No more than is needed to tell that it is too large."""
    try:
        with path.open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise BadFile(Fault("", f"cannot be read: {error.strerror}")) from error


def load(path: Path) -> Json:
    content = content_of(path)
    if content.startswith(b"PK\x03\x04"):
        raise BadFile(Fault("", "is a workbook or an archive, where a JSON file is needed"))
    return parse(decode(content))


def decode(content: bytes) -> str:
    refuse_if_large(len(content))
    readings = from_bytes(
        content, cp_isolation=ENCODINGS, threshold=inf, preemptive_behaviour=False
    )
    # The library ranks by how ordinary the letters look, which can garble sound UTF-8 such as €5.
    best = min(readings, key=lambda each: each.encoding != "utf_8" or 0 in content, default=None)
    if best is None:
        raise BadFile(Fault("", "is not text; save it as UTF-8"))
    return str(best)


def parse(text: str) -> Json:
    refuse_if_large(len(text))
    # Counted before parsing, which for millions of values would itself take too long.
    if text.count(",") > MOST_VALUES or text.count("{") + text.count("[") > MOST_VALUES:
        raise BadFile(TOO_MANY_VALUES)
    if not text.strip():
        raise BadFile(Fault("", "is empty"))
    try:
        document = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise BadFile(Fault(place, f"not valid JSON: {_slip(error)}")) from error
    except RecursionError as error:
        raise BadFile(TOO_DEEP) from error
    except ValueError as error:
        raise BadFile(Fault("", "has a number with too many digits")) from error
    if not isinstance(document, dict):
        raise BadFile(Fault("", "should hold one JSON object, in { and }"))
    reject(bulk_faults(document))
    return document


def refuse_if_large(size: int) -> None:
    if size > LARGEST_FILE:
        raise BadFile(Fault("", f"is larger than the limit of {LARGEST_FILE // 2**20} MB"))


def _slip(error: json.JSONDecodeError) -> str:
    """Plain words for the commonest slips of a hand edit."""
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if rest.startswith(("//", "/*", "#")):
        return "remove the comment"
    if rest.startswith("```"):
        return "remove the lines of backticks around it"
    # Python 3.13 points at the comma, and earlier versions at the bracket after it.
    if "trailing comma" in error.msg or (before.endswith(",") and rest.startswith(("}", "]"))):
        return "remove the comma after the last item"
    return error.msg


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    """JSON lets a repeated key replace the first in silence, which could lose an order."""
    found = dict(pairs)
    if len(found) < len(pairs):
        key, _ = Counter(key for key, _ in pairs).most_common(1)[0]
        raise BadFile(Fault(key, "this key appears twice in one object; keep one"))
    return found
