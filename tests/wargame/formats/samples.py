"""A good turn file and a good scenario file, and a way to spoil one field of either."""

import re
from copy import deepcopy

import pytest

from wargame.formats.faults import BadFile

LEFT_OUT = object()

TURN = {
    "format": 1,
    "turn": 2,
    "surprised": "blue",
    "map": {
        "columns": 9,
        "rows": 7,
        "water": ["A1", "A2"],
        "roads": {"Autobahn 4": ["A4", "B4", "C4", "D4"]},
        "sources": {"blue": ["A4"], "red": ["I4"]},
    },
    "control": {"blue": ["A1:D7"], "red": ["E1:I7"]},
    "works": {"D4": 2},
    "formations": [
        {"id": "3ad", "side": "blue", "assets": 1, "logistics": 15000, "income": 2000},
        {"id": "8ga", "side": "red", "assets": 12},
    ],
    "units": [
        {"id": "3ad-hq", "formation": "3ad", "kind": "hq", "hex": None, "returns": 3},
        {"id": "b1", "formation": "3ad", "kind": "brigade", "hex": "D4", "repulsed": True}
        | {"equipment": {"M1A1": 80}, "authorized": {"M1A1": 116, "M2A2 Bradley": 54}},
        {"id": "b2", "formation": "3ad", "kind": "brigade", "hex": "B4"}
        | {"equipment": {"M1A1": 90}, "authorized": {"M1A1": 116}},
        {"id": "r1", "formation": "8ga", "kind": "division", "hex": "E4"}
        | {"equipment": {"T80": 300}},
    ],
    "orders": {
        "r1": {"do": "attack", "path": ["W"]},
        "b2": {"do": "replace", "buy": [["M1A1", 20]]},
    },
    "buy_assets": {"3ad": 1},
    "results": [{"hex": "D4", "winner": "red", "losses": {"blue": {"M1A1": 4}, "red": {"T80": 9}}}],
    "seed": "any text",
}

SCENARIO = {key: TURN[key] for key in ("format", "surprised", "map", "control", "works")} | {
    "id": "small-gap",
    "title": "A Small Gap",
    "sides": {"blue": {"name": "NATO"}},
    "week": {"zone": "Europe/Berlin", "hour": 20},
    "victory": {"last_turn": 4, "objectives": ["B4", "D4"], "red_needs": 1},
    "geography": {
        "km_per_hex": 12,
        "terrain": {"forest": ["B1:C2"], "hills": ["F6"]},
        "towns": [
            {"name": "Fulda", "hex": "D4", "size": "city"},
            {"name": "Hünfeld", "hex": "E3", "size": "village"},
        ],
        "rivers": [{"name": "Haune", "course": ["D3/E3", "D4/E3", "D4/E4"]}],
        "regions": [{"name": "Rhön", "hex": "F6"}],
    },
    "formations": [
        {"id": "3ad", "name": "3rd Armored Division", "side": "blue"},
        {"id": "8ga", "name": "8th Guards Army", "side": "red", "assets": 12},
    ],
    "units": [
        {"id": "b1", "formation": "3ad", "kind": "brigade", "hex": "D4", "equipment": {"M1A1": 80}}
        | {"name": "1st Brigade", "label": "1/3", "arm": "armor", "size": "brigade"},
        {"id": "rhq", "formation": "8ga", "kind": "hq", "hex": "H4"}
        | {"name": "Army HQ", "label": "8G", "arm": "headquarters", "size": "army"},
    ],
}


def changed(document, field, value):
    """A copy with a new value in a field such as `units[1].hex`."""
    *steps, last = (int(s[1:]) if s[0] == "[" else s for s in re.findall(r"\[\d+|[^.[\]]+", field))
    holder = copy = deepcopy(document)
    for step in steps:
        holder = holder[step] if isinstance(step, int) else holder.setdefault(step, {})
    if value is LEFT_OUT:
        del holder[last]
    else:
        holder[last] = value
    return copy


def fields_of(value, field=""):
    """Every field of a document, at any depth."""
    if isinstance(value, dict):
        inner = {f"{field}.{key}".removeprefix("."): each for key, each in value.items()}
    elif isinstance(value, list):
        inner = {f"{field}[{place}]": each for place, each in enumerate(value)}
    else:
        return
    for name, each in inner.items():
        yield name
        yield from fields_of(each, name)


def complaints(read, document):
    with pytest.raises(BadFile) as error:
        read(document)
    return [str(fault) for fault in error.value.faults]
