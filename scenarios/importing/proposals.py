"""What an import would do to a scenario, worked out without saving anything."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, field

from scenarios.drafts import DraftContents
from scenarios.editing.map_tools.resizing import Resize
from scenarios.editing.operations import side_names
from scenarios.editing.options import forget_removed_units
from scenarios.importing.converting import as_scenario
from scenarios.importing.replacing import replace_map
from scenarios.unfinished import blank, read_unfinished
from wargame.formats.areas.polygon_map import PolygonMap
from wargame.formats.faults import BadFile, Fault, reject
from wargame.formats.imports.reading import Reading
from wargame.formats.imports.summary import map_of, terrain_areas, towns_of
from wargame.formats.imports.tiled.hex_map import TiledMap
from wargame.formats.json_text import Json
from wargame.formats.limits import LONGEST_SIDE, oversteps
from wargame.formats.spreadsheets.findings import in_order
from wargame.formats.spreadsheets.merging import with_forces
from wargame.formats.spreadsheets.order_of_battle import OrderOfBattle
from wargame.rulebook.map.hex_grid import Layout
from wargame.rulebook.map.places import Hex
from wargame.rulebook.narration.sentences import counted

REDRAWN = ("columns", "rows", "hexes", "water")
LINES = ("highways", "rivers", "borders")


@dataclass(frozen=True)
class Wishes:
    """What the preview page asks, beside the questions about a spreadsheet."""

    title: str
    grounds: Mapping[int, str] = field(default_factory=dict)
    towns: bool = True
    adding: bool = False
    """Whether a side keeps the formations that the sheet does not have."""


@dataclass(frozen=True)
class Proposal:
    """The scenario as it would be, and what would change; or else the faults that stop it."""

    document: Json | None = None
    changes: list[str] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)


def propose(reading: Reading, before: Json | None, wishes: Wishes) -> Proposal:
    """`before` is a copy of the scenario that is imported into, or None for a new one."""
    try:
        if isinstance(reading, OrderOfBattle):
            document, changes = _forces(reading, before, wishes)
        elif isinstance(reading, TiledMap):
            document, changes = _map(reading, before, wishes)
        elif isinstance(reading, PolygonMap):
            document, changes = _areas(reading, before, wishes)
        else:
            document = as_scenario(reading, before["title"] if before else wishes.title, {})
            changes = [f"Replaces everything in {before['title']}."] if before else []
        reject(oversteps(document))
        read_unfinished(document)
    except BadFile as error:
        return Proposal(faults=list(error.faults))
    return Proposal(document, changes)


def _forces(order: OrderOfBattle, before: Json | None, wishes: Wishes) -> tuple[Json, list[str]]:
    reject(remark.fault() for remark in in_order(order.inquiry.faults))
    start = before or _blank_around(order, wishes.title)
    document = with_forces(start, order, wishes.adding)
    forget_removed_units(document)
    changes, called = [], side_names(start)
    for side, name in side_names(document).items():
        if name != called[side]:
            changes.append(f"Renames the side {called[side]} to {name}, as the sheet calls it.")
        old, new = (_units_of(side, each) for each in (start, document))
        if any(row.side == side for row in order.rows):
            replacing = f", in place of the {old:,} that it has now" if old else ""
            changes.append(f"Gives {name} {counted(new, 'unit')}{replacing}.")
        elif old:
            changes.append(f"Leaves {name} its {counted(old, 'unit')}.")
    was = {unit["id"]: unit["hex"] for unit in start["units"] if unit["hex"]}
    if moved := sum(was.get(unit["id"], unit["hex"]) != unit["hex"] for unit in document["units"]):
        changes.append(f"Moves {counted(moved, 'unit')} to where the sheet says.")
    changes += order.additions()
    if waiting := sum(not (unit["hex"] or unit.get("aboard")) for unit in document["units"]):
        changes.append(f"Leaves {counted(waiting, 'unit')} in the tray, for you to place.")
    if not before:
        size = "{columns} by {rows}".format_map(document["map"])
        changes.append(f"Makes an open map of {size} hexes, for you to paint or import.")
    return document, changes


def _blank_around(order: OrderOfBattle, title: str) -> Json:
    document = blank(title)
    ground = document["map"]
    for hex in (row.hex for row in order.rows if isinstance(row.hex, Hex)):
        ground["columns"] = min(max(ground["columns"], hex.column + 1), LONGEST_SIDE)
        ground["rows"] = min(max(ground["rows"], hex.row + 1), LONGEST_SIDE)
    return document


def _units_of(side: str, document: Json) -> int:
    own = {formation["id"] for formation in document["formations"] if formation["side"] == side}
    return sum(unit["formation"] in own for unit in document["units"])


def _map(tiled: TiledMap, before: Json | None, wishes: Wishes) -> tuple[Json, list[str]]:
    grid, ground = tiled.grid, tiled.ground(wishes.grounds)
    document = before or blank(wishes.title)
    size = f"{grid.columns} by {grid.rows} {grid.layout}-topped hexes"
    changes = [f"Makes a map of {size}."]
    if before and "areas" in before["map"]:
        changes = [f"Replaces the map of {_size(before)} with these {size}."]
        changes += replace_map(document, {"map": {}})
    elif before:
        old = "{columns} by {rows}".format_map(before["map"])
        changes = [f"Replaces the {old} map's size, water and terrain with these {size}."]
        changes += _refit(document, tiled)
    document["map"] |= {k: v for k, v in map_of(tiled, ground).items() if k in REDRAWN}
    geography = document.setdefault("geography", {})
    geography["terrain"] = terrain_areas(ground)
    if wishes.towns and tiled.towns:
        had = len(geography.get("towns", ()))
        replacing = f", in place of the {had:,} named now" if had else ""
        changes.append(f"Names {counted(len(tiled.towns), 'town')}{replacing}.")
        geography["towns"] = towns_of(tiled)
    return document, changes


def _areas(drawn: PolygonMap, before: Json | None, wishes: Wishes) -> tuple[Json, list[str]]:
    document, parts = before or blank(wishes.title), deepcopy(drawn.parts)
    water = len(parts["map"]["water"])
    size = _size(parts) + f", {water:,} of them water" * bool(water)
    changes = [
        f"Replaces the map of {_size(before)} with {size}." if before else f"Makes a map of {size}."
    ]
    changes += replace_map(document, parts)
    if "globe" in parts:
        changes.append("Ties it to the globe, for mission sheets.")
    called = side_names(document)
    changes += [
        f"Gives {called[side]} {counted(len(held), 'area')}."
        for side, held in parts["control"].items()
    ]
    return document, changes


def _size(document: Json) -> str:
    if areas := document["map"].get("areas"):
        return counted(len(areas), "area")
    return "{columns} by {rows} hexes".format_map(document["map"])


def _refit(document: Json, tiled: TiledMap) -> list[str]:
    """Fit what is on the old map to the new one, as resizing it in the editor would."""
    grid, ground, geography = tiled.grid, document["map"], document.setdefault("geography", {})
    changes = []
    if ground.get("hexes", Layout.POINTY) != grid.layout:
        lines = [ground.pop("roads", None), *(geography.pop(key, None) for key in LINES)]
        if any(lines):
            changes.append("Erases the roads, rivers and borders, since the hexes are turned.")
    placed = sum(bool(unit["hex"]) for unit in document["units"])
    if grid.columns < ground["columns"] or grid.rows < ground["rows"]:
        size = {"columns": grid.columns, "rows": grid.rows, "hexes": grid.layout.value}
        resize = Resize(document, size | {"east": 0, "south": 0})
        resize.full_clean()
        resize.apply(DraftContents(document))
        changes.append("Removes whatever lies beyond the new map's edge.")
    if lifted := placed - sum(bool(unit["hex"]) for unit in document["units"]):
        changes.append(f"Takes {counted(lifted, 'unit')} off the map, to be placed again.")
    return [*changes, "Keeps all else where it is."]
