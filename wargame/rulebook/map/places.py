"""Places and their names: hexes such as C4, and areas such as Komárom (G1)."""

import re
from enum import StrEnum
from functools import cache, lru_cache
from string import ascii_uppercase
from typing import TYPE_CHECKING, Any, NamedTuple
from unicodedata import normalize

NAME = re.compile(r"([A-Z]{1,3})([1-9][0-9]{0,3})")
SHARED = 512
"""The columns and rows for which `hex_at` keeps its hexes: more than the largest map has."""
LONGEST_AREA_NAME = 50
NOT_IN_A_NAME = r'\x00-\x1f\x7f-\xa0<>&"/\\:;,|?#%*_~`{}\[\]=+@$^'
"""These part the names in a list, or mean something in markup, an address or a spreadsheet."""
AREA_NAME = re.compile(rf"(?![-. ])[^{NOT_IN_A_NAME}]{{1,{LONGEST_AREA_NAME}}}(?<! )")


class Direction(StrEnum):
    """A grid of hexes has six of these: see `HexGrid.directions`."""

    N = "N"
    NE = "NE"
    E = "E"
    SE = "SE"
    S = "S"
    SW = "SW"
    W = "W"
    NW = "NW"


class Place:
    """Where a unit can stand. Its text is its name, and the places of one map can be sorted.

    A field that holds one is called `hex` on either kind of map, as it is in files and the API.
    """

    __slots__ = ()

    if TYPE_CHECKING:

        def __lt__(self, other: Any) -> bool: ...


class _Coordinates(NamedTuple):
    column: int
    row: int


class Hex(_Coordinates, Place):
    """Columns and rows count from 1, at the north-west corner."""

    __slots__ = ()

    def __str__(self) -> str:
        return f"{column_letters(self.column)}{self.row}"

    def transposed(self) -> "Hex":
        return Hex(self.row, self.column)


class Area(str, Place):
    """A place of any shape, which is known by its name."""

    __slots__ = ()


Leg = Place | Direction
"""One step of an order, as written: the place that it enters or, on hexes, the way that it goes."""


@lru_cache(maxsize=4096)
def column_letters(column: int) -> str:
    letters = ""
    while column > 0:
        column, letter = divmod(column - 1, 26)
        letters = ascii_uppercase[letter] + letters
    return letters


def hex_at(column: int, row: int) -> Hex:
    """One object for each hex, which saves memory, and which sets and mappings find faster."""
    return _column(column)[row] if 0 <= column < SHARED and 0 <= row < SHARED else Hex(column, row)


@cache
def _column(column: int) -> list[Hex]:
    return [Hex(column, row) for row in range(SHARED)]


@lru_cache(maxsize=65536)
def hex_named(name: str) -> Hex:
    """The hex with a name such as C4 or AB12."""
    match = NAME.fullmatch(name)
    if not match:
        raise ValueError(f"{name[:40]!r} is not a hex name such as C4 or AB12")
    column = 0
    for letter in match[1]:
        column = column * 26 + ascii_uppercase.index(letter) + 1
    return hex_at(column, int(match[2]))


def area_named(name: str) -> Area:
    """No area is named like a hex or a direction, so a name alone says which it is."""
    if NAME.fullmatch(name) or name in Direction.__members__:
        raise ValueError(f"{name!r} would be taken for a hex or a direction, so no area has it")
    if not (AREA_NAME.fullmatch(name) and name.isprintable()):
        raise ValueError(
            f"{name[:60]!r} is not the name of an area, which has up to {LONGEST_AREA_NAME} "
            "letters, digits, spaces, hyphens, periods, apostrophes and parentheses"
        )
    return Area(normalize("NFC", name))


def as_area_name(text: str) -> Area:
    """The nearest name that an area may have."""
    kept = re.sub(f"[{NOT_IN_A_NAME}]", " ", text.replace("&", " and "))
    name = " ".join("".join(filter(str.isprintable, kept)).split()).lstrip("-. ")
    name = NAME.sub(r"\1 \2", name) if NAME.fullmatch(name) else name
    name = f"Area {name}" if not name or name in Direction.__members__ else name
    return area_named(name[:LONGEST_AREA_NAME].rstrip())


@lru_cache(maxsize=65536)
def place_named(name: str) -> Place:
    """For a name from a file or the database. `Graph.find` takes what people type."""
    return hex_named(name) if NAME.fullmatch(name) else area_named(name)


def leg_named(name: str) -> Leg:
    return Direction(name) if name in Direction.__members__ else place_named(name)
