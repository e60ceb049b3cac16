"""Form fields for lists and tables that are typed as text."""

from collections.abc import Callable
from itertools import islice
from typing import Any

from django import forms

from scenarios.editing.map_tools.hexes import LONGEST_STROKE, places_in
from wargame.formats.fields import ranges_of
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.hex_grid import HexGrid
from wargame.rulebook.map.places import place_named


class Typed(forms.CharField):
    """An empty one is an empty list, unless being left out has a meaning of its own."""

    example = ""
    nothing: Callable[[], Any] = list

    def __init__(self, *, nullable: bool = False) -> None:
        super().__init__(required=False, max_length=10 * LONGEST_STROKE)
        self.nullable = nullable
        self.widget.attrs |= {"placeholder": self.example, "spellcheck": "false"}

    def written(self, value: Any) -> str:
        raise NotImplementedError

    def read(self, text: str) -> Any:
        raise NotImplementedError

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, list | dict):
            return value
        return self.written(value) or ("none" if self.nullable else "")

    def clean(self, value: Any) -> Any:
        text = super().clean(value)
        if self.nullable and text.casefold() in ("", "none"):
            return self.nothing() if text else None
        return self.read(text)


class Series(Typed):
    """Numbers or words, in order."""

    def __init__(self, each: forms.Field, separator: str = " ") -> None:
        super().__init__()
        self.each, self.separator = each, separator

    def written(self, value: Any) -> str:
        return self.separator.join(map(str, value))

    def read(self, text: str) -> Any:
        words = text.replace(",", " ").split() if self.separator == " " else text.split(",")
        return [_one(self.each, word.strip()) for word in words if word.strip()]


class Counts(Typed):
    """So many of each of a few things, as in "2 trench, 1 bunker"."""

    def __init__(self, parts: dict[str, forms.Field]) -> None:
        self.parts = parts
        self.example = ", ".join(f"{n} {name}" for n, name in zip((2, 1), parts, strict=False))
        super().__init__()

    def written(self, value: Any) -> str:
        return ", ".join(f"{count} {name}" for name, count in value.items())

    def read(self, text: str) -> Any:
        names = forms.ChoiceField(choices=[(name, name) for name in self.parts])
        counts = {}
        for part in text.split(","):
            count, _, word = part.strip().rpartition(" ")
            name = _one(names, word)
            if name in counts:
                raise forms.ValidationError(f"A line has {name} twice. Keep one.")
            counts[name] = _one(self.parts[name], count or "1")
        return counts


class Amounts(Counts):
    """The same for things with any names, as in "20 T80, 10 M2A2 Bradley"."""

    nothing = dict

    def __init__(self, each: forms.Field) -> None:
        self.each, self.example = each, "20 T80, 10 Troops"
        Typed.__init__(self)

    def read(self, text: str) -> Any:
        counts = {}
        for part in filter(str.strip, text.split(",")):
            count, _, name = map(str.strip, part.strip().partition(" "))
            if not name or name in counts:
                raise forms.ValidationError(
                    f"Give each name once, after its count: {self.example}."
                )
            counts[name] = _one(self.each, count)
        return counts


class OnBoard(Typed):
    def __init__(self, board: Board, *, nullable: bool = False) -> None:
        super().__init__(nullable=nullable)
        self.board = board


class Hexes(OnBoard):
    def __init__(self, board: Board, *, nullable: bool = False) -> None:
        self.example = f"Such as {_some(board)}"
        super().__init__(board, nullable=nullable)

    def written(self, value: Any) -> str:
        between = " " if isinstance(self.board.graph, HexGrid) else ", "
        return between.join(ranges_of(map(place_named, value)))

    def read(self, text: str) -> Any:
        return [str(hex) for hex in sorted(places_in(self.board, text))]


class ByHex(OnBoard):
    """A line for each value, as in "C4 D4 = 5"."""

    widget = forms.Textarea({"rows": 4})
    nothing = dict

    def __init__(self, board: Board, each: forms.Field, *, nullable: bool = False) -> None:
        self.each, self.words = each, dict(getattr(each, "choices", ()))
        sample = getattr(each, "example", next(iter(self.words.values()), 5))
        self.example = f"{_some(board).removesuffix(' A1:F3')} = {sample}"
        super().__init__(board, nullable=nullable)

    def written(self, value: Any) -> str:
        hexes: dict[Any, list[str]] = {}
        for hex, each in value.items():
            shown = self.each.prepare_value(each)
            hexes.setdefault(self.words.get(shown, shown), []).append(hex)
        return "\n".join(f"{Hexes(self.board).written(at)} = {each}" for each, at in hexes.items())

    def read(self, text: str) -> Any:
        table: dict[str, Any] = {}
        for line in filter(str.strip, text.splitlines()):
            where, _, word = map(str.strip, line.partition("="))
            if not (where and word):
                raise forms.ValidationError(f"Write each line like “{self.example}”.")
            value = _one(self.each, word)
            for hex in Hexes(self.board).read(where):
                if table.setdefault(hex, value) != value:
                    raise forms.ValidationError(f"{hex} is on two lines. Keep one.")
        return table


def _some(board: Board) -> str:
    graph = board.graph
    return "C4 D4 A1:F3" if isinstance(graph, HexGrid) else ", ".join(map(str, islice(graph, 2)))


def _one(field: forms.Field, word: str) -> Any:
    if choices := dict(getattr(field, "choices", ())):
        known = {name.casefold(): key for key, words in choices.items() for name in (key, words)}
        if word.casefold() not in known:
            raise forms.ValidationError(f"“{word}” is not one of {', '.join(choices.values())}.")
        return known[word.casefold()]
    try:
        return field.clean(word)
    except forms.ValidationError as error:
        if isinstance(field, Typed):
            raise
        raise forms.ValidationError(f"“{word}”: {error.messages[0]}") from None
