"""Tables as CSV and XLSX files, in which no text can act as a formula."""

import io
from collections.abc import Sequence
from typing import NamedTuple

from wargame.formats.plain_text import FORMULA, csv_file, one_line

Value = str | int | None
WIDEST_COLUMN = 70


class Sheet(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Value]]


def as_csv(sheet: Sheet) -> bytes:
    return csv_file([sheet.header, *sheet.rows])


def as_xlsx(sheet: Sheet) -> bytes:
    # Imported late, so that a server starts without it.
    from openpyxl import Workbook
    from openpyxl.cell import Cell, WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    def cell_of(value: Value, font: Font | None = None) -> Cell:
        cell = WriteOnlyCell(page, value)
        if isinstance(value, str):
            # The prefix keeps it text even when someone edits the cell.
            cell.data_type, cell.quotePrefix = "s", bool(FORMULA.match(value))
        if font:
            cell.font = font
        return cell

    book, file = Workbook(write_only=True), io.BytesIO()
    page, (header, *rows) = book.create_sheet(sheet.title), _plain_rows(sheet)
    page.freeze_panes = "A2"
    for column, values in enumerate(zip(header, *rows, strict=True), 1):
        width = min(max(len(str(value or "")) for value in values) + 3, WIDEST_COLUMN)
        page.column_dimensions[get_column_letter(column)].width = width
    page.append([cell_of(value, Font(bold=True)) for value in header])
    for row in rows:
        page.append([None if value is None else cell_of(value) for value in row])
    book.save(file)
    return file.getvalue()


def _plain_rows(sheet: Sheet) -> list[list[Value]]:
    return [
        [one_line(value) if isinstance(value, str) else value for value in row]
        for row in (sheet.header, *sheet.rows)
    ]
