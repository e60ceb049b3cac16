"""`Operation`: the base form for each change that the editor can make."""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, ClassVar

from django import forms

from campaign.refusal import Refused
from scenarios.drafts import DraftContents
from wargame.formats.fields import validated
from wargame.formats.json_text import Json
from wargame.formats.sections.board import MapSection
from wargame.rulebook.map.area_map import AreaMap
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.graph import Graph
from wargame.rulebook.sides import Side

Choices = Sequence[tuple[Any, str]]

SHAPE = {"areas", "columns", "rows", "hexes", "wraps_at"}


class Operation(forms.Form):
    title: ClassVar[str]
    button: ClassVar[str] = "Apply"
    hint: str = ""
    home: ClassVar[str] = "map"
    """The route of the page that offers it."""
    is_stroke: ClassVar[bool] = False
    """Whether it keeps to what `drafts.change` asks of a stroke."""
    on_maps: ClassVar[type[object]] = Graph
    """The kind of map that it is for."""
    name_in_address = ""

    def __init__(self, document: Json, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.document, self.board = document, grid_of(document)
        self.made = ""
        """The id of whatever it has added."""
        self.prepare()
        if isinstance(self.board.graph, AreaMap):
            self.word_for_areas()

    def word_for_areas(self) -> None:
        """Put right whatever speaks of hexes."""

    def prepare(self) -> None:
        """Fill in whatever choices depend on the scenario."""

    def is_possible(self) -> bool:
        """Whether a page offers it."""
        return True

    def apply(self, work: DraftContents) -> str:
        """Alter the work and say what was done, or raise `Refused`."""
        raise NotImplementedError

    def landing(self) -> tuple[str, ...]:
        """The route to go to afterward, and its arguments."""
        return (self.home,)

    def complaints(self) -> Iterator[str]:
        for name, errors in self.errors.items():
            label = f"{self[name].label}: " if name in self.fields and name != "where" else ""
            yield from (f"{label}{error}" for error in errors)

    def offer(self, name: str, choices: Choices) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices
        if field.initial is None and choices:
            field.initial = choices[0][0]


def chips(label: str, choices: Choices = ()) -> forms.ChoiceField:
    initial = choices[0][0] if choices else None
    return forms.ChoiceField(
        label=label, choices=choices, initial=initial, widget=forms.RadioSelect
    )


def worded(values: Iterable[str]) -> Choices:
    return [(str(value), words_for(value)) for value in values]


def words_for(key: str) -> str:
    """A key such as `hq_return_turns`, as a label."""
    words = " ".join(w.upper() if w in ("hq", "acr") else w for w in key.split("_"))
    return words[:1].upper() + words[1:]


def side_names(document: Json) -> dict[str, str]:
    sides = document.get("sides", {})
    return {side.value: sides.get(side, {}).get("name", side.title()) for side in Side}


def grid_of(document: Json) -> Board:
    """The map's places, with nothing on them."""
    shape = {key: document["map"][key] for key in document["map"].keys() & SHAPE}
    return _bare_board(json.dumps(shape))


@lru_cache(maxsize=4)
def _bare_board(shape: str) -> Board:
    return validated(MapSection, json.loads(shape)).board()


def entry(document: Json, key: str, id: str) -> Json:
    """One of the units or formations."""
    for each in document[key]:
        if each["id"] == id:
            found: Json = each
            return found
    raise Refused(f"That {key[:-1]} is no longer in the scenario.")
