"""An invented war, written byte by byte from the published layout, without the reader's tables.

x 1-4    the Atlantic (y to 30), with England on an island at x 2-3, y 8-12
x 5-14   France        x 15-26  Germany, with Switzerland at x 15-18, y 20-25
x 27-32  Poland, conquered        x 33-50  Russia, with a lake at x 40, y 20
y 1-3    the North Sea (x to 20) and the Baltic       y 31-46  the Mediterranean
"""

import io
import zipfile

from wargame.formats.imports.reading import read
from wargame.formats.spreadsheets.known import standard

GERMANY, RUSSIA, ITALY, ENGLAND, FRANCE, POLAND, SWITZERLAND, USA = 0, 1, 2, 3, 5, 12, 13, 15
CONTROL = {GERMANY: 0, POLAND: 0, SWITZERLAND: 3}
FIELDS = {
    "unknown": 2, "x": 0, "y": 0, "sp": 0, "ap": 1, "picture": 77, "eff": 80, "morale": 70,
    "supply": 8, "ap_max": 3, "continent": 3, "map": 0, "sp_max": 0, "production": 0, "land": 0,
    "air_sp": 0, "sea_sp": 0, "sea_type": 0, "sea_raid": 0, "cost": 9, "type": 0,
}  # fmt: skip
CITIES = [
    ("Köln", 16, 10, 1), ("Berlin", 23, 10, 39), ("Kiel", 21, 4, 7), ("Paris", 11, 14, 39),
    ("Brest", 5, 14, 7), ("Toulon", 10, 30, 7), ("London", 3, 10, 39), ("Dover", 3, 12, 7),
    ("Bern", 16, 22, 1), ("Warsaw", 30, 11, 39), ("Minsk", 36, 10, 39), ("Moscow", 44, 9, 39),
]  # fmt: skip
TERRAIN = {(20, 15): 3, (21, 15): 5, (22, 15): 6, (23, 15): 11}
TERRAIN |= {(28, y): 29 for y in (6, 8)} | {(28, 7): 30}
UNITS = [
    ("Hoth", {"x": 32, "y": 10, "sp": 4, "sp_max": 6, "ap_max": 7, "eff": 99, "morale": 93}),
    ("Kluge", {"x": 32, "y": 11, "sp": 8}),
    ("Leeb", {"x": 15, "y": 13, "sp": 5}),
    ("Pavlov", {"x": 33, "y": 10, "sp": 2, "land": RUSSIA}),
    ("Zhukov", {"x": 43, "y": 9, "sp": 5, "land": RUSSIA}),
    ("Giraud", {"x": 14, "y": 13, "sp": 3, "land": FRANCE}),
    ("Gort", {"x": 3, "y": 12, "sp": 3, "land": ENGLAND}),
    ("Guisan", {"x": 16, "y": 22, "sp": 2, "land": SWITZERLAND}),
    ("Konev", {"map": 1, "sp": 3, "land": RUSSIA}),
    ("Model", {"map": 2, "production": 2, "sp_max": 5}),
    ("Wenck", {"map": 5, "sp_max": 5}),
    ("Kutrzeba", {"map": 7, "sp_max": 3, "land": POLAND}),
    ("Kesselring", {"x": 30, "y": 10, "sp": 1, "air_sp": 5, "type": 1}),
    ("Bismarck", {"sea_sp": 6, "sea_type": 1, "sea_raid": 3, "type": 2}),
    ("U-Boats", {"sea_sp": 2, "sea_type": 4, "sea_raid": 5, "type": 2}),
    ("Ark Royal", {"sea_sp": 7, "sea_type": 2, "type": 2, "land": ENGLAND}),
    ("Convoy", {"sea_sp": 1, "sea_type": 3, "type": 2, "land": ENGLAND}),
]


def country_at(x, y):
    if 2 <= x <= 3 and 8 <= y <= 12:
        return ENGLAND
    if x <= 4 or y <= 3 or y >= 31 or (x, y) == (40, 20):
        return None
    if 15 <= x <= 18 and 20 <= y <= 25:
        return SWITZERLAND
    return FRANCE if x <= 14 else GERMANY if x <= 26 else POLAND if x <= 32 else RUSSIA


def sea_at(x, y, shifted):
    """Of the water, or of the water next to a coast. `shifted` is 0 for even rows, 1 for odd."""
    east = y % 2 == shifted
    diagonal = [(x + east - back, y + down) for back in (0, 1) for down in (-1, 1)]
    for i, j in [(x, y), (x - 1, y), (x + 1, y), *diagonal]:
        if 1 <= i <= 50 and 1 <= j <= 46 and country_at(i, j) is None:
            return 5 if j >= 31 else 3 if j > 3 else 2 if i <= 20 else 1
    return 0


def named(name):
    """What follows a name is stale, as in any Pascal string."""
    return bytes([len(name)]) + name.encode("cp437").ljust(10, b"\xf7")


def game_files(units=UNITS, cities=CITIES, terrain=TERRAIN, control=CONTROL, origin=1, shifted=0):
    hexes = [(x, y) for x in range(1, 51) for y in range(1, 47)]
    terrain = terrain | {(x, y): code for _, x, y, code in cities}
    occupants, army = {}, b""
    for number, (name, given) in enumerate(units, 1):
        unit = FIELDS | {"sp_max": given.get("air_sp") or given.get("sp", 0)} | given
        if unit["x"]:
            side = control.get(unit["land"], 1)
            if unit["type"] != 2 and side != 3:
                occupants[unit["x"], unit["y"]] = (number, side)
            unit |= {"x": unit["x"] - 1 + origin, "y": unit["y"] - 1 + origin}
        army += named(name) + bytes(unit.values())
    land = {hex: country for hex in hexes if (country := country_at(*hex)) is not None}
    return {
        "karte.cos": b"".join(
            bytes([terrain.get(hex, 2 if hex in land else 4), *occupants.get(hex, (0, 2))])
            for hex in hexes
        ),
        "seezone.cos": bytes(sea_at(x, y, shifted) for x, y in hexes),
        "wz.cos": bytes(4 if y <= 5 else 3 if y <= 8 else 2 if y >= 27 else 0 for _, y in hexes),
        "cntl.cos": bytes(control.get(land[hex], 1) if hex in land else 2 for hex in hexes),
        "country2.cos": bytes(land.get(hex, 0) for hex in hexes),
        "cityname.cos": b"".join(
            named(name) + bytes([x - 1 + origin, y - 1 + origin, n < len(cities)])
            for n, (name, x, y, _) in enumerate(cities, 1)
        ),
        "obn.cos": army,
    }


FILES = game_files()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def patched(name, offset, *codes):
    content = FILES[name]
    return FILES | {name: content[:offset] + bytes(codes) + content[offset + len(codes) :]}


def reading(files):
    return read(files if isinstance(files, bytes) else zipped(files), "war.zip", standard())
