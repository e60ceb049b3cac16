"""CSV files and pasted cells."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import compress, count, islice

from wargame.formats.faults import BadFile, Fault
from wargame.formats.imports import bounds
from wargame.formats.spreadsheets import headings
from wargame.formats.spreadsheets.sheets import Cell, Sheet, tidy

DELIMITERS = ",;\t|"
SEARCHED = 100_000
DECLARED = re.compile(r'"?sep=(.)"?[,;\t ]*(?:\r\n|\r|\n)', re.IGNORECASE)
KEPT_AS_TEXT = re.compile(r"""="(.*)"|'([^']+)""")
OPEN_QUOTE = "opens a quote that takes in the rows below it; close or remove the quote"

Likeness = Callable[[Iterable[str]], int]
"""How much a line's cells look like the header that is wanted."""


def read_delimited(text: str, likeness: Likeness = headings.tabularity) -> Sheet:
    # Excel does not count the sep= line as a row, so cells are named as it shows them.
    if declared := DECLARED.match(text):
        text = text[declared.end() :]
    offered = (declared[1] if declared and declared[1] not in '"\r ' else "") + DELIMITERS
    delimiter = max(offered, key=lambda each: _best_heading(text[:SEARCHED], each, likeness))
    breaks = max(text.count("\n"), text.count("\r"))
    bounds.within(text.count(delimiter) + breaks, bounds.MOST_DELIMITERS, "cells, empty or not")
    sheet = Sheet(delimiter=delimiter)
    cell = cache(partial(_cell, delimiter=delimiter))
    for number, values in _filled_lines(text, delimiter).items():
        sheet.widths[number] = len(values)
        filled = zip(compress(count(1), values), map(cell, filter(None, values)), strict=True)
        if row := {at: each for at, each in filled if each.text}:
            bounds.within(max(row), bounds.MOST_COLUMNS, "columns")
            sheet.rows[number] = row
    return sheet


def _filled_lines(text: str, delimiter: str) -> dict[int, list[str]]:
    lines: dict[int, list[str]] = {}
    cells = bounds.Allowance(bounds.MOST_CELLS, "filled cells")
    number = 0
    try:
        for number, values in enumerate(_lines(text, delimiter), 1):
            if any(values):
                lines[number] = values
                bounds.within(len(lines), bounds.MOST_ROWS, "rows")
                cells.spend(len(values) - values.count(""))
    except csv.Error as error:
        cause = f"a cell is longer than the limit of {csv.field_size_limit():,} characters"
        raise BadFile(Fault(f"row {number + 1}", f"{cause}; is a quote left open?")) from error
    return lines


def _lines(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)


def _best_heading(text: str, delimiter: str, likeness: Likeness) -> int:
    """The right delimiter is the one that splits some line into the headings that we need."""
    best = 0
    with suppress(csv.Error):
        for values in islice(_lines(text, delimiter), 1000):
            best = max(best, likeness(map(tidy, set(values))))
    return best


def _cell(value: str, delimiter: str) -> Cell:
    text = tidy(value)
    if text.startswith(("=", "'")) and (kept := KEPT_AS_TEXT.fullmatch(text)):
        text = (kept[1] or kept[2] or "").strip()
    # A quote that is never closed takes in the rows below it, and their units would vanish.
    if "\n" in value or "\r" in value:
        swallowed = any(line.count(delimiter) >= 4 for line in value.splitlines()[1:])
        return Cell(text, trouble=OPEN_QUOTE if swallowed else "")
    return Cell(text)
