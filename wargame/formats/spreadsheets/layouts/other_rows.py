"""The rows of a table that are not units: totals, banners and footnotes."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from wargame.formats.spreadsheets.counts import DASHES
from wargame.formats.spreadsheets.headings import Column
from wargame.formats.spreadsheets.layouts.tables import Table
from wargame.formats.spreadsheets.sheets import EMPTY, Sheet

TOTAL = re.compile(
    r"\b(?:(?:sub-?)?totals?|sum|(?:zwischen|gesamt)?summe|(?:ins)?gesamt|totaal|totale)\b|^[Σ∑]$",
    re.IGNORECASE,
)
FOOTNOTE = re.compile(r"[#*†]|//|(?:notes?|sources?)\b", re.IGNORECASE)


def places_a_unit(table: Table, number: int) -> bool:
    """Whether a row has a kind or a hex. A totals row may have a count or a dash there."""
    cells = (table.cell(number, Column.KIND), table.cell(number, Column.HEX))
    return any(
        any(map(str.isalpha, cell.text)) and not cell.trouble and not TOTAL.search(cell.text)
        for cell in cells
    )


def says_total(table: Table, number: int) -> bool:
    own = {*table.columns.values()}
    return any(
        TOTAL.search(cell.text)
        for at, cell in table.rows[number].items()
        if at in own or at < min(own) or cell.trouble
    )


def is_rule(table: Table, number: int) -> bool:
    """A line of dashes, as under the header of a table written as text."""
    return all(DASHES.fullmatch(cell.text.strip(":")) for cell in table.rows[number].values())


def is_footnote(table: Table, number: int) -> bool:
    """A lone remark in the first column, marked as one or set off below the table."""
    row = table.rows[number]
    if table.turned or row.keys() != {min(table.header)}:
        return False
    set_off = number == next(reversed(table.rows)) and number - 1 not in table.sheet.rows
    return set_off or bool(FOOTNOTE.match(row[min(row)].text))


class Sums:
    """Running sums of each group of units that a totals row might be adding up."""

    def __init__(self) -> None:
        self.groups: dict[object, Counter[str]] = {}
        self.latest: tuple[object, ...] = ()
        self.totals_seen = 0

    def add(self, holdings: Mapping[str, int], *groups: object) -> None:
        self.latest = (*groups, self.totals_seen, None)
        for group in self.latest:
            self.groups.setdefault(group, Counter()).update(holdings)

    def match(self, totals: Mapping[str, int]) -> bool:
        self.totals_seen += 1
        return any(
            all(self.groups[group][item] == count for item, count in totals.items())
            for group in self.latest
        )


def split_counts(
    sheet: Sheet, top: int, number: int, counted: Iterable[int]
) -> Iterator[tuple[int, str]]:
    """Without quotes, the comma of 1,200 splits the cell and pushes the rest along."""
    if sheet.delimiter == "," and sheet.widths.get(number, 0) > sheet.widths.get(top, 0):
        row = sheet.rows[number]
        for at in counted:
            joined = f"{row.get(at, EMPTY).text},{row.get(at + 1, EMPTY).text}"
            if re.fullmatch(r"[1-9]\d{0,2},\d{3}", joined):
                yield at, f"the row has a cell too many; if {joined} is one, quote it"
