"""Copies of a scenario, laid out on one larger map."""

import re
from collections.abc import Sequence
from typing import Any

from wargame.formats.json_text import Json
from wargame.rulebook.map.places import NAME, Hex, hex_named

PLACES = re.compile(rf"{NAME.pattern}([:/]{NAME.pattern})?")
"""A hex, a rectangle or a hexside."""


def tiled(document: Json, shifts: Sequence[tuple[int, int]]) -> Json:
    """A copy for each shift, in columns and rows. The caller sets the map's size.

    It is for a pointy-topped map, which can be shifted only by an even number of rows.
    """

    def copied(value: Any, copy: int, key: str = "") -> Any:
        if isinstance(value, dict):
            return {name: copied(each, copy, name) for name, each in value.items()}
        if isinstance(value, list):
            return [copied(each, copy, key) for each in value]
        if key in ("id", "formation", "name", "highways"):
            return f"{value}-{copy}"
        if key != "label" and isinstance(value, str) and PLACES.fullmatch(value):
            return NAME.sub(lambda name: _shifted(name[0], *shifts[copy]), value)
        return value

    def repeated(value: Any, key: str) -> Any:
        copies = range(len(shifts))
        if key == "roads":
            return {f"{name}-{n}": copied(value[name], n) for n in copies for name in value}
        if isinstance(value, dict):
            return {name: repeated(each, name) for name, each in value.items()}
        if isinstance(value, list):
            return [each for copy in copies for each in copied(value, copy, key)]
        return value * len(shifts) if key in ("red_needs", "allowance") else value

    parts = ("victory", "map", "geography", "control", "formations", "units")
    return document | {key: repeated(document[key], key) for key in parts}


def _shifted(name: str, columns: int, rows: int) -> str:
    hex = hex_named(name)
    return str(Hex(hex.column + columns, hex.row + rows))
