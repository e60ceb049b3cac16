"""Tiled's XML files, put into the shape of its JSON files so that one reader serves both."""

from xml.etree.ElementTree import Element

from wargame.formats.imports import bounds
from wargame.formats.json_text import Json
from wargame.formats.limits import DEEPEST

TYPES = {"layer": "tilelayer", "objectgroup": "objectgroup", "group": "group"}
COUNTED = (
    (TYPES, bounds.MOST_OBJECTS, "layers and groups of objects"),
    (["chunk"], bounds.MOST_CHUNKS, "chunks"),
    (["object"], bounds.MOST_OBJECTS, "objects"),
    (["tileset"], bounds.MOST_TILESETS, "tilesets"),
)


def map_from_xml(root: Element) -> Json:
    for tags, limit, what in COUNTED:
        bounds.within(sum(len(root.findall(f".//{tag}")) for tag in tags), limit, what)
    tilesets = [tileset_from_xml(each) for each in root.findall("tileset")]
    return {**root.attrib, "tilesets": tilesets, "layers": _layers(root, 0)}


def tileset_from_xml(root: Element) -> Json:
    tiles = root.findall("tile")
    bounds.within(len(tiles), bounds.MOST_OBJECTS, "described tiles in a tileset")
    return {**root.attrib, "tiles": [_tile(tile) for tile in tiles]}


def _tile(tile: Element) -> Json:
    image = next((each.get("source", "") for each in tile.findall("image")), "")
    own = (each for group in tile.findall("properties") for each in group.iter("property"))
    return {**tile.attrib, "image": image, "properties": [each.attrib for each in own]}


def _layers(parent: Element, depth: int) -> list[Json]:
    bounds.within(depth, DEEPEST, "levels of groups")
    layers = []
    for element in (each for each in parent if each.tag in TYPES):
        layer: Json = {**element.attrib, "type": TYPES[element.tag]}
        layer["layers"] = _layers(element, depth + 1) if element.tag == "group" else []
        layer["objects"] = [
            {**each.attrib, "point": each.find("point") is not None}
            for each in element.findall("object")
        ]
        if (data := element.find("data")) is not None:
            layer |= data.attrib
            if chunks := data.findall("chunk"):
                layer["chunks"] = [{**each.attrib, "data": _data(each)} for each in chunks]
            else:
                layer["data"] = _data(data)
        layers.append(layer)
    return layers


def _data(holder: Element) -> str:
    """Tiles that are written as elements become CSV."""
    if len(holder):
        return ",".join([tile.get("gid", "0") for tile in holder])
    return holder.text or ""
