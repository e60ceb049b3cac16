"""Hex names and directions (G1)."""

import re
from enum import StrEnum
from functools import cache, lru_cache
from string import ascii_uppercase
from typing import NamedTuple

NAME = re.compile(r"([A-Z]{1,3})([1-9][0-9]{0,3})")
SHARED = 512
"""The columns and rows for which `hex_at` keeps its hexes: more than the largest map has."""


class Layout(StrEnum):
    """Which way up the hexes are. Each layout is the other with columns and rows exchanged."""

    POINTY = "pointy"
    FLAT = "flat"


class Direction(StrEnum):
    """A board has six of these: see `Board.directions`."""

    N = "N"
    NE = "NE"
    E = "E"
    SE = "SE"
    S = "S"
    SW = "SW"
    W = "W"
    NW = "NW"


class Hex(NamedTuple):
    """A place on the map. Columns and rows count from 1, at the north-west corner."""

    column: int
    row: int

    def __str__(self) -> str:
        return f"{_letters(self.column)}{self.row}"

    def transposed(self) -> "Hex":
        return Hex(self.row, self.column)


@lru_cache(maxsize=4096)
def _letters(column: int) -> str:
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
