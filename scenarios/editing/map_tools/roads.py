"""Drawing, naming and erasing roads, which run from hex to hex."""

from collections.abc import Collection, Container, Iterator, Sequence
from itertools import count, groupby
from math import dist
from typing import TypeVar

from django import forms

from campaign.refusal import Refused
from scenarios.drafts import DraftContents
from scenarios.editing.map_tools.hexes import OnTheMap, place_on, spoken, where
from scenarios.editing.operations import chips
from wargame.cartography.geometry import between
from wargame.cartography.shapes import center
from wargame.formats.json_text import Json
from wargame.formats.sections.geography import NUMBERED_HIGHWAY
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.places import Place, place_named

DRAW, ERASE, NAME, KIND = "draw", "erase", "name", "kind"
MODES = [(DRAW, "Draw"), (ERASE, "Erase"), (NAME, "Rename"), (KIND, "Change kind")]
FOR_KIND = "For Draw and Change kind."
LONGEST_LINE = 5000

T = TypeVar("T")


class LineOperation(OnTheMap):
    mode = chips("Pen", MODES)
    name = forms.CharField(max_length=100, required=False, help_text="Optional.")

    def new_name(self) -> str:
        if not self.cleaned_data["name"]:
            raise Refused("Type the new name first.")
        return str(self.cleaned_data["name"])


def extend(line: list[T], place: T) -> None:
    """Going back over the last step takes it back."""
    if line[-2:-1] == [place]:
        line.pop()
    elif line[-1:] != [place]:
        line.append(place)
    if len(line) > LONGEST_LINE:
        raise forms.ValidationError(f"One line may have at most {LONGEST_LINE:,} steps.")


def pieces(line: Sequence[T], erased: Container[T]) -> Iterator[list[T]]:
    return (list(run) for gone, run in groupby(line, erased.__contains__) if not gone)


def numbered(stem: str, taken: Collection[str]) -> str:
    return next(name for number in count(1) if (name := f"{stem} {number}") not in taken)


def another(name: str, taken: Collection[str]) -> str:
    """The map leaves out whatever follows a road's name in brackets."""
    stem = name.partition(" (")[0][:190]
    others = (f"{stem} ({number})" for number in count(2))
    return name if name not in taken else next(each for each in others if each not in taken)


def highways_in(document: Json) -> set[str]:
    """A file that lists none leaves it to the roads' names."""
    listed = document.get("geography", {}).get("highways")
    numbered = filter(NUMBERED_HIGHWAY.match, document["map"].get("roads", ()))
    return set(numbered if listed is None else listed)


def _straight(board: Board, start: Place, end: Place) -> Iterator[Place]:
    at, steps = start, board.distance(start, end)
    if steps >= len(board.graph):
        raise forms.ValidationError(f"No links lead from {start} to {end}.")
    for step in range(1, steps + 1):
        aim = between(center(board, start), center(board, end), step / steps)
        closer = (near for near in board.neighbors(at) if board.distance(near, end) == steps - step)
        at = min(closer, key=lambda near: dist(center(board, near), aim))
        yield at


class DrawRoad(LineOperation):
    title = "Roads"
    hint = (
        "Drag from hex to hex. Starting at a road's end continues it. A unit moves two hexes a "
        "turn along a road."
    )
    hint_on_areas = "Drag from area to area. A unit moves two areas a turn along a road."
    label_on_areas = "Through the areas"
    highway = forms.BooleanField(label="Main road", required=False, help_text=FOR_KIND)
    where = where("Through the hexes", "A4 F4 K9")

    def clean_where(self) -> list[str]:
        """Any gap is closed with a straight line."""
        stops = [
            place_on(self.board, name)
            for name in self.board.graph.split(self.cleaned_data["where"])
        ]
        if self.cleaned_data.get("mode") != DRAW:
            return list(map(str, stops))
        line = stops[:1]
        for stop in stops[1:]:
            for hex in _straight(self.board, line[-1], stop):
                extend(line, hex)
        if len(line) < 2:
            many = self.board.graph.terms.many
            raise forms.ValidationError(f"A road needs two {many}. Drag from one to another.")
        return list(map(str, line))

    def apply(self, work: DraftContents) -> str:
        self.roads: dict[str, list[str]] = work.document["map"].setdefault("roads", {})
        geography = work.document.setdefault("geography", {})
        self.highways = highways_in(work.document)
        pens = {DRAW: self._draw, ERASE: self._erase, NAME: self._name, KIND: self._kind}
        words = pens[self.cleaned_data["mode"]]()
        geography["highways"] = [name for name in self.roads if name in self.highways]
        return words

    def _draw(self) -> str:
        line, name = self.cleaned_data["where"], self.cleaned_data["name"]
        for old, road in self.roads.items():
            alike = name in ("", old) and self.cleaned_data["highway"] == (old in self.highways)
            if alike and len(road) > 1 and line[0] in (road[0], road[-1]):
                self.roads[old] = (road if line[0] == road[-1] else road[::-1]) + line[1:]
                return f"Extend {old}"
        name = another(name, self.roads) if name else numbered("Road", self.roads)
        self._lay(name, line, self.cleaned_data["highway"])
        return f"Draw {name}"

    def _erase(self) -> str:
        hexes = set(self.cleaned_data["where"])
        for name in self._touched():
            for piece in pieces(self.roads.pop(name), hexes):
                if len(piece) > 1:
                    self._lay(another(name, self.roads), piece, name in self.highways)
        return f"Erase roads in {spoken(self.board, set(map(place_named, hexes)))}"

    def _name(self) -> str:
        name, old = self.new_name(), self._touched()[-1]
        road = self.roads.pop(old)
        self._lay(another(name, self.roads), road, old in self.highways)
        return f"Rename {old} to {name}"

    def _kind(self) -> str:
        name, highway = self._touched()[-1], self.cleaned_data["highway"]
        self._lay(name, self.roads[name], highway)
        return f"Make {name} {'a main' if highway else 'an ordinary'} road"

    def _touched(self) -> list[str]:
        hexes = set(self.cleaned_data["where"])
        if names := [name for name, road in self.roads.items() if hexes.intersection(road)]:
            return names
        raise Refused("There is no road there.")

    def _lay(self, name: str, road: list[str], highway: bool) -> None:
        self.roads[name] = road
        (self.highways.add if highway else self.highways.discard)(name)
