"""Drawing, naming and erasing rivers and borders, which follow hexsides."""

from collections.abc import Iterator
from itertools import combinations, groupby, pairwise
from math import dist
from statistics import fmean

from django import forms

from campaign.refusal import Refused
from scenarios.drafts import DraftContents
from scenarios.editing.map_tools.hexes import place_on, where
from scenarios.editing.map_tools.roads import (
    DRAW,
    ERASE,
    FOR_KIND,
    KIND,
    NAME,
    LineOperation,
    extend,
    numbered,
    pieces,
)
from scenarios.editing.operations import chips
from wargame.cartography.shapes import center
from wargame.formats.json_text import Json
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.hex_grid import HexGrid, as_hex
from wargame.rulebook.map.places import Hex, hex_named

Hexside = frozenset[Hex]
Corner = frozenset[Hex]
"""The three hexes that meet there, some of which may be off the map."""

STEMS = {"rivers": "River", "borders": "Border"}


def _around(board: Board, hex: Hex) -> list[Hex]:
    assert isinstance(board.graph, HexGrid)
    return board.graph.around(hex)


def _ends(board: Board, side: Hexside) -> list[Corner]:
    one, other = (set(_around(board, hex)) for hex in side)
    return [side | {third} for third in sorted(one & other)]


def _gap(board: Board, *corners: Corner) -> float:
    one, other = (
        [fmean(axis) for axis in zip(*(center(board, hex) for hex in corner), strict=True)]
        for corner in corners
    )
    return dist(one, other)


def _walk(board: Board, at: Corner, goal: Corner) -> Iterator[Corner]:
    while at != goal:
        sides = map(frozenset, combinations(sorted(at), 2))
        onward = [end for side in sides for end in _ends(board, side) if end != at]
        at = min(onward, key=lambda corner: _gap(board, corner, goal))
        yield at


def _stop(board: Board, name: str) -> list[Corner]:
    """Both ends of a hexside such as C4/D4, or one corner such as C4.2, counting clockwise."""
    hex_name, dot, number = name.partition(".")
    if dot and number in set("012345"):
        hex = as_hex(place_on(board, hex_name))
        around = _around(board, hex)
        return [frozenset({hex, around[int(number) - 1], around[int(number)]})]
    if name.count("/") != 1:
        raise forms.ValidationError(f"{name[:40]!r} is not a hexside such as C4/D4.")
    first, second = (as_hex(place_on(board, each)) for each in name.split("/"))
    if board.distance(first, second) != 1:
        raise forms.ValidationError(f"{first} and {second} are not adjacent.")
    return _ends(board, frozenset({first, second}))


def _read(name: str) -> Hexside:
    return frozenset(map(hex_named, name.split("/")))


def _written(side: Hexside) -> str:
    return "/".join(map(str, sorted(side)))


def _meet(board: Board, side: Hexside, other: Hexside) -> bool:
    return len(side ^ other) == 2 and board.distance(*side ^ other) == 1


class DrawRiver(LineOperation):
    title = "Rivers"
    on_maps = HexGrid
    hint = "Drag along the hexsides, from corner to corner. The standard rules ignore rivers."
    line = chips("Line", list(STEMS.items()))
    major = forms.BooleanField(label="Wide", required=False, help_text=FOR_KIND)
    where = where("Along the hexsides", "C1/D1 E6/F6")
    field_order = ["line", "mode"]

    def clean_where(self) -> list[Hexside]:
        """Any gap is closed by the straightest way."""
        board = self.board
        stops = [_stop(board, name) for name in self.board.graph.split(self.cleaned_data["where"])]
        corners: list[Corner] = []
        for stop in stops:
            if corners:
                ends = sorted(stop, key=lambda end: _gap(board, end, corners[-1]))
            else:
                # The first hexside starts at the end that is away from the next.
                onward = stops[:2][-1]
                ends = sorted(stop, key=lambda end: -min(_gap(board, end, c) for c in onward))
                corners.append(ends[0])
            for end in ends:
                for corner in _walk(board, corners[-1], end):
                    extend(corners, corner)
        sides = [start & end for start, end in pairwise(corners)]
        if not any(all(map(board.has, side)) for side in sides):
            raise forms.ValidationError("Drag along at least one hexside between two hexes.")
        return sides

    def apply(self, work: DraftContents) -> str:
        geography = work.document.setdefault("geography", {})
        courses = geography.setdefault(self.cleaned_data["line"], [])
        pens = {DRAW: self._draw, ERASE: self._erase, NAME: self._name, KIND: self._kind}
        return pens[self.cleaned_data["mode"]](courses)

    def _draw(self, courses: list[Json]) -> str:
        given, sides = self.cleaned_data, self.cleaned_data["where"]
        name = given["name"] or numbered(STEMS[given["line"]], {each["name"] for each in courses})
        for old in courses:
            if given["name"] in ("", old["name"]) and old.get("major", False) == given["major"]:
                ends = (_read(old["course"][0]), _read(old["course"][-1]))
                if any(_meet(self.board, end, sides[0]) for end in ends):
                    name = old["name"]
        # A stroke may leave the map and come back, and one off the map has no name to write.
        for on_map, run in groupby(sides, lambda side: all(map(self.board.has, side))):
            if on_map:
                course = list(map(_written, run))
                courses.append({"name": name, "major": given["major"], "course": course})
        return f"Draw {name}"

    def _erase(self, courses: list[Json]) -> str:
        name, erased = self._touched(courses)["name"], set(self.cleaned_data["where"])
        gone = {side for each in courses for side in each["course"] if _read(side) in erased}
        courses[:] = [c | {"course": piece} for c in courses for piece in pieces(c["course"], gone)]
        return f"Erase along {name}"

    def _name(self, courses: list[Json]) -> str:
        name, old = self.new_name(), self._touched(courses)["name"]
        courses[:] = [each | {"name": name} if each["name"] == old else each for each in courses]
        return f"Rename {old} to {name}"

    def _kind(self, courses: list[Json]) -> str:
        course, major = self._touched(courses), self.cleaned_data["major"]
        courses[:] = [each | {"major": major} if each is course else each for each in courses]
        return f"Make {course['name']} {'wide' if major else 'narrow'}"

    def _touched(self, courses: list[Json]) -> Json:
        sides = set(self.cleaned_data["where"])
        for course in reversed(courses):
            if not sides.isdisjoint(map(_read, course["course"])):
                return course
        raise Refused(f"There is no {STEMS[self.cleaned_data['line']].lower()} there.")
