"""Area maps for tests: any file of hexes, written again with an area for each hex."""

import json
import re

from wargame.cartography.shapes import hex_paths
from wargame.formats.fields import validated
from wargame.formats.place_ranges import places_listed
from wargame.formats.sections.areas import write_areas
from wargame.formats.sections.board import MapSection
from wargame.rulebook.map.area_map import AreaMap, Shape
from wargame.rulebook.map.places import Area, Direction, hex_named

HEX = re.compile(r'(?<=["/])[A-Z][1-9](?=["/])')


def area_for(hex):
    """Its name sorts as the hex does, and has what an address or a code could trip over."""
    return Area(f"Gau Ü-{hex}")


def on_areas(document, scale=2):
    """Of a scenario or turn file whose map has at most 26 columns and 9 rows."""
    board = validated(MapSection, document["map"]).board()
    grid, file = board.graph, json.loads(json.dumps(document))
    terrain = file.get("geography", {}).get("terrain", {})
    for listed in (
        file["map"].get("water", []),
        *file.get("control", {}).values(),
        *terrain.values(),
    ):
        listed[:] = map(str, places_listed(grid, listed))
    starts = {unit["id"]: unit["hex"] for unit in file["units"]}
    for id, order in file.get("orders", {}).items():
        if order.get("path"):
            entered = board.entered(hex_named(starts[id]), map(Direction, order["path"]))
            order["path"] = list(map(str, entered))
    own = {key: file.pop(key) for key in ("rules", "units") if key in file}
    file = json.loads(HEX.sub(lambda name: area_for(name[0]), json.dumps(file))) | own
    for unit in file["units"]:
        unit["hex"] = unit["hex"] and area_for(unit["hex"])
    for key in ("columns", "rows", "hexes"):
        file["map"].pop(key, None)
    file["map"]["areas"] = write_areas(area_graph(grid, scale))
    return json.loads(json.dumps(file))


def area_graph(grid, scale=2):
    def grown(point):
        return point[0] * scale, point[1] * scale

    return AreaMap(
        {
            area_for(hex): Shape(
                grown(hex_paths.center(grid, hex)),
                (tuple(grown(hex_paths.corner(grid, hex, n)) for n in range(6)),),
                frozenset(map(area_for, grid.adjacent(hex))),
            )
            for hex in grid
        }
    )
