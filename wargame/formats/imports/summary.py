"""What was understood of a file, as JSON with a turn file's `map`, `formations` and `units`."""

from collections import defaultdict
from collections.abc import Mapping
from typing import TypeVar

from wargame.formats.areas.polygon_map import PolygonMap
from wargame.formats.faults import reject
from wargame.formats.fields import ranges_of
from wargame.formats.imports.reading import Reading
from wargame.formats.imports.tiled.hex_map import TiledMap
from wargame.formats.imports.tiled.tilesets import WATER
from wargame.formats.json_text import Json
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.formats.sections.board import write_map
from wargame.formats.sections.position import write_position
from wargame.formats.spreadsheets.findings import in_order
from wargame.formats.spreadsheets.known import Known
from wargame.formats.spreadsheets.order_of_battle import OrderOfBattle
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.places import Hex, Place
from wargame.rulebook.map.terrain import OPEN, STANDARD_TERRAIN

P = TypeVar("P", bound=Place)
ON_THE_COUNTER = ("label", "arm", "size")


def understood(reading: Reading, known: Known, grounds: Mapping[int, str]) -> Json:
    """Raises `BadFile` with every fault. Notes are not here, so like files give like answers."""
    if isinstance(reading, OrderOfBattle):
        return _forces(reading, known)
    if isinstance(reading, TiledMap):
        return _tiled(reading, grounds)
    if isinstance(reading, PolygonMap):
        parts, land = reading.parts, reading.parts["geography"]
        return {
            "read": "GeoJSON map",
            "map": parts["map"] | {"roads": {}, "sources": {}},
            "formations": [],
            "units": [],
            "terrain": land["terrain"],
            "control": parts["control"],
            "km_per_hex": land.get("km_per_hex"),
            "globe": parts.get("globe"),
        }
    scenario = read_scenario(reading.document)
    position = write_position(scenario.opening)
    for formation in position["formations"]:
        formation["name"] = scenario.formation_names[formation["id"]]
    for unit in position["units"]:
        unit["name"] = scenario.insignia[unit["id"]].name
    named = {"read": "scenario", "id": scenario.id, "title": scenario.title}
    terrain = terrain_areas(scenario.geography.terrain)
    return named | {"map": write_map(scenario.opening.board)} | position | {"terrain": terrain}


def terrain_areas(ground: Mapping[P, str]) -> dict[str, list[str]]:
    """As a scenario's `geography.terrain` has it, without water and open ground."""
    hexes = defaultdict(list)
    for hex, each in ground.items():
        hexes[each].append(hex)
    kinds = filter(hexes.get, dict.fromkeys([*STANDARD_TERRAIN, *hexes]))
    return {kind: ranges_of(hexes[kind]) for kind in kinds if kind not in (OPEN, WATER)}


def map_of(tiled: TiledMap, ground: Mapping[Hex, str]) -> Json:
    water = frozenset(hex for hex, each in ground.items() if each == WATER)
    return write_map(Board(tiled.grid, water)) | {"hexes": tiled.grid.layout}


def towns_of(tiled: TiledMap) -> list[Json]:
    return [{"name": town.name, "hex": str(town.hex), "size": town.size} for town in tiled.towns]


def _forces(order: OrderOfBattle, known: Known) -> Json:
    reject(remark.fault() for remark in in_order(order.inquiry.faults))
    formations, units = order.forces()
    counters = {unit["id"]: {key: unit.pop(key) for key in ON_THE_COUNTER} for unit in units}
    return {
        "read": "order of battle",
        "map": write_map(known.board) if known.board else None,
        "formations": formations,
        "units": units,
        "counters": counters,
    } | ({"rules": rules} if (rules := order.rules()) else {})


def _tiled(tiled: TiledMap, grounds: Mapping[int, str]) -> Json:
    ground = tiled.ground(grounds)
    hexes = defaultdict(set)
    for hex, stack in tiled.stacks.items():
        for number in stack:
            hexes[number].add(hex)
    tiles = [
        {"tile": tile.number, "name": tile.name, "terrain": grounds.get(tile.number, tile.ground)}
        | {"hexes": ranges_of(hexes[tile.number])}
        for tile in tiled.tiles
    ]
    return {
        "read": "Tiled map",
        "map": map_of(tiled, ground),
        "formations": [],
        "units": [],
        "terrain": terrain_areas(ground),
        "towns": towns_of(tiled),
        "tiles": tiles,
        "origin": dict(zip("xy", tiled.origin, strict=True)),
    }
