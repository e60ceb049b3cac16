"""Painting terrain, water, control, nations and works, with a brush or by filling."""

from collections.abc import Mapping
from functools import reduce
from operator import or_

from django import forms

from scenarios.drafts import DraftContents
from scenarios.editing.map_tools.hexes import OnPlaces, spoken
from scenarios.editing.operations import chips, side_names, worded
from wargame.formats.json_text import Json
from wargame.formats.place_ranges import as_ranges, places_listed
from wargame.formats.vocabulary import TERRAIN, words_of
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.place_sets import PlaceSet
from wargame.rulebook.map.terrain import FOREST, OPEN

WATER, NO_ONE, FILL = "water", "none", "fill"
BRUSHES = [("0", "1 hex"), ("1", "3 wide"), ("2", "5 wide"), ("4", "9 wide"), (FILL, "Fill")]

Coat = dict[str, PlaceSet]
"""The hexes of each paint. No hex has two."""


def coat_of(board: Board, areas: Mapping[str, list[str]]) -> Coat:
    coat: Coat = {}
    for paint, names in areas.items():
        coat = painted(coat, paint, places_listed(board.graph, names))
    return coat


def painted(coat: Coat, paint: str, hexes: PlaceSet) -> Coat:
    elsewhere = ~hexes
    others = {each: had & elsewhere for each, had in coat.items()}
    return others | {paint: coat[paint] | hexes if paint in coat else hexes}


def ranges_in(coat: Coat) -> dict[str, list[str]]:
    return {paint: as_ranges(coat[paint]) for paint in sorted(coat) if coat[paint]}


class Painting(OnPlaces):
    button = "Paint"
    paint = chips("Paint")
    brush = chips("Brush", BRUSHES)
    field_order = ["paint", "brush", "where"]

    def word_for_areas(self) -> None:
        super().word_for_areas()
        self.offer("brush", [("0", "1 area"), ("1", "With its neighbors"), (FILL, "Fill")])

    def covered(self, coat: Coat) -> PlaceSet:
        """The hexes under the brush. A fill spreads over all that looks like where it starts."""
        brush, hexes = (
            self.cleaned_data["brush"],
            PlaceSet.of(self.board.graph, self.cleaned_data["where"]),
        )
        if brush == FILL:
            unpainted = ~reduce(or_, coat.values())
            return reduce(or_, (each.reached_from(hexes) for each in (*coat.values(), unpainted)))
        for _ in range(int(brush)):
            hexes = hexes.grown()
        return hexes

    def with_water(self, coat: Coat, document: Json) -> Coat:
        return painted(
            coat, WATER, places_listed(self.board.graph, document["map"].get("water", []))
        )


class PaintTerrain(Painting):
    title = "Terrain"
    hint = "Drag to paint. No unit enters water. The standard rules ignore other terrain."

    def prepare(self) -> None:
        self.offer("paint", worded([*words_of(self.document).tables[TERRAIN], WATER]))
        self.fields["paint"].initial = FOREST

    def apply(self, work: DraftContents) -> str:
        paint, geography = self.cleaned_data["paint"], work.document.setdefault("geography", {})
        coat = self.with_water(coat_of(self.board, geography.get("terrain", {})), work.document)
        hexes = self.covered(coat)
        areas = ranges_in(painted(coat, paint, hexes))
        areas.pop(OPEN, None)
        work.document["map"]["water"] = areas.pop(WATER, [])
        geography["terrain"] = areas
        return f"Paint {spoken(self.board, hexes)} {paint.replace('_', ' ')}"


class PaintControl(Painting):
    title = "Control"
    hint = "Drag to give ground to a side. Quickest: paint the front line, then fill behind it."

    def prepare(self) -> None:
        self.offer("paint", [*side_names(self.document).items(), (NO_ONE, "No one")])

    def apply(self, work: DraftContents) -> str:
        paint = self.cleaned_data["paint"]
        coat = coat_of(self.board, work.document.get("control", {}))
        hexes = self.covered(self.with_water(coat, work.document))
        areas = ranges_in(painted(coat, paint, hexes))
        areas.pop(NO_ONE, None)
        work.document["control"] = areas
        return (
            f"Give {spoken(self.board, hexes)} to {side_names(work.document).get(paint, 'no one')}"
        )


class PaintNations(Painting):
    title = "Nations"
    hint = "Drag to give a nation its home ground. Add nations under Optional rules."
    is_stroke = False  # It alters the nations in their list.

    def prepare(self) -> None:
        named = [(key, each["name"]) for key, each in _nations_in(self.document).items()]
        self.offer("paint", [*named, (NO_ONE, "No one")])

    def is_possible(self) -> bool:
        return bool(_nations_in(self.document))

    def apply(self, work: DraftContents) -> str:
        paint, nations = self.cleaned_data["paint"], _nations_in(work.document)
        coat = coat_of(self.board, {key: each.get("ground", []) for key, each in nations.items()})
        wet = self.with_water(coat, work.document)
        hexes = self.covered(wet) & ~wet[WATER]
        for key, ground in painted(coat, paint, hexes).items():
            if key in nations and ground != coat[key]:
                nations[key]["ground"] = list(map(str, ground))
        name = nations[paint]["name"] if paint in nations else "no nation"
        return f"Give {spoken(self.board, hexes)} to {name}"


def nations_listed(document: Json) -> list[Json]:
    option = document.get("rules", {}).get("options", {}).get("nations") or {}
    return list(option.get("nations", []))


def _nations_in(document: Json) -> dict[str, Json]:
    """By paint. An id alone could be any text, such as the word for water."""
    return {f"nation-{each['id']}": each for each in nations_listed(document)}


class PaintWorks(OnPlaces):
    title = "Works"
    button = "Dig"
    hint = "Click or drag over the hexes that start dug in. Level 0 fills the works in."
    hint_on_areas = "Click or drag over the areas that start dug in. Level 0 fills the works in."
    level = forms.IntegerField(min_value=0, max_value=99, initial=1)
    field_order = ["level", "where"]

    def apply(self, work: DraftContents) -> str:
        level, hexes = self.cleaned_data["level"], self.cleaned_data["where"]
        works = work.document.get("works", {}) | {str(hex): level for hex in sorted(hexes)}
        work.document["works"] = {hex: level for hex, level in works.items() if level}
        return f"Set works in {spoken(self.board, hexes)} to level {level}"
