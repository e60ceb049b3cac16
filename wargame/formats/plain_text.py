"""Users' text, for places that have no way to escape it."""

import csv
import io
import re
from collections.abc import Iterable

Cell = str | float | None
UNRULY = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
"""Control codes, line breaks, and the marks that would turn the text that follows around."""
JOINERS = re.compile(
    r"(?<=[^\x00-\u058f\s\u200b-\u206f\ufeff])([\u200c\u200d\U000e0020-\U000e007f]+)"
)
"""Invisible, but part of the spelling in Arabic and Indic scripts, and of joined emoji and flags.
After a Latin, Greek or Cyrillic letter they are strays."""
FORMULA = re.compile(r"(^|[;,])(?=[\s\"]*[=+\-@＝＋－＠])")
"""After a separator too, since a spreadsheet set up for semicolons would begin a cell there."""


def one_line(text: str) -> str:
    return UNRULY.sub(" ", text)


def printable(text: str, instead: str = "") -> str:
    """With `instead` for each character that does not show, unless it joins others."""
    if text.isprintable():
        return text
    parts = JOINERS.split(text)
    parts[::2] = ("".join(c if c.isprintable() else instead for c in part) for part in parts[::2])
    return "".join(parts)


def no_formula(text: str) -> str:
    """For a cell of a CSV file."""
    return FORMULA.sub(r"\1'", text)


def csv_file(rows: Iterable[Iterable[Cell]]) -> bytes:
    """With a byte order mark, without which Excel does not read it as UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [no_formula(one_line(cell)) if isinstance(cell, str) else cell for cell in row]
        for row in rows
    )
    return text.getvalue().encode("utf-8-sig")
