"""Parse JSON from outside, and refuse text that a database cannot store."""

import re
from typing import Any

from wargame.formats.faults import BadFile, Fault
from wargame.formats.json_text import Json, decode, parse

UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
"""PostgreSQL refuses the first, and UTF-8 has no way to write the rest."""


def parse_storable(content: bytes) -> Json:
    """A JSON object, all of whose text can be stored. Raises `BadFile`."""
    document = parse(text := decode(content))
    values: list[Any] = [document] if "\\u" in text else []  # JSON can hold them only as escapes
    for value in values:
        if isinstance(value, dict | list):
            values += [*value, *value.values()] if isinstance(value, dict) else value
        elif isinstance(value, str) and UNSTORABLE.search(value):
            raise BadFile(Fault("", "holds a NUL or half of a surrogate pair; remove it"))
    return document
