"""Places as people type them, and as a scenario file lists them."""

from collections.abc import Set
from typing import ClassVar

from django import forms
from django.utils.text import capfirst

from scenarios.editing.operations import Operation
from wargame.formats.fields import Rectangle, read_range
from wargame.formats.sections.board import places_on
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.hex_grid import HexGrid, as_hex
from wargame.rulebook.map.place_sets import PlaceSet
from wargame.rulebook.map.places import Hex, Place

LONGEST_STROKE = 60_000
"""In characters: a few thousand places."""
MOST_RECTANGLES = 50


def where(label: str, example: str) -> forms.CharField:
    widget = forms.TextInput({"placeholder": example, "autocomplete": "off"})
    return forms.CharField(label=label, max_length=LONGEST_STROKE, widget=widget)


def place_on(board: Board, name: str) -> Place:
    try:
        return board.graph.read(name)
    except ValueError as error:
        raise forms.ValidationError(f"{capfirst(str(error))}.") from None


def clipped(area: Rectangle, grid: HexGrid) -> Rectangle:
    """The part of a rectangle that is on the map. It may hold no hexes at all."""
    if area.last in grid:
        return area
    last = Hex(min(area.last.column, grid.columns), min(area.last.row, grid.rows))
    return Rectangle(area.first, last)


def spoken(board: Board, places: Set[Place] | PlaceSet) -> str:
    many = board.graph.terms.many
    return str(next(iter(places))) if len(places) == 1 else f"{len(places):,} {many}"


def places_in(board: Board, text: str) -> set[Place]:
    """Places, and rectangles of hexes. One that is a single row costs little and is not counted."""
    names, rectangles = board.graph.split(text), 0
    if not isinstance(board.graph, HexGrid):
        return {place_on(board, name) for name in names}
    for name in names:
        corners = (as_hex(place_on(board, corner)) for corner in name.split(":", 1))
        rectangles += len({corner.row for corner in corners}) > 1
    if rectangles > MOST_RECTANGLES:
        raise forms.ValidationError(f"Give at most {MOST_RECTANGLES} rectangles at a time.")
    try:
        return set(places_on(board, (read_range(name.upper()) for name in set(names))))
    except ValueError as error:
        raise forms.ValidationError(f"{error}.") from None


class OnTheMap(Operation):
    """It takes its places from a field called `where`."""

    is_stroke = True
    label_on_areas: ClassVar[str] = "Areas"
    hint_on_areas: ClassVar[str] = ""

    def word_for_areas(self) -> None:
        self.fields["where"].label = self.label_on_areas
        self.fields["where"].widget.attrs["placeholder"] = self.board.graph.example
        self.hint = self.hint_on_areas or self.hint


class OnPlaces(OnTheMap):
    where = where("Hexes", "C4 D4 A1:F3")

    def clean_where(self) -> set[Place]:
        if not (places := places_in(self.board, self.cleaned_data["where"])):
            graph = self.board.graph
            raise forms.ValidationError(f"Name {graph.terms.a}, such as {graph.example}.")
        return places


class OnOnePlace(OnTheMap):
    label_on_areas = "Area"
    where = where("Hex", "C4")

    def clean_where(self) -> Place | None:
        name = self.cleaned_data["where"]
        return place_on(self.board, name) if name else None
