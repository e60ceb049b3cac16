"""Painting terrain, water, control and works, with a brush or by filling."""

from collections.abc import Mapping

from django import forms

from scenarios.drafts import Work
from scenarios.editing.hexes import OnAreas, listed, spoken
from scenarios.editing.operations import chips, side_names, worded
from wargame.formats.fields import areas_of
from wargame.formats.json_text import Json
from wargame.rulebook.board import Board
from wargame.rulebook.geography import Terrain
from wargame.rulebook.hexes import Hex

WATER, NO_ONE, FILL = "water", "none", "fill"
BRUSHES = [("0", "1 hex"), ("1", "3 wide"), ("2", "5 wide"), ("4", "9 wide"), (FILL, "Fill")]

Coat = dict[Hex, str]


def coat_of(board: Board, areas: Mapping[str, list[str]]) -> Coat:
    return {hex: paint for paint, names in areas.items() for hex in listed(board, names)}


def areas_in(coat: Coat) -> dict[str, list[str]]:
    hexes: dict[str, list[Hex]] = {}
    for hex, paint in coat.items():
        hexes.setdefault(paint, []).append(hex)
    return {paint: areas_of(hexes[paint]) for paint in sorted(hexes)}


def _water(board: Board, document: Json) -> Coat:
    return coat_of(board, {WATER: document["map"].get("water", [])})


class Painting(OnAreas):
    button = "Paint"
    paint = chips("Paint")
    brush = chips("Brush", BRUSHES)
    field_order = ["paint", "brush", "where"]

    def covered(self, coat: Coat) -> set[Hex]:
        """The hexes under the brush. A fill spreads over all that looks like where it starts."""
        brush, board = self.cleaned_data["brush"], self.board
        reached: set[Hex] = set(self.cleaned_data["where"])
        edge = reached.copy()
        for _ in range(board.columns * board.rows if brush == FILL else int(brush)):
            edge = {
                near
                for hex in edge
                for near in board.neighbors(hex)
                if near not in reached and (brush != FILL or coat.get(near) == coat.get(hex))
            }
            if not edge:
                break
            reached |= edge
        return reached


class PaintTerrain(Painting):
    title = "Terrain"
    hint = "Drag to paint. No unit enters water. The standard rules ignore other terrain."

    def prepare(self) -> None:
        self.offer("paint", worded([*Terrain, WATER]))
        self.fields["paint"].initial = Terrain.FOREST.value

    def apply(self, work: Work) -> str:
        paint, geography = self.cleaned_data["paint"], work.document.setdefault("geography", {})
        coat = coat_of(self.board, geography.get("terrain", {})) | _water(self.board, work.document)
        hexes = self.covered(coat)
        areas = areas_in(coat | dict.fromkeys(hexes, paint))
        areas.pop(Terrain.OPEN, None)
        work.document["map"]["water"] = areas.pop(WATER, [])
        geography["terrain"] = areas
        return f"Paint {spoken(hexes)} {paint.replace('_', ' ')}"


class PaintControl(Painting):
    title = "Control"
    hint = "Drag to give ground to a side. Quickest: paint the front line, then fill behind it."

    def prepare(self) -> None:
        self.offer("paint", [*side_names(self.document).items(), (NO_ONE, "No one")])

    def apply(self, work: Work) -> str:
        paint, coat = (
            self.cleaned_data["paint"],
            coat_of(self.board, work.document.get("control", {})),
        )
        hexes = self.covered(coat | _water(self.board, work.document))
        areas = areas_in(coat | dict.fromkeys(hexes, paint))
        areas.pop(NO_ONE, None)
        work.document["control"] = areas
        return f"Give {spoken(hexes)} to {side_names(work.document).get(paint, 'no one')}"


class PaintWorks(OnAreas):
    title = "Works"
    button = "Dig"
    hint = "Click or drag over the hexes that start dug in. Level 0 fills the works in."
    level = forms.IntegerField(min_value=0, max_value=99, initial=1)
    field_order = ["level", "where"]

    def apply(self, work: Work) -> str:
        level, hexes = self.cleaned_data["level"], self.cleaned_data["where"]
        works = work.document.get("works", {}) | {str(hex): level for hex in sorted(hexes)}
        work.document["works"] = {hex: level for hex, level in works.items() if level}
        return f"Set works in {spoken(hexes)} to level {level}"
