"""A table with a row for each unit, however the sheet had it."""

from dataclasses import dataclass, field
from itertools import takewhile

from wargame.formats.spreadsheets import headings
from wargame.formats.spreadsheets.findings import ImportNote
from wargame.formats.spreadsheets.headings import MAIN, Column
from wargame.formats.spreadsheets.sheets import EMPTY, Cell, CellName, Row, Sheet, folded


@dataclass
class Table:
    """A header and the rows under it. `equipment` is filled by `identify`."""

    sheet: Sheet
    top: int
    header: Row
    rows: dict[int, Row] = field(default_factory=dict)
    titles: list[str] = field(default_factory=list)
    """What is written above it or in its corner, the nearest first."""
    turned: bool = False
    """Whether its rows are the sheet's columns."""
    subtotals: set[int] = field(default_factory=set)
    """The columns that seem to add up those after them."""
    origins: dict[tuple[int, int], CellName] = field(default_factory=dict)
    """Where a cell was, if it was moved here from elsewhere."""
    notes: list[ImportNote] = field(default_factory=list)
    faults: list[ImportNote] = field(default_factory=list)
    name: str = ""
    """What questions call it. One that is alone in its file needs none."""
    columns: dict[Column, int] = field(default_factory=dict)
    equipment: dict[int, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for names in headings.NAMES:
            for at, cell in sorted(self.header.items()):
                if column := names.get(folded(cell.text)):
                    self.columns.setdefault(column, at)

    @property
    def row_word(self) -> str:
        return "column" if self.turned else "row"

    @property
    def column_word(self) -> str:
        return "row" if self.turned else "column"

    def cell(self, number: int, column: Column) -> Cell:
        return self.rows[number].get(self.columns.get(column, 0), EMPTY)

    def place(self, number: int, column: Column | int) -> CellName:
        """A column that the table lacks is spoken of at the unit's name."""
        if isinstance(at := column, Column):
            at = self.columns.get(at) or self.columns.get(Column.UNIT, 1)
        row_and_column = (at, number) if self.turned else (number, at)
        return self.origins.get((number, at)) or CellName(self.sheet.name, *row_and_column)

    def places(self, number: int) -> dict[int, CellName]:
        """Of each cell in the header or a row that is filled, or might have had to be."""
        row = self.header if number == self.top else self.rows[number]
        return {at: self.place(number, at) for at in (*row, *self.columns.values())}

    def add(self, number: int, row: Row) -> None:
        if number == self.top + 1 and self._goes_on_in(row):
            self.header = self.header | row
        else:
            self.rows[number] = row

    def _goes_on_in(self, row: Row) -> bool:
        """A header of two rows has Side and the rest above, and types below a word like Tanks."""
        own = {self.columns[column] for column in MAIN if column in self.columns}
        return all(
            cell.text == self.header[at].text if at in own else any(map(str.isalpha, cell.text))
            for at, cell in row.items()
        ) and (len(row) > 1 or min(row) not in self.header)


def headed_tables(sheet: Sheet) -> list[Table]:
    """Whatever is above the first header is a title. A second header starts a second table."""
    tables: list[Table] = []
    for number, row in sorted(sheet.rows.items()):
        # A header that is merged down into a second row is not a second header.
        above = sheet.rows.get(number - 1, {})
        fresh = {cell.text for at, cell in row.items() if not cell.merged or above.get(at) != cell}
        if headings.likeness(fresh) >= headings.ENOUGH_FOR_A_HEADER:
            tables.append(Table(sheet, number, row, titles=titles_above(sheet, number)))
        elif tables:
            tables[-1].add(number, row)
    return tables


def titles_above(sheet: Sheet, top: int) -> list[str]:
    """The lone cells just above a header, the nearest first."""
    rows = filter(None, (sheet.rows.get(top - up) for up in range(1, 7)))
    return [row[min(row)].text for row in takewhile(lambda row: len(row) == 1, rows)]
