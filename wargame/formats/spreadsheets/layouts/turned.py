"""A grid with equipment in its rows and units in its columns, turned into a table of units."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import accumulate, islice, pairwise, takewhile

from wargame.formats.imports import bounds
from wargame.formats.spreadsheets import headings
from wargame.formats.spreadsheets.counts import decimal_mark, read_count
from wargame.formats.spreadsheets.findings import ImportNote
from wargame.formats.spreadsheets.headings import Column
from wargame.formats.spreadsheets.known import Known
from wargame.formats.spreadsheets.layouts.grids import Grid, is_count
from wargame.formats.spreadsheets.layouts.other_rows import TOTAL, split_counts
from wargame.formats.spreadsheets.layouts.tables import Table, titles_above
from wargame.formats.spreadsheets.meanings.kinds import is_a_units_name
from wargame.formats.spreadsheets.sheets import EMPTY, Cell, CellName, Row, Sheet, folded, quoted

CATEGORY = re.compile(r"\b(?:tanks|armou?r|vehicles|artillery|guns|weapons|other)$", re.IGNORECASE)
SURE_CATEGORY = re.compile(
    r"tanks|armou?r|vehicles|transport|(?:afv|apc|ifv|mbt)s?|.*:", re.IGNORECASE
)
LONGEST_CATEGORY = 40


def turned_tables(grid: Grid, label: int, known: Known) -> list[Table]:
    """`label` is the column that names the equipment. Another such starts a table alongside."""
    corner = grid.header.get(label, EMPTY).text

    def names_equipment(at: int, words: list[str]) -> bool:
        alike = corner and grid.header.get(at, EMPTY).text == corner
        return bool(alike) or 2 * sum(map(known.is_equipment, words)) > len(words)

    between = range(grid.counted[0] + 1, grid.counted[-1])
    others = [at for at, words in grid.words.items() if at in between and at > label]
    labels = [label, *(at for at in others if names_equipment(at, grid.words[at]))]
    spans = pairwise([*labels, bounds.MOST_COLUMNS + 1])
    return [_Turning(grid, range(start + 1, end), known).table() for start, end in spans]


class _Turning:
    def __init__(self, grid: Grid, span: range, known: Known) -> None:
        self.grid, self.sheet, self.known, self.label = grid, grid.sheet, known, span.start - 1
        self.notes: list[ImportNote] = []
        self.subtotals: set[int] = set()
        self.lines = {number: self.sheet.rows[number] for number in grid.body}
        self.columns: dict[int, Row] = {at: {} for at in grid.header if at in span}
        for number, row in self.lines.items():
            for at in (at for at in row if at in span):
                self.columns.setdefault(at, {})[number] = row[at]
        self.columns = dict(sorted(self.columns.items()))
        cells = (cell for column in self.columns.values() for cell in column.values())
        self.decimal = decimal_mark(cells, self.sheet.delimiter)

    def table(self) -> Table:
        top, names = self.grid.head[-1], dict(self._names())
        units = {at: self.columns[at] for at in self._units(names)}
        header = {top: Cell(Column.UNIT.value)} | dict(self._equipment(units))
        rows = {
            at: {n: cell for n, cell in column.items() if n in header}
            | ({top: names[at]} if at in names else {})
            for at, column in units.items()
        }
        if sides := self._sides():
            header[self.grid.head[0]] = Cell(Column.SIDE.value)
            for at in sides.keys() & rows.keys():
                rows[at][self.grid.head[0]] = sides[at]
        rows = {at: row for at, row in rows.items() if row}
        corners = (self.sheet.rows[n].get(self.label, EMPTY).text for n in self.grid.head)
        titles = [text for text in corners if text and not _is_a_heading(text)]
        return Table(
            Sheet(self.sheet.name, rows, delimiter=self.sheet.delimiter),
            self.label,
            header,
            rows,
            titles=[*titles, *titles_above(self.sheet, self.grid.head[0])],
            turned=True,
            subtotals=self.subtotals,
            notes=self.notes,
            faults=list(self._split_counts()),
        )

    def _note(self, number: int, at: int, words: str) -> None:
        self.notes.append(ImportNote(CellName(self.sheet.name, number, at), words))

    @cached_property
    def _groups(self) -> Row:
        """The upper row of a header of two, with each cell repeated over its columns."""
        first, last = self.grid.head[0], self.grid.head[-1]
        upper, lower = self.sheet.rows[first], self.sheet.rows[last]
        groups, group, end = {}, EMPTY, 0
        for at in self.columns if first != last else ():
            if at in upper:
                alone = lower.get(at, upper[at]) == upper[at]
                group = EMPTY if alone else upper[at]
                end = self.sheet.spans.get((first, at), at if self.sheet.spans else max(lower))
            if group.text and at <= end:
                groups[at] = group
        return groups

    def _sides(self) -> Row:
        named = all(folded(cell.text) in self.known.sides for cell in self._groups.values())
        return self._groups if named else {}

    def _names(self) -> Iterator[tuple[int, Cell]]:
        """Under a merged "1st Bn", "A Coy" is "A Coy, 1st Bn"."""
        groups = {} if self._sides() else self._groups
        parents = {at: group.text for at, group in groups.items() if is_a_units_name(group.text)}
        for at in self.columns:
            if cell := self.grid.header.get(at):
                text = f"{cell.text}, {parents[at]}" if at in parents else cell.text
                yield at, cell._replace(text=text, merged=False)

    def _units(self, names: Row) -> list[int]:
        """The columns that are not totals, notes or figures about the equipment."""
        top, totals, units = self.grid.head[-1], [], []
        for at, column in self.columns.items():
            name = names.get(at, EMPTY).text
            if not name and not any(map(self._count, column.values())):
                continue
            if TOTAL.search(name) or folded(name) in headings.QUANTITY:
                totals.append(at)
            elif _is_a_figure(name) or not _might_be_a_unit(name, column):
                self._note(top, at, f"the column {quoted(name)} was left out")
            else:
                units.append(at)
        counts = {at: self._counts(self.columns[at]) for at in (*units, *totals)}
        whole = Counter[int]()
        for at in units:
            whole.update(counts[at])
        for at in {units[0], units[-1]} if len(units) > 2 and len(whole) > 1 and not totals else ():
            if counts[at] + counts[at] == whole:
                units.remove(at)
                totals.append(at)
                whole = counts[at]
        for at in totals:
            wrong = len(totals) == 1 and any(whole[n] != count for n, count in counts[at].items())
            differs = ", but is not the sum of the columns" * wrong
            self._note(top, at, f"this column was left out as a total{differs}")
        return units

    def _equipment(self, units: dict[int, Row]) -> Iterator[tuple[int, Cell]]:
        """The rows that are not plainly totals, each with its name."""
        counts = {
            n: self._counts({at: cell for at, cell in row.items() if at in units})
            for n, row in self.lines.items()
        }
        numbers, above, since = list(self.lines), Counter[int](), Counter[int]()
        for index, (number, row) in enumerate(self.lines.items()):
            label, own = row.get(self.label, EMPTY), counts[number]
            said = label.text or " ".join(c.text for at, c in row.items() if at < self.label)
            below = (counts[n] for n in numbers[index + 1 : index + LONGEST_CATEGORY])
            new = not self.known.is_equipment(label.text)
            if not label.text and not own:
                continue
            if new and (TOTAL.search(said) or (not label.text and own in (above, since))):
                self._note(number, self.label, "this row was left out as a total")
                since = Counter()
            elif new and own and _sums_up(label.text, own, below):
                self.subtotals.add(number)
                yield number, label
            else:
                if number in self.sheet.hidden_rows:
                    self._note(number, self.label, "this row is hidden, but was read")
                if not headings.PERSONNEL.search(folded(label.text)):
                    above.update(own)
                    since.update(own)
                yield number, label

    def _split_counts(self) -> Iterator[ImportNote]:
        narrowest = min(self.sheet.widths.get(number, 0) for number in self.lines)
        for number in self.lines:
            if self.sheet.widths.get(number, 0) > narrowest or len(self.lines) == 1:
                for at, words in split_counts(self.sheet, self.grid.head[-1], number, self.columns):
                    yield ImportNote(CellName(self.sheet.name, number, at), words)

    def _counts(self, cells: Row) -> Counter[int]:
        return +Counter({key: self._count(cell) for key, cell in cells.items()})

    def _count(self, cell: Cell) -> int:
        with suppress(ValueError):
            return read_count(cell, self.decimal, 10**12)
        return 0


def _is_a_heading(text: str) -> bool:
    return folded(text) in headings.EQUIPMENT or headings.column_called(text) is not None


def _is_a_figure(name: str) -> bool:
    key = folded(name)
    said = headings.PERSONNEL.search(key) or headings.FIGURES.search(key)
    return key in headings.FOR_PEOPLE or (bool(said) and not is_a_units_name(name))


def _might_be_a_unit(name: str, column: Row) -> bool:
    return is_a_units_name(name) or any(map(is_count, column.values()))


def _sums_up(name: str, own: Counter[int], below: Iterable[Counter[int]]) -> bool:
    """Whether a row is a category with its total. Four guns above four trucks are not one."""
    sure = SURE_CATEGORY.fullmatch(name)
    if not (sure or CATEGORY.search(name) or (name.isupper() and name.replace(" ", "").isalpha())):
        return False
    sums = takewhile(lambda total: total <= own, accumulate(filter(None, below)))
    return own in islice(sums, 0 if sure else 1, None)
