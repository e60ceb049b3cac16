"""A spreadsheet to fill in, with a column for each of a scenario's types of equipment."""

import csv
import io
from collections.abc import Sequence

from wargame.formats.plain_text import no_formula
from wargame.formats.spreadsheets.headings import REQUIRED, Column
from wargame.formats.spreadsheets.sheets import tidy
from wargame.rulebook.rules.standard import STANDARD

WIDTHS = {Column.FORMATION: 26, Column.UNIT: 30}
EXAMPLES = (
    ("Blue", "1st Division", "1st Division HQ", "hq", "B3", 0),
    ("Blue", "1st Division", "1st Brigade", "brigade", "C3", 100),
    ("Red", "2nd Army", "2nd Army HQ", "hq", "G3", 0),
    ("Red", "2nd Army", "7th Division", "division", "F3", 300),
)


def _rows(equipment: Sequence[str]) -> list[list[str | int | None]]:
    """The examples are a valid order of battle, to be written over."""
    rows: list[list[str | int | None]] = [[*map(str, REQUIRED), *map(tidy, equipment), "Notes"]]
    for *words, count in EXAMPLES:
        counts = [count or None, *[None] * len(equipment)][: len(equipment)]
        rows.append([*words, *counts, None])
    return rows


def as_csv(equipment: Sequence[str]) -> bytes:
    """With a byte order mark, without which Excel misreads UTF-8."""
    safe = [no_formula(tidy(item)) for item in equipment]
    text = io.StringIO()
    csv.writer(text).writerows(_rows(safe))
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(equipment: Sequence[str]) -> bytes:
    # Imported late, so that a server starts without it.
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Forces"
    for row in _rows(equipment):
        sheet.append(row)
    for at, cell in enumerate(sheet[1], 1):
        cell.data_type, cell.font = "s", Font(bold=True)
        column = sheet.column_dimensions[get_column_letter(at)]
        column.width = max(10, len(str(cell.value)) + 3)
        if at <= len(REQUIRED):
            column.width = WIDTHS.get(REQUIRED[at - 1], 10)
            # As text, a unit such as 1-11 does not become a date.
            for each in (column, *sheet[get_column_letter(at)]):
                each.number_format = "@"
    kinds = DataValidation(type="list", formula1=f'"{",".join(STANDARD.kinds)}"')
    kinds.add("D2:D10001")
    sheet.add_data_validation(kinds)
    sheet.freeze_panes = "D2"
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()
