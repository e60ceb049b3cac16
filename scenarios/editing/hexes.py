"""Hexes as people type them, and as a scenario file lists them."""

from collections.abc import Set

from django import forms
from pydantic import TypeAdapter, ValidationError

from scenarios.editing.operations import Operation
from wargame.formats.fields import Area, AreaName
from wargame.formats.hex_sets import HexSet
from wargame.formats.sections.board import off_the_map
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.hexes import Hex, hex_named

LONGEST_STROKE = 20_000
"""In characters: a few thousand hexes."""
MOST_RECTANGLES = 50

_AREA: TypeAdapter[Area] = TypeAdapter(AreaName)


def where(label: str, example: str) -> forms.CharField:
    widget = forms.TextInput({"placeholder": example, "autocomplete": "off"})
    return forms.CharField(label=label, max_length=LONGEST_STROKE, widget=widget)


def names_in(text: str) -> list[str]:
    return text.upper().replace(",", " ").split()


def hex_on(board: Board, name: str) -> Hex:
    try:
        hex = hex_named(name)
    except ValueError as error:
        raise forms.ValidationError(f"{error}.") from None
    for fault in off_the_map(board, "", [hex]):
        raise forms.ValidationError(f"{fault.cause}.")
    return hex


def clipped(area: Area, board: Board) -> Area:
    """The part of a rectangle that is on the map. It may hold no hexes at all."""
    if board.has(area.last):
        return area
    return Area(
        area.first, Hex(min(area.last.column, board.columns), min(area.last.row, board.rows))
    )


def whole(board: Board) -> Area:
    return Area(Hex(1, 1), Hex(board.columns, board.rows))


def spoken(hexes: Set[Hex | str] | HexSet) -> str:
    return str(next(iter(hexes))) if len(hexes) == 1 else f"{len(hexes):,} hexes"


def hexes_in(board: Board, text: str) -> set[Hex]:
    """Hexes and rectangles. One that is a single row costs little, and is not counted."""
    names, rectangles = names_in(text), 0
    for name in names:
        rectangles += len({hex_on(board, corner).row for corner in name.split(":", 1)}) > 1
    if rectangles > MOST_RECTANGLES:
        raise forms.ValidationError(f"Give at most {MOST_RECTANGLES} rectangles at a time.")
    try:
        return {hex for name in set(names) for hex in _AREA.validate_python(name).hexes()}
    except ValidationError as error:
        raise forms.ValidationError(f"{error.errors()[0]['ctx']['error']}.") from None


class OnAreas(Operation):
    is_stroke = True
    where = where("Hexes", "C4 D4 A1:F3")

    def clean_where(self) -> set[Hex]:
        if not (hexes := hexes_in(self.board, self.cleaned_data["where"])):
            raise forms.ValidationError("Name a hex, such as C4.")
        return hexes


class OnOneHex(Operation):
    is_stroke = True
    where = where("Hex", "C4")

    def clean_where(self) -> Hex | None:
        name = self.cleaned_data["where"].upper()
        return hex_on(self.board, name) if name else None
