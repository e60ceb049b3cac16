"""The forms of an annotation. The map's script posts them too, with pairs in place of hexes."""

import re
from typing import Any

from django import forms

from campaign.maps.annotations.figures import KEY, LONGEST_TEXT, MOST_POINTS, points_named
from campaign.models.annotations import COLORS, KINDS
from wargame.cartography.overlays.annotations import Color, Figure, Kind
from wargame.rulebook.map.area_map import AreaMap
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.places import LONGEST_AREA_NAME

BETWEEN_PLACES = re.compile(r"[\s;]+|,(?![0-9])")
AREA_OR_PAIR = re.compile(r"[0-9]+,[0-9]+|[^,\s][^,]*")


class FigureForm(forms.Form):
    text = forms.CharField(
        required=False,
        max_length=max(LONGEST_TEXT.values()),
        help_text=f"A note of up to {LONGEST_TEXT[Kind.NOTE]} characters, or a name of up to "
        f"{LONGEST_TEXT[Kind.LINE]}.",
    )
    points = forms.CharField(
        label="Hexes",
        max_length=(LONGEST_AREA_NAME + 2) * MOST_POINTS,
        help_text="One for a note. For an arrow or a line, those that it runs through: C4 D5 F5.",
        widget=forms.TextInput({"autocapitalize": "characters"}),
    )
    color = forms.TypedChoiceField(choices=COLORS, coerce=Color)

    def __init__(self, board: Board, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.board = board
        if isinstance(board.graph, AreaMap):
            points = self.fields["points"]
            points.label, points.widget = "Areas", forms.TextInput()
            points.help_text = "One for a note. For an arrow or a line, several, with commas."

    def clean_points(self) -> tuple[tuple[int, int], ...]:
        split = (
            AREA_OR_PAIR.findall if isinstance(self.board.graph, AreaMap) else BETWEEN_PLACES.split
        )
        names = filter(None, split(self.cleaned_data["points"]))
        try:
            return points_named(self.board, names)
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None


class DrawForm(FigureForm):
    kind = forms.TypedChoiceField(choices=KINDS, coerce=Kind, initial=Kind.NOTE)
    key = forms.RegexField(rf"^{KEY}\Z", required=False, widget=forms.HiddenInput)

    field_order = ["kind"]

    def figure(self) -> Figure:
        return Figure(**{name: self.cleaned_data[name] for name in Figure._fields})


class RevisionForm(forms.Form):
    revision = forms.IntegerField(min_value=0, widget=forms.HiddenInput)


class ChangeForm(FigureForm, RevisionForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["points"].required = self.fields["color"].required = False
        self.fields["points"].label = "Move it to these places"

    def changes(self) -> dict[str, Any]:
        """What is not sent stays as it is. Of the blanks, only the text's is a change."""
        sent = {name: value for name, value in self.cleaned_data.items() if name in self.data}
        return {n: v for n, v in sent.items() if n in Figure._fields and (v or n == "text")}
