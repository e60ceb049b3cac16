"""Finding blocks of counts in a sheet that has none of the usual headers."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from wargame.formats.spreadsheets.counts import DASHES
from wargame.formats.spreadsheets.headings import EQUIPMENT, Column, column_called
from wargame.formats.spreadsheets.known import Known
from wargame.formats.spreadsheets.layouts.other_rows import TOTAL
from wargame.formats.spreadsheets.meanings.kinds import is_a_units_name
from wargame.formats.spreadsheets.sheets import Cell, Row, Sheet, folded

NUMBER = re.compile(r"[-+]?\d[\d.,'’ ]*(?:[Ee]\+?\d+)?")
FARTHEST_HEADER = 8
"""How many rows of words may lie between a header and its first counts."""


@dataclass
class Grid:
    """Counts under a header of one or two rows. Either its rows or its columns are units."""

    sheet: Sheet
    head: list[int]
    body: list[int] = field(default_factory=list)

    @cached_property
    def header(self) -> Row:
        return self.sheet.rows[self.head[0]] | self.sheet.rows[self.head[-1]]

    @cached_property
    def counts(self) -> dict[int, list[int]]:
        """The columns in which each row has a count."""
        return {n: found for n in self.body if (found := _counts_in(self.sheet.rows[n]))}

    @cached_property
    def counted(self) -> list[int]:
        return sorted({at for found in self.counts.values() for at in found})

    @cached_property
    def words(self) -> dict[int, list[str]]:
        """What each column of words says beside the counts."""
        found = defaultdict(list)
        for number in self.counts:
            for at, cell in self.sheet.rows[number].items():
                if is_words(cell):
                    found[at].append(cell.text)
        return dict(sorted(found.items()))


def grids_in(sheet: Sheet, known: Known) -> list[Grid]:
    grids: list[Grid] = []
    waiting: list[int] = []
    for number, row in sorted(sheet.rows.items()):
        counts = [] if _is_a_corner(_first(row)) else _counts_in(row)
        last = grids[-1] if grids else None
        if counts and (head := _head(sheet, waiting[-FARTHEST_HEADER:], counts, last, known)):
            before = [n for n in waiting if n < head[0] and _gives_a_detail(sheet.rows[n])]
            grids.append(Grid(sheet, head, [*before, *(n for n in waiting if n > head[-1])]))
        elif counts and last:
            last.body += waiting
        else:
            waiting.append(number)
            continue
        grids[-1].body.append(number)
        waiting = []
    if grids:
        grids[-1].body += waiting
    return grids


def is_words(cell: Cell) -> bool:
    if cell.trouble:
        return False
    return any(map(str.isalpha, cell.text)) or not (is_count(cell) or DASHES.fullmatch(cell.text))


def is_count(cell: Cell) -> bool:
    return bool(cell.trouble or NUMBER.fullmatch(cell.text))


def _counts_in(row: Row) -> list[int]:
    """Numbers to the left of a row's name only number it."""
    name = min((at for at, cell in row.items() if is_words(cell)), default=None)
    if name is None:
        return []
    return [at for at, cell in row.items() if at > name and is_count(cell) and cell.text != "0"]


def _first(row: Row) -> str:
    return row[min(row)].text


def _is_a_corner(text: str) -> bool:
    return folded(text) in EQUIPMENT or column_called(text) is Column.UNIT


def _gives_a_detail(row: Row) -> bool:
    """Such as the side of each unit, in a table whose units are columns."""
    return column_called(_first(row)) not in (None, Column.UNIT) and len(row) > 1


def _head(
    sheet: Sheet, above: list[int], counts: list[int], last: Grid | None, known: Known
) -> list[int]:
    """The rows that head these counts, unless they belong to the last grid."""
    rows = sheet.rows

    def heads(number: int) -> bool:
        row = rows[number]
        covered = sum(at in row and not DASHES.fullmatch(row[at].text) for at in counts)
        if not last:
            return 2 * covered >= len(counts) and (_is_a_corner(_first(row)) or not _counts_in(row))
        if covered and _first(row) == _first(last.header):
            return True
        before = rows.get(number - 1)
        set_off = not before or len(before) == 1 or TOTAL.search(_first(before))
        is_a_row = known.is_equipment(_first(row)) and min(row) not in counts
        named = any(is_a_units_name(row[at].text) for at in counts if at in row)
        covers = 2 * covered >= len(counts) and (covered > 1 or named)
        return bool(set_off and covers and not is_a_row and not _gives_a_detail(row))

    def merit(number: int) -> tuple[bool, bool, int]:
        row = rows[number]
        return any(_is_a_corner(c.text) for c in row.values()), not _gives_a_detail(row), len(row)

    best = max(filter(heads, above), key=merit, default=None)
    if best is None:
        return []
    for upper, lower in ((best, best + 1), (best - 1, best)):
        if upper in above and lower in above and _are_one_header(rows[upper], rows[lower]):
            return [upper, lower]
    return [best]


def _are_one_header(upper: Row, lower: Row) -> bool:
    """The lower row has names where the upper has none, since its cells span several columns."""
    if _gives_a_detail(lower) and not _is_a_corner(_first(lower)):
        return False
    if _gives_a_detail(upper) and upper[min(upper)] != lower.get(min(upper), upper[min(upper)]):
        return False
    spanned = any(at not in upper and at > min(upper) for at in lower)
    return spanned and len(lower) > 1 and max(upper) > min(min(upper), min(lower))
