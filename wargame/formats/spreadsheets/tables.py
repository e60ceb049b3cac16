"""Finding the tables in a sheet, and what each of their columns holds."""

from collections import defaultdict
from dataclasses import dataclass, field

from wargame.formats.spreadsheets import headings
from wargame.formats.spreadsheets.findings import (
    LEAVE_OUT,
    NEW_TYPE,
    Inquiry,
    Question,
    Topic,
    about,
)
from wargame.formats.spreadsheets.headings import REQUIRED, Column
from wargame.formats.spreadsheets.known import Known
from wargame.formats.spreadsheets.sheets import EMPTY, Cell, Place, Row, Sheet, folded, quoted

LONGEST_NAME = 200
HIGHEST_PRICE = 100_000


@dataclass
class Table:
    """A header and the rows under it. `columns` and `equipment` are filled by `identify`."""

    sheet: Sheet
    top: int
    header: Row
    rows: dict[int, Row] = field(default_factory=dict)
    columns: dict[Column, int] = field(default_factory=dict)
    equipment: dict[int, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        """A column's own name outranks its other names: beside Unit, Name is something else."""
        for names in (headings.NAMED, headings.ALSO_CALLED):
            for at, cell in sorted(self.header.items()):
                if column := names.get(folded(cell.text)):
                    self.columns.setdefault(column, at)

    def cell(self, number: int, column: Column) -> Cell:
        return self.rows[number].get(self.columns.get(column, 0), EMPTY)

    def place(self, number: int, column: Column | int) -> Place:
        at = self.columns.get(column, 1) if isinstance(column, Column) else column
        return Place(self.sheet.name, number, at)

    def add(self, number: int, row: Row) -> None:
        if number == self.top + 1 and self._goes_on_in(row):
            self.header = self.header | row
        else:
            self.rows[number] = row

    def _goes_on_in(self, row: Row) -> bool:
        """A header of two rows has Side and the rest above, and types below a word like Tanks."""
        own = {self.columns[column] for column in REQUIRED if column in self.columns}
        return all(
            cell.text == self.header[at].text if at in own else any(map(str.isalpha, cell.text))
            for at, cell in row.items()
        ) and (len(row) > 1 or min(row) not in self.header)


def tables_in(sheet: Sheet) -> list[Table]:
    """Whatever is above the first header is a title. A second header starts a second table."""
    tables: list[Table] = []
    for number, row in sorted(sheet.rows.items()):
        # A header that is merged down into a second row is not a second header.
        above = sheet.rows.get(number - 1, {})
        fresh = {cell.text for at, cell in row.items() if not cell.merged or above.get(at) != cell}
        if headings.likeness(fresh) >= headings.ENOUGH_FOR_A_HEADER:
            tables.append(Table(sheet, number, row))
        elif tables:
            tables[-1].add(number, row)
    return tables


class Armory:
    """The equipment that columns may name. `added` has the new types, with their prices."""

    def __init__(self, known: Known, inquiry: Inquiry) -> None:
        self.inquiry = inquiry
        self.added: dict[str, int] = {}
        self.spelled: dict[str, list[str]] = defaultdict(list)
        for item in known.equipment:
            self.spelled[folded(item)].append(item)
        self.names = {key: items[0] for key, items in self.spelled.items()}
        self.choices = {NEW_TYPE: "A new type of equipment", LEAVE_OUT: "Leave this column out"}
        self.choices |= {item: item for item in sorted(known.equipment, key=str.casefold)}

    def named(self, heading: str) -> str | None:
        alike = self.spelled.get(folded(heading), [])
        return heading if heading in alike else alike[0] if len(alike) == 1 else None

    def asked(self, heading: str, place: Place) -> str | None:
        subject = about(Topic.COLUMN, heading)
        near = self.inquiry.nearest(subject, self.names)
        words = f"What is the column {quoted(heading)}?"
        answer = self.inquiry.ask(Question(subject, words, self.choices, near))
        if answer is None:
            advice = f"did you mean {near!r}?" if near else "name its type, or leave the column out"
            self.inquiry.fault(place, f"unknown equipment {quoted(heading)}; {advice}")
        elif answer == NEW_TYPE:
            return self._add(heading, self.inquiry.answers.prices.get(subject.key, 0), place)
        return None if answer == LEAVE_OUT else answer

    def _add(self, heading: str, price: int, place: Place) -> str | None:
        if len(heading) > LONGEST_NAME:
            self.inquiry.fault(place, f"is longer than the limit of {LONGEST_NAME} characters")
        elif not 1 <= price <= HIGHEST_PRICE:
            self.inquiry.fault(place, f"{quoted(heading)} needs a price, 1 to {HIGHEST_PRICE:,}")
        else:
            self.added[heading] = price
            self.spelled[folded(heading)].append(heading)
            return heading
        return None


def identify(table: Table, armory: Armory, inquiry: Inquiry) -> None:
    """Say of each column what it holds, or why that cannot be told."""
    used: dict[int, list[int]] = defaultdict(list)
    for number, row in table.rows.items():
        for at in row:
            used[at].append(number)
    taken = {column.value: at for column, at in table.columns.items()}
    for at in sorted((used.keys() | table.header.keys()) - set(table.columns.values())):
        place, heading = table.place(table.top, at), table.header.get(at, EMPTY).text
        counts = any(_might_count(table.rows[number][at]) for number in used[at])
        item = armory.named(heading) or headings.NAMED.get(folded(heading))
        if not heading:
            _unheaded(table, at, used[at], inquiry)
        elif item is None and (not counts or folded(heading) in headings.FOR_PEOPLE):
            inquiry.note(place, f"the column {quoted(heading)} was left out")
        elif item := item or armory.asked(heading, place):
            first = table.place(table.top, taken.setdefault(item, at))
            if taken[item] == at:
                table.equipment[at] = item
            elif _is_another_name(table, heading, item):
                table.equipment[at] = item
                inquiry.note(place, f"{quoted(heading)} was added to the {item} under {first}")
            else:
                inquiry.fault(place, f"is a second column for {item}, after {first}; keep one")


def _is_another_name(table: Table, heading: str, item: str) -> bool:
    """Only an answer gives a type two names. The same heading twice is more likely a slip."""
    names = {folded(table.header[at].text) for at, each in table.equipment.items() if each == item}
    return bool(names) and folded(heading) not in names


def _unheaded(table: Table, at: int, numbers: list[int], inquiry: Inquiry) -> None:
    """Row numbers to the left and remarks to the right are no loss, but a count would be."""
    counts = [number for number in numbers if _numeric(table.rows[number][at].text)]
    if counts and at > min(table.header):
        words = "has a number, but its column has no heading; add one, or clear the cell"
        inquiry.fault(table.place(counts[0], at), words)
    else:
        inquiry.note(table.place(numbers[0], at), "this column has no heading, and was left out")


def _might_count(cell: Cell) -> bool:
    """A column with none of these is not equipment, whatever its heading."""
    return bool(cell.trouble) or any(map(str.isdecimal, cell.text[:2]))


def _numeric(text: str) -> bool:
    return text[:1].isdecimal() and not any(map(str.isalpha, text))
