"""Finding the tables in a sheet: their titles, headers, sections and rows."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from wargame.formats.spreadsheets.sheets import Row, Sheet, folded
from wargame.tactical.losses.debriefing import clean_name
from wargame.tactical.losses.sides import SideNames, side_named
from wargame.tactical.losses.tables.headings import Role, is_header, role_of

NUMBER = re.compile(r"[-+]?\d[\d.,' ’]*%?")
RULE = re.compile(r"[-=:+_ ]{3,}")


class NumberedRow(NamedTuple):
    """`section` is the title above it, which may name its side."""

    number: int
    cells: Row
    section: str


@dataclass
class Table:
    sheet: Sheet
    header: dict[int, str]
    recognized: bool = False
    lines: list[NumberedRow] = field(default_factory=list)

    @property
    def headings(self) -> dict[int, str]:
        """Each column has one, and no two the same."""
        used, headings = Counter[str](), {}
        for at in sorted({*self.header, *(at for line in self.lines for at in line.cells)}):
            text = self.header.get(at) or f"Column {at}"
            used[folded(text)] += 1
            headings[at] = text if used[folded(text)] == 1 else f"{text} #{used[folded(text)]}"
        return headings

    def texts(self, at: int) -> Iterator[str]:
        return (line.cells[at].text for line in self.lines if at in line.cells)

    def has_numbers(self, at: int) -> bool:
        return any(map(NUMBER.fullmatch, self.texts(at)))


def tables_in(sheet: Sheet, names: SideNames) -> list[Table]:
    tables: list[Table] = []
    section = sheet.name if side_named(sheet.name, names) else ""
    rows, title, last = list(_rows(sheet)), "", 0
    for (number, row), (_, below) in zip(rows, [*rows[1:], (0, {})], strict=False):
        table, apart, last = tables[-1] if tables else None, number > last + 1, number
        texts = {at: clean_name(cell.text) for at, cell in row.items()}
        if len(row) == 1:
            [(at, text)] = texts.items()
            if side_named(text, names):
                section, title = text, ""
                continue
            if not table or row[at].merged or apart or _is_known_header(below, names):
                title = text
                continue
        is_data = table and _names_its_side(table, texts, names)
        if (
            table
            and not (table.lines or apart or is_data)
            and (both := _under_sides(table, texts, names))
        ):
            table.header = both
            continue
        recognized = _is_known_header(row, names)
        other = _is_other_header(table, row, below, apart or bool(title))
        if (recognized or other) and not is_data:
            tables.append(Table(sheet, texts, recognized))
            # A title that names no side may only follow one that does, as in "Red" and "Tanks".
            if title and (table or not section):
                section = title
        else:
            if not table:
                tables.append(Table(sheet, {}))
            section = title or section
            tables[-1].lines.append(NumberedRow(number, row, section))
        title = ""
    return [table for table in tables if table.lines or table.recognized]


def _rows(sheet: Sheet) -> Iterator[tuple[int, Row]]:
    """Without the lines that are drawn under a header in plain text."""
    for number, row in sorted(sheet.rows.items()):
        if not all(RULE.fullmatch(cell.text) for cell in row.values()):
            yield number, row


def _has_numbers(row: Row) -> bool:
    return any(NUMBER.fullmatch(cell.text) for cell in row.values())


def _is_known_header(row: Row, names: SideNames) -> bool:
    texts = [cell.text for cell in row.values()]
    return len(row) > 1 and not _has_numbers(row) and is_header(texts, names)


def _names_its_side(table: Table, texts: dict[int, str], names: SideNames) -> bool:
    """So `Red, Vehicle, Destroyed` is a row, though each of its words could be a heading."""
    columns = (at for at, text in table.header.items() if role_of(text, names) is Role.SIDE)
    return any(side_named(texts.get(at, ""), names) for at in columns)


def _under_sides(table: Table, texts: dict[int, str], names: SideNames) -> dict[int, str]:
    """A header of two rows as one: `Lost` under `Red` is `Red Lost`. Empty for any other."""
    sides = [at for at, text in table.header.items() if side_named(text, names)]
    roles = {at: role_of(text, names) for at, text in texts.items()}
    if not sides or Role.LOST not in roles.values():
        return {}
    header = dict(table.header)
    for at, text in texts.items():
        above = max((each for each in table.header if each <= at), default=0)
        prefixed = above in sides and roles[at] is not Role.TYPE
        header[at] = f"{table.header[above]} {text}" if prefixed else text
    return header


def _is_other_header(table: Table | None, row: Row, below: Row, apart: bool) -> bool:
    """One with no heading that is known."""
    if len(row) < 2 or _has_numbers(row):
        return False
    if not table or [cell.text for cell in row.values()] == list(table.header.values()):
        return True
    if not table.recognized and len(table.lines) < 5 and len(row) > len(table.headings):
        return True
    return apart and len(row) >= len(below) and _has_numbers(below) and not table.recognized
