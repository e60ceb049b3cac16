"""Scenario files up to the limits of size."""

from collections.abc import Iterator

from bench.worlds.tiling import tiled
from wargame.formats import limits
from wargame.formats.json_text import Json
from wargame.formats.library import shipped_file
from wargame.rulebook.map.places import Hex

SIDE = limits.LONGEST_SIDE
FORMATION = limits.MOST_UNITS // limits.MOST_FORMATIONS
"""The units in each: an HQ and four brigades."""


def each() -> Iterator[tuple[str, Json]]:
    """With their names. The last is near every limit at once."""
    yield "200 × 200, detailed, 1,000 units", detailed(200, 1_000)
    yield "500 × 500, plain, 1,000 units", plain(SIDE, 1_000)
    yield "500 × 500, detailed, 10,000 units", detailed(SIDE, limits.MOST_UNITS)


def plain(side: int, units: int) -> Json:
    """All forest. Red has the south half, and each formation stands in file from the front."""
    middle, last = side // 2, Hex(side, side)

    def unit(number: int) -> Json:
        formation, place = divmod(number, FORMATION)
        echelon, column = divmod(formation // 2, side)
        depth = echelon * FORMATION + (place - 1) % FORMATION
        hex = Hex(column + 1, middle + 1 + depth if formation % 2 else middle - depth)
        kind = {"kind": "brigade", "equipment": {"T80": 90}} if place else {"kind": "hq"}
        named = {"id": f"u{number}", "name": f"Unit {number}", "label": str(number)}
        looks = {"arm": "armor", "size": "brigade"}
        return named | kind | looks | {"formation": f"f{formation}", "hex": str(hex)}

    return {
        "format": 1,
        "id": "largest",
        "title": "Largest",
        "victory": {"last_turn": 499, "objectives": ["A1", str(last)], "red_needs": 2},
        "map": {"columns": side, "rows": side, "sources": {"blue": ["A1"], "red": [str(last)]}},
        "control": {"blue": [f"A1:{Hex(side, middle)}"], "red": [f"A{middle + 1}:{last}"]},
        "geography": {"terrain": {"forest": [f"A1:{last}"]}},
        "formations": [
            {"id": f"f{n}", "name": f"Formation {n}", "side": "red" if n % 2 else "blue"}
            | {"assets": 4, "logistics": 9000}
            for n in range(-(-units // FORMATION))
        ],
        "units": [unit(number) for number in range(units)],
    }


def detailed(side: int, units: int) -> Json:
    """The same, with Central Front's terrain, towns, roads, rivers and borders all over it."""
    front, document = shipped_file("central-front"), plain(side, units)
    columns, rows = front["map"]["columns"], front["map"]["rows"] + 1
    shifts = [(columns * x, rows * y) for x in range(side // columns) for y in range(side // rows)]
    ground = tiled(front, shifts)
    document["map"]["roads"] = ground["map"]["roads"]
    parts = ("terrain", "towns", "rivers", "borders")
    return document | {"geography": {part: ground["geography"][part] for part in parts}}
