"""Reading the rows of a table as units."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

from wargame.formats.spreadsheets.counts import DASHES, decimal_mark, read_count
from wargame.formats.spreadsheets.delimited import OPEN_QUOTE
from wargame.formats.spreadsheets.findings import Question, Topic, about
from wargame.formats.spreadsheets.headings import Column
from wargame.formats.spreadsheets.layouts import other_rows
from wargame.formats.spreadsheets.layouts.tables import Table
from wargame.formats.spreadsheets.meanings.columns import LONGEST_NAME
from wargame.formats.spreadsheets.meanings.kinds import HEADQUARTERS, kind_question
from wargame.formats.spreadsheets.meanings.units import FUNDS, SheetsContext, UnitRow
from wargame.formats.spreadsheets.naming import LONGEST_LABEL, echelon_in
from wargame.formats.spreadsheets.sheets import EMPTY, folded, quoted
from wargame.formats.spreadsheets.workbooks import A_DATE
from wargame.formats.vocabulary import ARM_SYMBOLS, SIZE_SYMBOLS
from wargame.rulebook.forces.units import Kind
from wargame.rulebook.map.places import Place
from wargame.rulebook.sides import Side

MOST_OF_A_TYPE = 1_000_000
MOST_FUNDS = 10**12
LAST_ARRIVAL = 1_000
DITTO = frozenset({'"', "''", "”", "〃", "ditto"})
MONTH = "(?:jan|feb|m[aä]r|mrz|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])"
DATE = re.compile(
    rf"\d\d?(?:-|\. ?){MONTH}(?:-\d+)?|{MONTH}[- ]\d\d"
    r"|(?:\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./](?:19|20)\d\d)(?:[ T][\d:]+)?",
    re.IGNORECASE,
)
SCIENTIFIC = re.compile(r"\d(?:[.,]\d+)?E\+\d\d", re.IGNORECASE)
A_NUMBER = "the spreadsheet turned this into a number; format the column as Text and type it again"


@dataclass
class RowReader:
    """Goes down a table, carrying the side and formation into the rows that leave them out."""

    table: Table
    shared: SheetsContext
    number: int = 0
    side: str = ""
    side_at: int = 0
    formation: str = ""
    funds: dict[Column, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.known, self.inquiry, self.sums = (
            self.shared.known,
            self.shared.inquiry,
            self.shared.sums,
        )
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
        self.inquiry.note(
            self.table.place(self.number, first), f"this {self.table.row_word} {words}"
        )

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
            self._note(f"was left out as a total{differs}")
        elif other_rows.is_footnote(table, number):
            self._note("was left out as a remark")
        elif self._is_a_banner_among_names():
            return True
        elif any(table.cell(number, each).text for each in (Column.UNIT, Column.KIND, Column.HEX)):
            return False
        elif not counted:
            self._banner()
        elif (totals := self._totals()) and self.sums.match(totals):
            self._note("was left out as a total")
        else:
            cause = f"is empty, but the {table.row_word} has equipment"
            self._fault(Column.UNIT, f"{cause}; name a unit, or Total")
        return True

    def _is_a_banner_among_names(self) -> bool:
        """With no column for them, a side or formation may head its units in theirs."""
        table, name = self.table, self.table.cell(self.number, Column.UNIT).text
        if table.turned or not name or len(table.rows[self.number]) > 1:
            return False
        if Column.SIDE not in table.columns and folded(name) in self.known.sides:
            self.side, self.formation = name, ""
            return True
        if Column.FORMATION in table.columns or HEADQUARTERS.search(name):
            return False
        if echelon_in(name) in ("regiment", "brigade", "division", "corps", "army"):
            self.formation = self._text(Column.UNIT)
            self._note("was taken as the formation of the units below it")
        else:
            self._note("was left out as a heading or remark")
        return True

    def _banner(self) -> None:
        """A row that only names the side or formation of those below it."""
        side = self._text(Column.SIDE)
        if len(self.table.rows[self.number]) == 1 and self._text(Column.FORMATION) == "":
            unknown = folded(side) not in self.known.sides
            if unknown:
                self._note("was left out as a heading or remark")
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
            if not text and column in self.table.columns:
                self._fault(
                    column, f"is empty; give the {column.lower()} of this {self.table.row_word}"
                )
        unit = UnitRow(
            self.table,
            self.number,
            side=self._side(),
            formation=self.formation,
            name=name,
            kind=self._kind(),
            hex=self._hex(),
            equipment=self._equipment(),
            arrives=self._count(self.table.columns.get(Column.ARRIVES, 0), LAST_ARRIVAL),
            label=self._text(Column.LABEL, LONGEST_LABEL),
            arm=self._one_of(Column.ARM, self.known.words.tables[ARM_SYMBOLS]),
            size=self._one_of(Column.SIZE, self.known.words.tables[SIZE_SYMBOLS]),
            funds=self.funds | self._funds(),
            side_name=self.side,
        )
        self.sums.add(unit.equipment, unit.side, (unit.formation.casefold(),), id(self.table))
        if self.number in self.table.sheet.hidden_rows:
            self._note("is hidden, but was read; delete it to leave it out")
        return unit

    def _check_commas(self) -> None:
        table, number = self.table, self.number
        if table.sheet.widths.get(number, 0) > self.narrowest or len(table.rows) == 1:
            for at, words in other_rows.split_counts(
                table.sheet, table.top, number, table.equipment
            ):
                self._fault(at, words)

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
        if not self.side or folded(self.side) in self.known.sides:
            return self.known.sides.get(folded(self.side))
        question = self.shared.side_questions.get(folded(self.side))
        answer = question and self._answer(question, self.side, self.side_at)
        return Side(answer) if answer else None

    def _kind(self) -> Kind | None:
        text = self._text(Column.KIND)
        if not text or folded(text) in self.known.kinds:
            return self.known.kinds.get(folded(text))
        question = self.inquiry.questions.get(about(Topic.KIND, text))
        answer = self._answer(question or kind_question(text, self.known), text, self.number)
        return Kind(answer) if answer else None

    def _answer(self, question: Question, text: str, number: int) -> str | None:
        if answer := self.inquiry.ask(question):
            return answer
        topic, near = question.subject.topic, question.suggestion
        column = Column(topic.title())
        advice = f"did you mean {str(near)!r}?"
        if not near:
            advice = f"write one of {', '.join(question.choices)}"
        elif topic is Topic.KIND and near not in self.known.kinds.values():
            advice = f"take {str(near)!r} as a new kind, or say which it is"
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

    def _hex(self) -> Place | None:
        """A name that is not on the map is no fault here, since its unit can wait in the tray."""
        text, locations = self._text(Column.HEX), self.shared.locations
        if not text or self.table.cell(self.number, Column.HEX).trouble:
            return None
        if DATE.fullmatch(text) and not locations.on_areas:
            self._fault(Column.HEX, f"{quoted(text)}: {A_DATE}")
        elif len(found := locations.find(text)) == 1:
            return next(iter(found))
        elif not any(map(str.isalpha, text)) and not locations.on_areas:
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
