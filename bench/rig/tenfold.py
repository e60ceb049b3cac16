"""A scenario ten times over, side by side on one map, and its orders and results to match."""

import re
from typing import Any

from wargame.formats.json_text import Json
from wargame.rulebook.forces.orders import Orders
from wargame.rulebook.map.hexes import NAME, Hex, hex_named
from wargame.rulebook.state.battle import Results

COPIES = range(10)
PLACES = re.compile(rf"{NAME.pattern}([:/]{NAME.pattern})?")
"""A hex, a rectangle or a hexside."""


def tenfold_file(document: Json, copies: range = COPIES, margin: int = 0) -> Json:
    """For a pointy-topped map, whose columns can be shifted by any number.

    `margin` is the columns left empty before the first copy.
    """
    columns = document["map"]["columns"]

    def copied(value: Any, copy: int, key: str = "") -> Any:
        if isinstance(value, dict):
            return {name: copied(each, copy, name) for name, each in value.items()}
        if isinstance(value, list):
            return [copied(each, copy, key) for each in value]
        if key in ("id", "formation", "name", "highways"):
            return _numbered(value, copy)
        if key != "label" and isinstance(value, str) and PLACES.fullmatch(value):
            shift = margin + copy * columns
            return NAME.sub(lambda name: str(_shifted(hex_named(name[0]), shift)), value)
        return value

    def repeated(value: Any, key: str) -> Any:
        if key == "roads":
            return {_numbered(name, n): copied(value[name], n) for n in copies for name in value}
        if isinstance(value, dict):
            return {name: repeated(each, name) for name, each in value.items()}
        if isinstance(value, list):
            return [each for copy in copies for each in copied(value, copy, key)]
        return value * len(copies) if key in ("columns", "red_needs") else value

    parts = ("victory", "map", "geography", "control", "formations", "units")
    return document | {key: repeated(document[key], key) for key in parts}


def tenfold_orders(orders: Orders) -> Orders:
    return Orders(
        {_numbered(id, copy): order for copy in COPIES for id, order in orders.units.items()},
        {_numbered(id, copy): count for copy in COPIES for id, count in orders.buy_assets.items()},
    )


def tenfold_results(results: Results, columns: int) -> Results:
    return {_shifted(hex, n * columns): result for n in COPIES for hex, result in results.items()}


def _numbered(name: str, copy: int) -> str:
    return f"{name}-{copy}"


def _shifted(hex: Hex, columns: int) -> Hex:
    return Hex(hex.column + columns, hex.row)
