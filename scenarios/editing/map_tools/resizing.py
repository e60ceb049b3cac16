"""Changing the size and shape of the map."""

from collections.abc import Iterable
from typing import Any

from django import forms

from accounts.form_safety.edit_conflicts import ConflictCheckedForm
from campaign.refusal import Refused
from scenarios.drafts import DraftContents
from scenarios.editing.map_tools.painting import WATER, coat_of, ranges_in
from scenarios.editing.map_tools.rivers import STEMS
from scenarios.editing.map_tools.roads import another, highways_in, pieces
from scenarios.editing.operations import Operation, chips, grid_of
from scenarios.editing.options import move_hexes
from wargame.cartography.shapes import center
from wargame.formats.json_text import Json
from wargame.formats.limits import LONGEST_SIDE
from wargame.formats.place_ranges import moved_onto
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.globe import Globe
from wargame.rulebook.map.hex_grid import HexGrid, Layout
from wargame.rulebook.map.places import Hex, hex_named

LAYOUTS = [(Layout.POINTY.value, "Pointy top"), (Layout.FLAT.value, "Flat top")]


def length(label: str, initial: int | None = None) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=1, max_value=LONGEST_SIDE, initial=initial)


def _shift(label: str) -> forms.IntegerField:
    most = LONGEST_SIDE
    return forms.IntegerField(label=label, min_value=-most, max_value=most, initial=0)


def _hexes_of(board: Board) -> HexGrid:
    assert isinstance(board.graph, HexGrid)
    return board.graph


class Resize(ConflictCheckedForm, Operation):
    title = "Map size"
    on_maps = HexGrid
    button = "Resize"
    hint = (
        "To add ground in the west or north, move everything east or south. What falls off the "
        "map is removed, and its units go to the tray. You can undo it."
    )
    columns, rows = length("Columns"), length("Rows")
    east, south = _shift("Move everything east by"), _shift("Move everything south by")
    hexes = chips("Hexes", LAYOUTS)

    def prepare(self) -> None:
        self.grid = grid = _hexes_of(self.board)
        self.initial.update(columns=grid.columns, rows=grid.rows, hexes=grid.layout.value)

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        staggered = "east" if given.get("hexes") == Layout.FLAT else "south"
        if given.get(staggered, 0) % 2:
            self.add_error(staggered, "Use an even number, so that neighbors stay neighbors.")
        return given

    def apply(self, work: DraftContents) -> str:
        given, document = self.cleaned_data, work.document
        ground, geography = document["map"], document.setdefault("geography", {})
        if given["hexes"] != self.grid.layout:
            if ground.get("roads") or any(map(geography.get, STEMS)):
                raise Refused(
                    "Turning the hexes changes which are neighbors. Erase the roads, rivers and "
                    "borders first."
                )
            ground["hexes"] = given["hexes"]
        ground |= {"columns": given["columns"], "rows": given["rows"]}
        self.resized = grid_of(document)
        self._move_ground(document)
        self._move_lines(ground, geography, highways_in(document))
        self._move_places(document)
        if document.get("globe"):
            self._move_globe(document["globe"], geography.get("km_per_hex"))
        move_hexes(document, self._moved)
        if work.picture:
            self._move_picture(work.placement)
        return f"Resize the map to {given['columns']} by {given['rows']}"

    def _to(self, hex: Hex) -> Hex:
        return Hex(hex.column + self.cleaned_data["east"], hex.row + self.cleaned_data["south"])

    def _moved(self, name: str) -> str:
        """A hex's new name, or nothing if it falls off the map."""
        hex = self._to(hex_named(name))
        return str(hex) if self.resized.has(hex) else ""

    def _kept(self, names: Iterable[str]) -> list[str]:
        return list(filter(None, map(self._moved, names)))

    def _areas(self, areas: dict[str, list[str]]) -> dict[str, list[str]]:
        to = _hexes_of(self.resized), self.cleaned_data["east"], self.cleaned_data["south"]
        coat = coat_of(self.board, areas).items()
        return ranges_in({paint: moved_onto(at, *to) for paint, at in coat})

    def _move_ground(self, document: Json) -> None:
        ground, geography = document["map"], document["geography"]
        ground["water"] = self._areas({WATER: ground.get("water", [])}).get(WATER, [])
        geography["terrain"] = self._areas(geography.get("terrain", {}))
        document["control"] = self._areas(document.get("control", {}))

    def _move_lines(self, ground: Json, geography: Json, main: set[str]) -> None:
        roads: dict[str, list[str]] = {}
        highways = []
        for old, road in ground.get("roads", {}).items():
            for piece in pieces(list(map(self._moved, road)), {""}):
                if len(piece) > 1:
                    roads[name := another(old, roads)] = piece
                    highways += [name] * (old in main)
        ground["roads"], geography["highways"] = roads, highways
        for key in geography.keys() & STEMS:
            geography[key] = [
                course | {"course": piece}
                for course in geography[key]
                for piece in pieces(list(map(self._moved_side, course["course"])), {""})
            ]

    def _moved_side(self, name: str) -> str:
        hexes = self._kept(name.split("/"))
        return "/".join(hexes) if len(hexes) == 2 else ""

    def _move_places(self, document: Json) -> None:
        ground, geography, victory = document["map"], document["geography"], document["victory"]
        ground["sources"] = {side: self._kept(at) for side, at in ground.get("sources", {}).items()}
        victory["objectives"] = self._kept(victory.get("objectives", []))
        works = {self._moved(hex): level for hex, level in document.get("works", {}).items()}
        document["works"] = {hex: level for hex, level in works.items() if hex}
        for key in geography.keys() & {"towns", "regions"}:
            places = (place | {"hex": self._moved(place["hex"])} for place in geography[key])
            geography[key] = [place for place in places if place["hex"]]
        for unit in document["units"]:
            unit["hex"] = (unit["hex"] and self._moved(unit["hex"])) or None

    def _move_globe(self, tie: Json, km_per_hex: float | None) -> None:
        """If the hex that ties the map falls off it, the nearest one that is left takes over."""
        moved, board = self._to(hex_named(tie["hex"])), self.resized
        grid = _hexes_of(board)
        hex = Hex(min(max(moved.column, 1), grid.columns), min(max(moved.row, 1), grid.rows))
        tie["hex"] = str(hex)
        if hex != moved and km_per_hex:
            at = Globe(moved, tie["latitude"], tie["longitude"], km_per_hex).locate(board, hex)
            tie["latitude"], tie["longitude"] = (round(degrees, 4) for degrees in at)

    def _move_picture(self, placement: Json) -> None:
        before, after = (center(self.board, hex) for hex in (Hex(1, 1), self._to(Hex(1, 1))))
        across, down = after[0] - before[0], after[1] - before[1]
        placement["x"] += across
        placement["y"] += down
        if pin := placement.get("pin"):
            placement["pin"] = [pin[0] + across, pin[1] + down]
