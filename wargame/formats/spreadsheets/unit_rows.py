"""Reading the rows of a table as units."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from wargame.formats.spreadsheets import other_rows
from wargame.formats.spreadsheets.counts import DASHES, decimal_mark, read_count
from wargame.formats.spreadsheets.delimited import OPEN_QUOTE
from wargame.formats.spreadsheets.findings import Inquiry, Question, Topic, about
from wargame.formats.spreadsheets.headings import Column
from wargame.formats.spreadsheets.known import Known
from wargame.formats.spreadsheets.naming import LONGEST_LABEL
from wargame.formats.spreadsheets.sheets import EMPTY, folded, quoted
from wargame.formats.spreadsheets.tables import LONGEST_NAME, Table
from wargame.formats.spreadsheets.workbooks import A_DATE
from wargame.rulebook.forces.symbols import ARMS, SIZES
from wargame.rulebook.forces.units import Kind
from wargame.rulebook.map.places import Hex, hex_named
from wargame.rulebook.sides import Side

MOST_OF_A_TYPE = 1_000_000
MOST_FUNDS = 10**12
LAST_ARRIVAL = 1_000
CHOICES = {
    "red": "Red, who must take the objectives",
    "blue": "Blue, who defends them",
    "acr": "ACR (armored cavalry regiment)",
    "hq": "HQ",
}
DITTO = frozenset({'"', "''", "”", "〃", "ditto"})
FUNDS = (Column.ASSETS, Column.LOGISTICS, Column.INCOME)
MONTH = "(?:jan|feb|m[aä]r|mrz|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])"
DATE = re.compile(
    rf"\d\d?(?:-|\. ?){MONTH}(?:-\d+)?|{MONTH}[- ]\d\d"
    r"|(?:\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./](?:19|20)\d\d)(?:[ T][\d:]+)?",
    re.IGNORECASE,
)
SCIENTIFIC = re.compile(r"\d(?:[.,]\d+)?E\+\d\d", re.IGNORECASE)
LOOSE_HEX = re.compile(r"([A-Z]{1,3})[ -]?0*([1-9][0-9]{0,3})")
A_NUMBER = "the spreadsheet turned this into a number; format the column as Text and type it again"

Choice = TypeVar("Choice", bound=str)


@dataclass
class UnitRow:
    """A unit as its row gives it. What is None was left empty, or has a fault against it."""

    table: Table
    number: int
    side: Side | None
    formation: str
    name: str
    kind: Kind | None
    hex: Hex | None
    equipment: dict[str, int]
    arrives: int
    label: str
    arm: str | None
    size: str | None
    funds: dict[Column, int]


@dataclass
class RowReader:
    """Goes down a table, carrying the side and formation into the rows that leave them out."""

    table: Table
    known: Known
    inquiry: Inquiry
    sums: other_rows.Sums
    side_names: dict[Side, str]
    number: int = 0
    side: str = ""
    side_at: int = 0
    formation: str = ""
    funds: dict[Column, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        table, rows = self.table, self.table.rows.values()
        counted = {*table.equipment, *(table.columns.get(column) for column in FUNDS)}
        numbers = (cell for row in rows for at, cell in row.items() if at in counted)
        self.decimal = decimal_mark(numbers, table.sheet.delimiter)
        self.narrowest = min((table.sheet.widths.get(n, 0) for n in table.rows), default=0)
        if folded(table.sheet.name) in self.known.sides:
            self.side = table.sheet.name

    def units(self) -> list[UnitRow]:
        units = []
        for number in self.table.rows:
            self.number = number
            if self._quotes_are_closed() and not self._passed_over():
                units.append(self._unit())
        return units

    def _fault(self, column: Column | int, words: str) -> None:
        self.inquiry.fault(self.table.place(self.number, column), words)

    def _note(self, words: str) -> None:
        first = min(self.table.rows[self.number])
        self.inquiry.note(self.table.place(self.number, first), words)

    def _quotes_are_closed(self) -> bool:
        left = [at for at, c in self.table.rows[self.number].items() if c.trouble == OPEN_QUOTE]
        for at in left:
            self._fault(at, OPEN_QUOTE)
        return not left

    def _passed_over(self) -> bool:
        """Deal with a row that is not a unit, and say whether it was one of those."""
        table, number = self.table, self.number
        if other_rows.places_a_unit(table, number):
            return False
        counted = not table.equipment.keys().isdisjoint(table.rows[number])
        if other_rows.is_rule(table, number):
            return True
        if other_rows.says_total(table, number):
            differs = "" if self.sums.match(self._totals()) else ", but is not the sum of the rows"
            self._note(f"this row was left out as a total{differs}")
        elif other_rows.is_footnote(table, number):
            self._note("this row was left out as a remark")
        elif any(table.cell(number, each).text for each in (Column.UNIT, Column.KIND, Column.HEX)):
            return False
        elif not counted:
            self._banner()
        elif (totals := self._totals()) and self.sums.match(totals):
            self._note("this row was left out as a total")
        else:
            self._fault(Column.UNIT, "is empty, but the row has equipment; name a unit, or Total")
        return True

    def _banner(self) -> None:
        """A row that only names the side or formation of those below it."""
        side = self._text(Column.SIDE)
        if len(self.table.rows[self.number]) == 1 and self._text(Column.FORMATION) == "":
            unknown = folded(side) not in self.known.sides
            if unknown:
                self._note("this row was left out as a heading or remark")
            if side and unknown and self._next_has(Column.SIDE):
                # It may be a formation's banner, so the last formation must not run on past it.
                self.formation = ""
                return
        self._carry()
        self.funds |= self._funds()

    def _next_has(self, column: Column) -> bool:
        following = (n for n in range(self.number + 1, self.number + 4) if n in self.table.rows)
        return all(self.table.cell(number, column).text for number in list(following)[:1])

    def _totals(self) -> dict[str, int]:
        totals: Counter[str] = Counter()
        for at, cell in self.table.rows[self.number].items():
            if at in self.table.equipment:
                try:
                    totals[self.table.equipment[at]] += read_count(cell, self.decimal, 10**12)
                except ValueError:
                    continue
        return dict(totals)

    def _carry(self) -> None:
        side, formation = (
            "" if text.casefold() in DITTO else text
            for text in (self._text(Column.SIDE), self._text(Column.FORMATION))
        )
        before = self.side
        if side:
            self.side, self.side_at = side, self.number
        if formation and formation.casefold() != self.formation.casefold():
            self.funds = {}
        if formation or (before and self._side_key(before) != self._side_key(self.side)):
            self.formation = formation

    def _side_key(self, name: str) -> str:
        return self.known.sides.get(folded(name), folded(name))

    def _unit(self) -> UnitRow:
        self._carry()
        self._check_commas()
        name = self._text(Column.UNIT)
        needed = {Column.SIDE: self.side, Column.FORMATION: self.formation, Column.UNIT: name}
        for column, text in (needed | {Column.KIND: self._text(Column.KIND)}).items():
            if not text:
                self._fault(column, f"is empty; give the {column.lower()} of this row")
        unit = UnitRow(
            self.table,
            self.number,
            side=self._side(),
            formation=self.formation,
            name=name,
            kind=self._answered(Topic.KIND, self._text(Column.KIND), self.known.kinds, self.number),
            hex=self._hex(),
            equipment=self._equipment(),
            arrives=self._count(self.table.columns.get(Column.ARRIVES, 0), LAST_ARRIVAL),
            label=self._text(Column.LABEL, LONGEST_LABEL),
            arm=self._one_of(Column.ARM, ARMS),
            size=self._one_of(Column.SIZE, SIZES),
            funds=self.funds | self._funds(),
        )
        self.sums.add(unit.equipment, unit.side, (unit.formation.casefold(),), id(self.table))
        if self.number in self.table.sheet.hidden_rows:
            self._note("this row is hidden, but was read; delete it to leave it out")
        return unit

    def _check_commas(self) -> None:
        """Without quotes, the comma of 1,200 splits the cell and pushes the rest along."""
        sheet, row = self.table.sheet, self.table.rows[self.number]
        width = sheet.widths.get(self.number, 0)
        if sheet.delimiter != "," or width <= sheet.widths[self.table.top]:
            return
        if width > self.narrowest or len(self.table.rows) == 1:
            for at in self.table.equipment:
                joined = f"{row.get(at, EMPTY).text},{row.get(at + 1, EMPTY).text}"
                if re.fullmatch(r"[1-9]\d{0,2},\d{3}", joined):
                    self._fault(at, f"the row has a cell too many; if {joined} is one, quote it")

    def _text(self, column: Column, longest: int = LONGEST_NAME) -> str:
        cell = self.table.cell(self.number, column)
        if cell.trouble:
            self._fault(column, cell.trouble)
        elif len(cell.text) > longest:
            self._fault(column, f"is longer than the limit of {longest} characters")
        elif column is not Column.HEX and DATE.fullmatch(cell.text):
            self._fault(column, f"{quoted(cell.text)}: {A_DATE}")
        elif SCIENTIFIC.fullmatch(cell.text):
            self._fault(column, f"{quoted(cell.text)}: {A_NUMBER}")
        return "" if DASHES.fullmatch(cell.text) else cell.text[:longest]

    def _side(self) -> Side | None:
        side = self._answered(Topic.SIDE, self.side, self.known.sides, self.side_at)
        if side and folded(self.side) != side:
            self.side_names.setdefault(side, self.side)
        return side

    def _answered(
        self, topic: Topic, text: str, names: Mapping[str, Choice], number: int
    ) -> Choice | None:
        """A side or a kind: by a name that is known, or else by the owner's answer."""
        if not text or folded(text) in names:
            return names.get(folded(text))
        column, subject = Column(topic.title()), about(topic, text)
        choices = {str(each): each for each in names.values()}
        near = self.inquiry.nearest(subject, names)
        words = f"Which {topic} is {quoted(text)}?"
        shown = {key: CHOICES.get(key, key.title()) for key in choices}
        if answer := self.inquiry.ask(Question(subject, words, shown, near)):
            return choices[answer]
        advice = f"did you mean {str(near)!r}?" if near else f"write one of {', '.join(choices)}"
        if not self.table.cell(number, column).trouble:
            cause = f"unknown {topic} {quoted(text)}; {advice}"
            self.inquiry.fault(self.table.place(number, column), cause)
        return None

    def _one_of(self, column: Column, words: Collection[str]) -> str | None:
        text = self._text(column)
        found = {folded(word): word for word in words}.get(folded(text).replace("armour", "armor"))
        if text and not found:
            self._fault(column, f"{quoted(text)} is not one of {', '.join(words)}")
        return found

    def _hex(self) -> Hex | None:
        text = self._text(Column.HEX)
        if not text or self.table.cell(self.number, Column.HEX).trouble:
            return None
        if DATE.fullmatch(text):
            self._fault(Column.HEX, f"{quoted(text)}: {A_DATE}")
        elif loose := LOOSE_HEX.fullmatch(text.upper()):
            return hex_named(loose[1] + loose[2])
        elif not SCIENTIFIC.fullmatch(text):
            cause = f"{quoted(text)} is not a hex name"
            self._fault(Column.HEX, f"{cause}; write the column's letters, then the row, as in C4")
        return None

    def _equipment(self) -> dict[str, int]:
        counts: dict[str, int] = {}
        for at in self.table.rows[self.number]:
            if item := self.table.equipment.get(at):
                counts[item] = counts.get(item, 0) + self._count(at, MOST_OF_A_TYPE)
                if counts[item] > MOST_OF_A_TYPE:
                    self._fault(at, f"takes the unit's {item} past the limit of {MOST_OF_A_TYPE:,}")
        return {item: count for item, count in counts.items() if count}

    def _funds(self) -> dict[Column, int]:
        given = (column for column in FUNDS if self.table.cell(self.number, column).text)
        return {each: self._count(self.table.columns[each], MOST_FUNDS) for each in given}

    def _count(self, at: int, most: int) -> int:
        cell = self.table.rows[self.number].get(at, EMPTY)
        try:
            count = read_count(cell, self.decimal, most)
        except ValueError as error:
            self._fault(at, str(error))
            return 0
        if count and cell.merged and at in self.table.equipment:
            self._fault(at, "is merged with other cells, so whose count it is cannot be told")
        return count
