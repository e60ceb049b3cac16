"""The tables of a web page, as one sheet. Text between them becomes rows of one cell."""

from html.parser import HTMLParser

from wargame.formats.faults import BadFile, Fault
from wargame.formats.imports import bounds
from wargame.formats.spreadsheets.sheets import Cell, Row, Sheet, tidy
from wargame.tactical.losses.limits import DEEPEST

BLOCKS = frozenset({"p", "div", "br", "li", "caption", "h1", "h2", "h3", "h4", "h5", "h6"})
UNSEEN = frozenset({"script", "style", "title", "template"})


def read_html(text: str) -> Sheet:
    page = _Page()
    try:
        # It is not closed, since only a broken tag can be left, and that is slow to mend.
        page.feed(f"{text}<table>")
    except (AssertionError, ValueError) as error:
        raise BadFile(Fault("", "is a damaged web page; copy its table, and paste that")) from error
    if page.tables < 2:
        raise BadFile(Fault("", "is a web page or XML with no table in it"))
    return page.sheet


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.sheet, self.tables, self.depth = Sheet(), 0, 0
        self.number, self.column = 1, 1
        self.row: Row = {}
        self.text: list[str] = []
        self.span: tuple[int, int] | None = None
        """The open cell's columns and rows."""
        self.above: dict[int, tuple[int, Cell]] = {}
        """By column, a cell that reaches down, and the last row that it covers."""
        self.unseen = ""
        self.cells = bounds.Allowance(bounds.MOST_CELLS, "cells")

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in UNSEEN:
            self.unseen = tag
        elif tag in ("td", "th"):
            self._end_cell()
            given = dict(attrs)
            self.span = _span(given.get("colspan")), _span(given.get("rowspan"))
        else:
            self._boundary(tag)
            if tag == "table":
                self.tables, self.depth = self.tables + 1, self.depth + 1
                bounds.within(self.depth, DEEPEST, "levels of nesting")

    def handle_endtag(self, tag: str) -> None:
        if tag == self.unseen:
            self.unseen = ""
        elif tag in ("td", "th"):
            self._end_cell()
        else:
            self._boundary(tag)
            self.depth -= tag == "table" and self.depth > 0

    def handle_data(self, data: str) -> None:
        if not self.unseen:
            self.text.append(data)

    def _boundary(self, tag: str) -> None:
        if tag in BLOCKS and self.span:
            self.text.append(" ")
        elif tag in BLOCKS or tag in ("tr", "table"):
            self._end_cell()
            self._end_row()
            if tag == "table":
                self.above.clear()
                self.number += 1

    def _end_cell(self) -> None:
        text, span = tidy("".join(self.text)), self.span
        self.text, self.span = [], None
        if span or text:
            self._take_from_above()
            across, down = span or (1, 1)
            self.cells.spend()
            bounds.within(self.column, bounds.MOST_COLUMNS, "columns")
            cell = self.row[self.column] = Cell(text, merged=across > 1 or not span)
            if down > 1:
                self.above[self.column] = (self.number + down - 1, cell)
            self.column += across

    def _take_from_above(self) -> None:
        while (held := self.above.get(self.column)) and held[0] >= self.number:
            self.cells.spend()
            self.row[self.column] = held[1]
            self.column += 1

    def _end_row(self) -> None:
        if self.row:
            self._take_from_above()
            if filled := {at: cell for at, cell in self.row.items() if cell.text}:
                self.sheet.rows[self.number] = filled
                bounds.within(len(self.sheet.rows), bounds.MOST_ROWS, "rows")
            self.number += 1
        self.row, self.column = {}, 1


def _span(value: str | None) -> int:
    return max(int(value), 1) if value and value.isdecimal() and len(value) < 5 else 1
