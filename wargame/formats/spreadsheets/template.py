"""A spreadsheet to fill in, with a column for each of a scenario's types of equipment."""

import csv
import io
from collections.abc import Callable

from wargame.formats.plain_text import no_formula
from wargame.formats.spreadsheets.headings import CHOICES_SHEET, MAIN, Column
from wargame.formats.spreadsheets.known import Known
from wargame.formats.spreadsheets.sheets import tidy
from wargame.formats.vocabulary import ARM_SYMBOLS, KINDS, SIZE_SYMBOLS

WIDTHS = {Column.FORMATION: 26, Column.UNIT: 30}
EXAMPLES = (
    ("Blue", "1st Division", "1st Division HQ", "hq", "B3", 0),
    ("Blue", "1st Division", "1st Brigade", "brigade", "C3", 100),
    ("Red", "2nd Army", "2nd Army HQ", "hq", "G3", 0),
    ("Red", "2nd Army", "7th Division", "division", "F3", 300),
)


def _rows(known: Known, text: Callable[[str], str] = tidy) -> list[list[str | int | None]]:
    """The examples are a valid order of battle, to be written over."""
    equipment, board = known.equipment, known.board
    header = [*map(str, MAIN), *map(text, equipment), "Notes"]
    places = {hex: hex for *_, hex, _ in EXAMPLES}
    if board and known.words.on_areas:
        header[MAIN.index(Column.HEX)] = "Area"
        land = [str(area) for area in board.graph if board.is_land(area)] or [""]
        places = {hex: land[0 if side == "Blue" else -1] for side, *_, hex, _ in EXAMPLES}
    rows: list[list[str | int | None]] = [[*header]]
    for *words, hex, count in EXAMPLES:
        counts = [count or None, *[None] * len(equipment)][: len(equipment)]
        rows.append([*words, places[hex], *counts, None])
    return rows


def as_csv(known: Known) -> bytes:
    """With a byte order mark, without which Excel misreads UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(_rows(known, lambda item: no_formula(tidy(item))))
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(known: Known) -> bytes:
    # Imported late, so that a server starts without it.
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Forces"
    header, *examples = _rows(known)
    for row in ([*header, Column.ARM.value, Column.SIZE.value], *examples):
        sheet.append(row)
    for at, cell in enumerate(sheet[1], 1):
        cell.data_type, cell.font = "s", Font(bold=True)
        column = sheet.column_dimensions[get_column_letter(at)]
        column.width = max(10, len(str(cell.value)) + 3)
        if at <= len(MAIN):
            column.width = WIDTHS.get(MAIN[at - 1], 10)
            # As text, a unit such as 1-11 does not become a date.
            for each in (column, *sheet[get_column_letter(at)]):
                each.number_format = "@"
    # A list that is written in a rule may have only 255 characters, so these are on a sheet.
    lists = book.create_sheet(CHOICES_SHEET)
    lists.sheet_state = "hidden"
    offered = {
        KINDS: MAIN.index(Column.KIND),
        ARM_SYMBOLS: len(header),
        SIZE_SYMBOLS: len(header) + 1,
    }
    for number, (table, before) in enumerate(offered.items(), 1):
        words, letter = known.words.tables[table], get_column_letter(before + 1)
        lists.append(words)
        cells = f"{CHOICES_SHEET}!$A${number}:${get_column_letter(len(words))}${number}"
        rule = DataValidation(type="list", formula1=cells)
        rule.add(f"{letter}2:{letter}10001")
        sheet.add_data_validation(rule)
    sheet.freeze_panes = "D2"
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()
