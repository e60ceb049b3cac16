"""Writes JSON that a person can read and a diff can show."""

import json
from collections.abc import Iterable
from itertools import groupby

from grid import Hex

WIDTH = 100


def runs(hexes: Iterable[Hex]) -> list[str]:
    """The hexes, with each run along a row written as a rectangle such as `A1:D1`."""
    written = []
    numbered = enumerate(sorted(hexes))
    for _, group in groupby(numbered, key=lambda pair: (pair[1].row, pair[1].column - pair[0])):
        first, *rest = (hex_ for _, hex_ in group)
        written.append(f"{first}:{rest[-1]}" if rest else str(first))
    return written


def render(value: object, indent: str = "", lead: int = 0) -> str:
    """One line if it fits after `lead` characters; else filled lines, or one for each part."""
    flat = json.dumps(value, ensure_ascii=False)
    if len(indent) + lead + len(flat) < WIDTH or not isinstance(value, dict | list):
        return flat
    inner = indent + "  "
    if isinstance(value, dict):
        keys = [f"{render(key)}: " for key in value]
        items = list(value.values())
        brackets = "{}"
    else:
        keys = [""] * len(value)
        items = value
        brackets = "[]"
    parts = [key + render(item, inner, len(key)) for key, item in zip(keys, items, strict=True)]
    is_record = isinstance(value, dict) and "name" in value
    if is_record or (isinstance(value, list) and all(isinstance(item, str) for item in items)):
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
