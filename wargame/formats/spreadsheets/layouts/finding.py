"""Finding the tables of a workbook, and telling which way round each is."""

import re

from wargame.formats.imports import bounds
from wargame.formats.limits import MOST_FORMATIONS
from wargame.formats.spreadsheets import headings
from wargame.formats.spreadsheets.findings import Inquiry, Question, Subject, Topic, about
from wargame.formats.spreadsheets.headings import Column
from wargame.formats.spreadsheets.known import Known
from wargame.formats.spreadsheets.layouts.grids import Grid, grids_in
from wargame.formats.spreadsheets.layouts.listed import gathered
from wargame.formats.spreadsheets.layouts.tables import Table, headed_tables, titles_above
from wargame.formats.spreadsheets.layouts.turned import turned_tables
from wargame.formats.spreadsheets.meanings.kinds import is_a_units_name
from wargame.formats.spreadsheets.sheets import EMPTY, Cell, Sheet, folded, quoted

IN_ROWS, IN_COLUMNS = "rows", "columns"
LAYOUTS = {IN_ROWS: "Each row is a unit", IN_COLUMNS: "Each column is a unit"}
DESIGNATION = re.compile(r"[A-Z][A-Za-z]{0,6}[- .]?\d|\d[A-Z]\d|.*\d ?mm\b")
SURE = 0.5
MOST_SAMPLED = 100


def tables_by_sheet(sheets: list[Sheet], known: Known, inquiry: Inquiry) -> dict[str, list[Table]]:
    """Beside a sheet with the usual header, other blocks of numbers are prices and the like."""
    found = {
        sheet.name: [gathered(table, known) or table for table in tables]
        for sheet in sheets
        if (tables := headed_tables(sheet))
    }
    for sheet in () if found else sheets:
        grids = grids_in(sheet, known)
        bounds.within(len(grids), MOST_FORMATIONS, "tables")
        tables = [table for grid in grids for table in _tables(grid, known, inquiry)]
        if tables := [table for table in tables if table.rows]:
            found[sheet.name] = tables
    return found


def _tables(grid: Grid, known: Known, inquiry: Inquiry) -> list[Table]:
    sheet = grid.sheet
    rows = {number: sheet.rows[number] for number in grid.body if number > grid.head[-1]}
    titles = titles_above(sheet, grid.head[0])
    table = Table(sheet, grid.head[-1], grid.header, rows, titles)
    if listed := gathered(table, known):
        return [listed]
    label = _label(grid, known)
    if _is_turned(grid, label, table, known, inquiry):
        return turned_tables(grid, label, known)
    if Column.UNIT not in table.columns:
        table.columns = {column: at for column, at in table.columns.items() if at != label}
        table.columns[Column.UNIT] = label
        table.header = {label: Cell(Column.UNIT.value)} | table.header
    return [table]


def _label(grid: Grid, known: Known) -> int:
    """The column that names the rows, as against one of categories or remarks."""

    def merit(at: int) -> tuple[bool, int, int]:
        heading, words = folded(grid.header.get(at, EMPTY).text), set(grid.words[at])
        named = sum(known.is_equipment(each) or is_a_units_name(each) for each in words)
        return heading not in headings.FOR_PEOPLE, named, len(words)

    first = min(at for at in grid.counted if at > min(grid.words))
    return max((at for at in grid.words if at < first), key=merit)


def _is_turned(grid: Grid, label: int, upright: Table, known: Known, inquiry: Inquiry) -> bool:
    def like_equipment(names: list[str]) -> float:
        """From 1, if all are equipment, to -1, if all are units."""
        sample = names[:MOST_SAMPLED]
        votes = (
            known.is_equipment(name) or -is_a_units_name(name) or bool(DESIGNATION.match(name))
            for name in sample
        )
        return sum(votes) / max(len(sample), 1)

    across = [grid.header[at].text for at in grid.counted if at in grid.header]
    score = like_equipment(grid.words[label]) - like_equipment(across)
    score += SURE * (folded(grid.header.get(label, EMPTY).text) in headings.EQUIPMENT)
    score -= SURE * (Column.UNIT in upright.columns)
    guess = IN_COLUMNS if score >= 0 else IN_ROWS
    if abs(score) < SURE:
        name = grid.sheet.name
        words = f"Which way round is {quoted(name) if name else 'the table'}?"
        question = Question(about(Topic.LAYOUT, name), words, LAYOUTS, guess)
        asked = inquiry.ask(question)
        for_all = inquiry.answers.choices.get(Subject(Topic.LAYOUT))
        if not (answer := inquiry.answers.choices.get(question.subject, for_all) or asked):
            inquiry.fault(None, f"it is not clear whether its units are in {' or '.join(LAYOUTS)}")
        guess = answer or guess
    return guess == IN_COLUMNS
