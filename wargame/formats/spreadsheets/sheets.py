"""A sheet of cells, whichever kind of file it came from."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from wargame.formats.plain_text import printable
from wargame.rulebook.map.places import Hex

LONGEST_READ = 1_000
"""Far more than any cell that is used may hold, so only notes are cut short."""
PUNCTUATION = re.compile(r"[\s\-\u200c\u200d\u2010-\u2015\u2212_./()':]+")


class Cell(NamedTuple):
    """`trouble` says why the cell cannot be trusted, which matters only if it is needed."""

    text: str = ""
    is_number: bool = False
    trouble: str = ""
    merged: bool = False


EMPTY = Cell()
Row = dict[int, Cell]


class CellName(NamedTuple):
    """Rows and columns count from 1, as in the spreadsheet."""

    sheet: str
    row: int
    column: int

    def __str__(self) -> str:
        cell = f"cell {Hex(self.column, self.row)}"
        return f"sheet {self.sheet!r}, {cell}" if self.sheet else cell


@dataclass
class Sheet:
    """It holds only the cells that have something in them."""

    name: str = ""
    rows: dict[int, Row] = field(default_factory=dict)
    hidden: bool = False
    hidden_rows: set[int] = field(default_factory=set)
    delimiter: str = ""
    widths: dict[int, int] = field(default_factory=dict)
    """How many cells each line of a text file had, the empty ones included."""
    spans: dict[tuple[int, int], int] = field(default_factory=dict)
    """The last column that a merged cell covers, by its row and first column."""


def tidy(text: str) -> str:
    """Text as it looks on screen: one line, single spaces, and nothing stray."""
    text = " ".join(text[:LONGEST_READ].split())
    if not text.isprintable():
        text = " ".join(printable(text).split())
    return unicodedata.normalize("NFC", text)


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """What is left of a name without its case, spaces, joiners and dashes: `T-80` is `t80`."""
    return PUNCTUATION.sub("", unicodedata.normalize("NFKC", name)).casefold()


def quoted(text: str) -> str:
    return repr(text if len(text) <= 40 else f"{text[:40]}…")
