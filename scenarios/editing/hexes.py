"""Hexes as people type them, and as a scenario file lists them."""

from collections.abc import Iterable

from django import forms
from pydantic import TypeAdapter, ValidationError

from scenarios.editing.operations import Operation
from wargame.formats.fields import Area, AreaName
from wargame.formats.map_section import off_the_map
from wargame.rulebook.board import Board
from wargame.rulebook.hexes import Hex, hex_named

LONGEST_STROKE = 20_000
"""In characters: a few thousand hexes."""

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


def clipped(areas: Iterable[Area], window: Area) -> list[Area]:
    """The parts of some rectangles that lie in another."""
    (left, top), (right, bottom) = window
    return [
        Area(
            Hex(max(first.column, left), max(first.row, top)),
            Hex(min(last.column, right), min(last.row, bottom)),
        )
        for first, last in set(areas)
        if first.column <= right and last.column >= left and first.row <= bottom and last.row >= top
    ]


def whole(board: Board) -> Area:
    return Area(Hex(1, 1), Hex(board.columns, board.rows))


def listed(board: Board, names: Iterable[str]) -> set[Hex]:
    """Those hexes of a file's list of areas that are on the map."""
    areas = clipped(map(_AREA.validate_python, names), whole(board))
    return {hex for area in areas for hex in area.hexes()}


def spoken(hexes: Iterable[Hex | str]) -> str:
    distinct = set(hexes)
    return str(distinct.pop()) if len(distinct) == 1 else f"{len(distinct):,} hexes"


class OnAreas(Operation):
    where = where("Hexes", "C4 D4 A1:F3")

    def clean_where(self) -> set[Hex]:
        names = names_in(self.cleaned_data["where"])
        for name in names:
            for corner in name.split(":", 1):
                hex_on(self.board, corner)
        try:
            hexes = listed(self.board, names)
        except ValidationError as error:
            raise forms.ValidationError(f"{error.errors()[0]['ctx']['error']}.") from None
        if not hexes:
            raise forms.ValidationError("Name a hex, such as C4.")
        return hexes


class OnOneHex(Operation):
    where = where("Hex", "C4")

    def clean_where(self) -> Hex | None:
        name = self.cleaned_data["where"].upper()
        return hex_on(self.board, name) if name else None
