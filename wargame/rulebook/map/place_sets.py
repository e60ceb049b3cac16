"""Sets of places as the bits of one number, for work that covers a whole map."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any, TypeVar

from wargame.rulebook.map.area_map import AreaMap
from wargame.rulebook.map.graph import Graph
from wargame.rulebook.map.hex_grid import HexGrid
from wargame.rulebook.map.places import Hex, Place, hex_at

T = TypeVar("T")


class Numbering(ABC):
    """Which bit stands for each place of a map."""

    graph: Graph
    size: int
    """In bytes."""
    whole: int
    ring_limit: int = 0
    """For how many steps it pays to spread a whole ring of places at once."""

    @abstractmethod
    def number(self, place: Place) -> int | None:
        """None if it is not on the map."""

    @abstractmethod
    def place(self, number: int) -> Place: ...

    def beside(self, bits: int) -> int:
        return self.bits_of(chain.from_iterable(map(self.graph.adjacent, self.places_in(bits))))

    def bits_of(self, places: Iterable[Place]) -> int:
        marks = bytearray(self.size)
        for number in map(self.number, places):
            if number is not None:
                marks[number >> 3] |= 1 << (number & 7)
        return int.from_bytes(marks, "little")

    def marked(self, marks: Mapping[Place, T], kinds: Iterable[T]) -> dict[T, int]:
        """The places with each of a few kinds of mark, for marks that cover much of the map."""
        digits = {kind: digit for digit, kind in enumerate((None, *kinds))}
        row = bytes(map(digits.__getitem__, map(marks.get, self._highest_first)))
        return {
            kind: int(row.translate(b"0" * digit + b"1" + b"0" * (255 - digit)), 2)
            for kind, digit in digits.items()
            if kind is not None
        }

    @cached_property
    def _highest_first(self) -> list[Any]:
        """With None for each spare bit."""
        places: list[Place | None] = [None] * (8 * self.size)
        for one in re.finditer("1", f"{self.whole:0{len(places)}b}"):
            places[one.start()] = self.place(len(places) - 1 - one.start())
        return places

    def places_in(self, bits: int) -> Iterator[Place]:
        first = max((bits & -bits).bit_length() - 1, 0)
        ones = re.finditer("1", f"{bits >> first:b}"[::-1])
        return (self.place(first + one.start()) for one in ones)


class AreaNumbering(Numbering):
    """In the order in which the areas are listed."""

    def __init__(self, graph: AreaMap) -> None:
        self.graph, self._numbers, self._areas = graph, graph.numbers, list(graph)
        self.size, self.whole = len(graph) // 8 + 1, (1 << len(graph)) - 1

    def number(self, place: Place) -> int | None:
        return self._numbers.get(place)

    def place(self, number: int) -> Place:
        return self._areas[number]


class HexNumbering(Numbering):
    """In reading order. Spare bits end each row, so that no shift carries a hex to the next."""

    def __init__(self, grid: HexGrid) -> None:
        self.graph, self._columns, self._rows = grid, grid.columns, grid.rows
        self._row_size = grid.columns // 8 + 1
        self._stride, self.size = 8 * self._row_size, self._row_size * grid.rows
        self.ring_limit = 2 * (grid.columns + grid.rows)
        row = (1 << grid.columns) - 1
        self.whole = self.joined([row] * grid.rows)
        if grid.flat_topped:
            self._along, self._across = self._stride, 1
            self._even_lines = self.joined([row & int("10" * grid.columns, 2)] * grid.rows)
        else:
            self._along, self._across = 1, self._stride
            self._even_lines = self.joined(row * (n % 2) for n in range(grid.rows))

    def number(self, place: Place) -> int | None:
        if type(place) is not Hex:
            return None
        column, row = place
        on_the_map = 0 < column <= self._columns and 0 < row <= self._rows
        return (row - 1) * self._stride + column - 1 if on_the_map else None

    def place(self, number: int) -> Place:
        row, column = divmod(number, self._stride)
        return hex_at(column + 1, row + 1)

    def beside(self, bits: int) -> int:
        """A hex touches two in each line beside its own, which even lines have further along."""
        along, across, even = self._along, self._across, bits & self._even_lines
        facing = bits | even << along | (bits ^ even) >> along
        return (bits << along | bits >> along | facing << across | facing >> across) & self.whole

    def joined(self, rows: Iterable[int]) -> int:
        """From a number for each row, in which column 1 is the lowest bit."""
        in_bytes = (bits.to_bytes(self._row_size, "little") for bits in rows)
        return int.from_bytes(b"".join(in_bytes), "little")

    def parted(self, bits: int) -> list[int]:
        marks, size = bits.to_bytes(self.size, "little"), self._row_size
        return [int.from_bytes(marks[at : at + size], "little") for at in range(0, self.size, size)]


hex_numbering = lru_cache(maxsize=16)(HexNumbering)


@dataclass(unsafe_hash=True)  # Never changed, but a frozen one takes twice as long to make.
class PlaceSet:
    """Some of a map's places. What is not on the map is left out."""

    numbering: Numbering = field(compare=False)
    bits: int

    @staticmethod
    def of(graph: Graph, places: Iterable[Place] = ()) -> PlaceSet:
        assert isinstance(graph, HexGrid | AreaMap)
        numbering = hex_numbering(graph) if isinstance(graph, HexGrid) else AreaNumbering(graph)
        return PlaceSet(numbering, numbering.bits_of(places))

    def plus(self, places: Iterable[Place]) -> PlaceSet:
        return PlaceSet(self.numbering, self.bits | self.numbering.bits_of(places))

    def __or__(self, other: PlaceSet) -> PlaceSet:
        return PlaceSet(self.numbering, self.bits | other.bits)

    def __and__(self, other: PlaceSet) -> PlaceSet:
        return PlaceSet(self.numbering, self.bits & other.bits)

    def __sub__(self, other: PlaceSet) -> PlaceSet:
        return PlaceSet(self.numbering, self.bits & ~other.bits)

    def __invert__(self) -> PlaceSet:
        return PlaceSet(self.numbering, self.bits ^ self.numbering.whole)

    def __bool__(self) -> bool:
        return bool(self.bits)

    def __len__(self) -> int:
        return self.bits.bit_count()

    def __contains__(self, place: Place) -> bool:
        number = self.numbering.number(place)
        return number is not None and bool(self._bytes[number >> 3] >> (number & 7) & 1)

    def __iter__(self) -> Iterator[Place]:
        return self.numbering.places_in(self.bits)

    def beside(self) -> PlaceSet:
        """Every place that is adjacent to one of these."""
        return PlaceSet(self.numbering, self.numbering.beside(self.bits))

    def grown(self) -> PlaceSet:
        return self | self.beside()

    def reached_from(self, starts: PlaceSet) -> PlaceSet:
        """Those that are joined, within this set, to any of the starts."""
        numbering, ring = self.numbering, self.bits & starts.bits
        left = self.bits ^ ring
        for _ in range(numbering.ring_limit):
            if not (ring := numbering.beside(ring) & left):
                return PlaceSet(numbering, self.bits ^ left)
            left ^= ring
        # Each ring costs as much as the whole map, so the rest of a maze is walked.
        room, seen = PlaceSet(numbering, left), set(walked := list(numbering.places_in(ring)))
        for place in walked:
            onward = [n for n in numbering.graph.adjacent(place) if n not in seen and n in room]
            walked += onward
            seen.update(onward)
        return (self - room).plus(walked)

    @cached_property
    def _bytes(self) -> bytes:
        """To test one bit of a number, Python would copy it all."""
        return self.bits.to_bytes(self.numbering.size, "little")
