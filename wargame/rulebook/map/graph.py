"""`Graph`: the places of a map, which of them touch, and where each lies."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import ClassVar, NamedTuple

from wargame.rulebook.map.places import Leg, Place


class Terms(NamedTuple):
    """What a kind of map calls its places."""

    one: str
    many: str
    a: str
    """With its article."""

    @property
    def words(self) -> dict[str, str]:
        """For a sentence that has `{place}`, `{places}` or `{a_place}` in it."""
        return {"place": self.one, "places": self.many, "a_place": self.a}


class Graph(ABC):
    """A `HexGrid` or an `AreaMap`. The rules ask it nothing else, and so are the same on both."""

    terms: ClassVar[Terms]

    @abstractmethod
    def __iter__(self) -> Iterator[Place]: ...

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def __contains__(self, place: object) -> bool: ...

    @abstractmethod
    def adjacent(self, place: Place) -> tuple[Place, ...]:
        """Clockwise from the north, water included."""

    @abstractmethod
    def center(self, place: Place) -> complex:
        """In hexes' widths, east (real) and north (imaginary) of some fixed point."""

    @abstractmethod
    def distance(self, start: Place, end: Place) -> int:
        """The count of steps, ignoring water and control."""

    @abstractmethod
    def within(self, place: Place, reach: int) -> tuple[Place, ...]:
        """The places at that distance or less, sorted."""

    @abstractmethod
    def aside(self, start: Place, place: Place, goal: Place) -> float:
        """A measure of how far a place lies off a straight line, to settle ties between routes."""

    def way(self, start: Place, end: Place) -> complex:
        """From center to center, as `center` measures it, and the short way if the map wraps."""
        return self.center(end) - self.center(start)

    def zigzag(self, start: Place, end: Place) -> float:
        """The way east or west plus the way north or south, in hexes' widths or about that."""
        way = self.way(start, end)
        return abs(way.real) + abs(way.imag)

    @abstractmethod
    def follow(self, start: Place, leg: Leg) -> Place | None:
        """Where a step of an order leads, which may be off the map. None if it is no step."""

    @abstractmethod
    def leg(self, start: Place, end: Place) -> Leg:
        """How an order writes the step to an adjacent place."""

    @abstractmethod
    def find(self, typed: str) -> Place | None:
        """The place whose name someone has typed, in any case."""

    @property
    @abstractmethod
    def example(self) -> str:
        """A place's name, for a hint."""

    def read(self, typed: str) -> Place:
        """As `find`, but raises `ValueError`, with words."""
        if place := self.find(typed):
            return place
        raise ValueError(f"the map has no {self.terms.one} called {typed.strip()[:50]!r}")

    def split(self, typed: str) -> list[str]:
        """The names in a list. Commas part them, and so do spaces if no name has any."""
        return [name for part in re.split("[,\n]", typed) if (name := part.strip())]

    def bearing(self, start: Place, end: Place) -> int:
        """From center to center, in degrees clockwise from north."""
        way = self.way(start, end)
        return round(math.degrees(math.atan2(way.real, way.imag))) % 360


def swing(line: int, bearing: int) -> int:
    """How many degrees a bearing lies clockwise of a line, from -179 to 180."""
    return 180 - (180 + line - bearing) % 360
