"""What a map's tiles are called, and the terrain that their names suggest."""

import re
from collections.abc import Callable, Iterator
from pathlib import PureWindowsPath
from typing import NamedTuple

from wargame.formats.faults import BadFile
from wargame.formats.imports.safe_xml import markup_allowance, parse_xml
from wargame.formats.imports.tiled.tiled_file import Tileset
from wargame.formats.imports.tiled.tmx import tileset_from_xml
from wargame.formats.json_text import Json, decode, parse
from wargame.formats.spreadsheets.known import entries
from wargame.formats.spreadsheets.sheets import quoted, tidy
from wargame.rulebook.map.terrain import CITY, FOREST, FORESTED_HILLS, HILLS, MARSH, MOUNTAINS, OPEN

Finder = Callable[[str], bytes | None]
"""Gives the content of the tileset with this file name, if it is at hand. It never gets a path."""

WATER = "water"
LARGEST_TILESETS = 2 * 2**20
LONGEST_NAME = 60
WORDS = {
    WATER: "water|sea|ocean|lake|wasser|meer",
    MOUNTAINS: "moun?tain|peak|alpine|gebirge",
    HILLS: "hill|highland|ridge|hügel",
    FOREST: "forest|forested|wood|wooded|woodland|tree|jungle|wald",
    MARSH: "marsh|swamp|bog|fen|wetland|sumpf",
    CITY: "city|town|urban|village|stadt",
    OPEN: "open|clear|plain|grass|grassland|field|farmland|desert|sand|steppe",
}


class Description(NamedTuple):
    """What a tileset says of a tile. Its objects take its class, and its tileset's alignment."""

    name: str = ""
    class_: str = ""
    alignment: str = ""


def descriptions(
    tilesets: list[Tileset], used: set[int], find: Finder, notes: list[str]
) -> dict[int, Description]:
    """Of each tile that is used, by its number in the map."""
    found = dict.fromkeys(used, Description())
    left = LARGEST_TILESETS
    for tileset in sorted(tilesets, key=lambda each: each.firstgid):
        described: Json = {"tiles": tileset.tiles, "objectalignment": tileset.objectalignment}
        if tileset.source:
            # A Windows path knows both kinds of slash.
            file = PureWindowsPath(tileset.source).name
            content = find(file)
            left -= len(content or b"")
            described = _described(file, content, notes, fits=left >= 0)
        blank = Description(alignment=str(described.get("objectalignment")))
        found |= {number: blank for number in used if number >= tileset.firstgid}
        for tile in entries(described, "tiles"):
            id = str(tile.get("id"))
            number = tileset.firstgid + int(id) if id.isdecimal() and len(id) < 10 else None
            if number in used and found[number] is blank:
                class_ = str(tile.get("type") or tile.get("class") or "")
                found[number] = Description(_name(tile), class_, blank.alignment)
    return found


def suggested(name: str) -> str | None:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[\d_]", " ", name).casefold()
    found = [key for key, words in WORDS.items() if re.search(rf"\b({words})(e?s)?\b", spaced)]
    if {FOREST, HILLS} <= set(found):
        return FORESTED_HILLS
    return found[0] if found else None


def _described(file: str, content: bytes | None, notes: list[str], *, fits: bool) -> Json:
    why = "is not at hand"
    if content and not fits:
        why = f"is past the limit of {LARGEST_TILESETS // 2**20} MB for a map's tilesets"
    elif content:
        try:
            if decode(content).lstrip().startswith("<"):
                return tileset_from_xml(parse_xml(content, markup_allowance()))
            return parse(decode(content))
        except BadFile as error:
            why = f"cannot be read ({error.faults[0]})"
    notes.append(f"the tileset {quoted(file)} {why}, so its tiles have numbers but no names")
    return {}


def _name(tile: Json) -> str:
    """The first of a tile's names that suggests a terrain, or else its first."""
    names = [name for each in _names(tile) if (name := tidy(each[:LONGEST_NAME]))][:20]
    return next(filter(suggested, names), names[0] if names else "")


def _names(tile: Json) -> Iterator[str]:
    properties = entries(tile, "properties")
    properties.sort(key=lambda each: str(each.get("name")).casefold() != "terrain")
    words = [
        # A property such as water=true names the tile by its key.
        each.get("name") if each.get("value") in (True, "true") else each.get("value")
        for each in properties
        if each.get("type", "string") in ("string", "bool") and each.get("value") != "false"
    ]
    picture = PureWindowsPath(str(tile.get("image", ""))[-200:]).stem
    for name in (tile.get("type"), tile.get("class"), *words, picture):
        if isinstance(name, str):
            yield name
