"""Writes a scenario file that a person can read and a diff can show."""

import json

from wargame.formats.json_text import Json
from wargame.formats.scenario.descriptions import MEANINGS

WIDTH = 100
KEYS = [key for key in MEANINGS if "." not in key]


def write_scenario(document: Json) -> str:
    """The top keys come in one order, however the document was put together."""
    ordered = {key: document[key] for key in KEYS if key in document} | document
    return render(ordered) + "\n"


def render(value: object, indent: str = "", lead: int = 0) -> str:
    """One line if it fits after `lead` characters; else filled lines, or one for each part."""
    flat = json.dumps(value, ensure_ascii=False)
    if (
        len(indent) + lead + len(flat) < WIDTH
        or not isinstance(value, dict | list | tuple)
        or not value
    ):
        return flat
    inner = indent + "  "
    if isinstance(value, dict):
        keys = [f"{render(key)}: " for key in value]
        items = list(value.values())
        brackets = "{}"
    else:
        keys = [""] * len(value)
        items = list(value)
        brackets = "[]"
    parts = [key + render(item, inner, len(key)) for key, item in zip(keys, items, strict=True)]
    is_record = isinstance(value, dict) and "name" in value
    if is_record or (not isinstance(value, dict) and all(isinstance(item, str) for item in items)):
        parts = _fill(parts, WIDTH - len(inner))
    body = ",\n".join(inner + part for part in parts)
    return f"{brackets[0]}\n{body}\n{indent}{brackets[1]}"


def _fill(parts: list[str], width: int) -> list[str]:
    lines = parts[:1]
    for part in parts[1:]:
        joined = f"{lines[-1]}, {part}"
        if len(joined) < width and "\n" not in joined:
            lines[-1] = joined
        else:
            lines.append(part)
    return lines
