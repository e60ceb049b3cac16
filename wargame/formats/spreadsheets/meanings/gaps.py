"""Giving units the side, formation and kind for which their table has no column."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from wargame.formats.spreadsheets.findings import Inquiry, Question, Subject, Topic, about
from wargame.formats.spreadsheets.headings import Column
from wargame.formats.spreadsheets.known import Known
from wargame.formats.spreadsheets.layouts.tables import Table
from wargame.formats.spreadsheets.meanings import kinds
from wargame.formats.spreadsheets.meanings.columns import LONGEST_NAME
from wargame.formats.spreadsheets.meanings.sides import (
    SIDE_CHOICES,
    side_by_equipment,
    side_by_name,
)
from wargame.formats.spreadsheets.meanings.units import UnitRow
from wargame.formats.spreadsheets.naming import echelon_in
from wargame.formats.spreadsheets.sheets import folded, quoted, tidy
from wargame.rulebook.forces.units import BRIGADE, HQ, Kind
from wargame.rulebook.sides import Side

BOTH = "both"
UNNAMED = re.compile(
    r"(?:sheet|tabelle|feuil|hoja|blad|table|forces|units|data|oo?b|orbat|toe)?\d*"
)
PREAMBLE = re.compile(r"^(?:order of battle|oo?b|orbat|to&?e)\b(?: of| for)?\W*", re.IGNORECASE)
LONGEST_TITLE = 60


def name_tables(tables: list[Table], known: Known) -> None:
    """Each gets a name of its own, if there are several to tell apart."""
    in_sheet, seen = Counter(table.sheet.name for table in tables), Counter[str]()
    for table in tables:
        if in_sheet[table.sheet.name] > 1:
            # The sheet's name fits them all, so it comes last.
            table.titles = [*table.titles, table.sheet.name]
        elif not UNNAMED.fullmatch(folded(table.sheet.name)):
            table.titles = [table.sheet.name, *table.titles]
        if len(tables) > 1:
            name = _title(table, known) or table.sheet.name or "Table"
            seen[folded(name)] += 1
            table.name = name if seen[folded(name)] == 1 else f"{name} ({seen[folded(name)]})"


def _title(table: Table, known: Known) -> str:
    titles = [PREAMBLE.sub("", title) for title in table.titles if len(title) <= LONGEST_TITLE]
    titles = [
        t for t in titles if folded(t) not in known.sides and not UNNAMED.fullmatch(folded(t))
    ]
    return min(titles, key=lambda title: not kinds.is_a_units_name(title), default="")


@dataclass
class Gaps:
    """Each is asked about once for the whole table."""

    table: Table
    rows: list[UnitRow]
    known: Known
    inquiry: Inquiry

    def filled(self) -> list[UnitRow]:
        columns = self.table.columns
        if Column.KIND not in columns:
            self._kinds()
        if Column.SIDE not in columns:
            self._sides([row for row in self.rows if not row.side])
        if Column.FORMATION not in columns:
            self._formations([row for row in self.rows if not row.formation])
        if self.table.turned or Column.FORMATION not in columns:
            self._number_namesakes()
        return self.rows

    def _ask(self, topic: Topic, words: str, choices: Mapping[str, str], guess: str) -> str | None:
        """An answer that names no table is for them all."""
        table, given = self.table, self.inquiry.answers.choices
        words = words.format(f" in {quoted(table.name)}" if table.name else "")
        answer = self.inquiry.ask(Question(about(topic, table.name), words, choices, guess))
        keys = (about(topic, table.name), about(topic, table.sheet.name), Subject(topic))
        said = (given[key] for key in keys if key in given)
        if answer := next((each for each in said if each in choices or not choices), answer):
            return answer
        cause = f"has no {topic.title()} {table.column_word}; say which {topic}, such as {guess!r}"
        self.inquiry.fault(table.place(table.top, Column.UNIT), f"this table {cause}")
        return None

    def _note(self, row: UnitRow, words: str) -> None:
        self.inquiry.note(self.table.place(row.number, Column.UNIT), f"{quoted(row.name)} {words}")

    def _kinds(self) -> None:
        kept, led = [], set()
        for row in self.rows:
            says_hq, owner = kinds.HEADQUARTERS.search(row.name), (row.side, row.formation)
            if row.equipment or row.doubtful:
                row.kind = kinds.kind_in(row.name, self.known)
                if says_hq and row.equipment:
                    self._note(row, "has equipment, so it is a combat unit and not the HQ")
            elif says_hq and owner not in led:
                row.kind = HQ
                led.add(owner)
            else:
                self._note(row, "has no equipment, and was left out")
                continue
            kept.append(row)
        self.rows = kept
        if unsaid := [row for row in kept if not row.kind]:
            said = Counter(row.kind for row in kept if row.kind and echelon_in(row.kind))
            guess = max(said, key=said.__getitem__, default=BRIGADE)
            choices = kinds.kind_choices(self.known, *kinds.USUAL, guess)
            del choices[HQ]
            first = quoted(unsaid[0].name).replace("{", "{{").replace("}", "}}")
            which = f"are {first} and {len(unsaid) - 1:,} more" if unsaid[1:] else f"is {first}"
            answer = self._ask(Topic.KIND, f"Which kind {which}{{}}?", choices, guess)
            for row in unsaid:
                row.kind = Kind(answer) if answer else None

    def _sides(self, rows: list[UnitRow]) -> None:
        groups = defaultdict(list)
        for row in rows:
            groups[row.formation.casefold() or row.number].append(row)
        leanings = {
            key: side_by_equipment(row.equipment for row in group)
            or side_by_name(group[0].formation or group[0].name, self.known)
            for key, group in groups.items()
        }
        titled = next(filter(None, (side_by_name(t, self.known) for t in self.table.titles)), None)
        seen = Counter(filter(None, leanings.values()))
        usual = titled or max(seen, key=seen.__getitem__, default=Side.BLUE)
        guess = BOTH if len(seen) > 1 and not titled else usual.value
        choices = SIDE_CHOICES | {BOTH: "Both: tell by their equipment"}
        if rows and (answer := self._ask(Topic.SIDE, "Whose are the units{}?", choices, guess)):
            for key, group in groups.items():
                for row in group:
                    row.side = (leanings[key] or usual) if answer == BOTH else Side(answer)

    def _formations(self, rows: list[UnitRow]) -> None:
        sides = {row.side for row in rows if row.side}
        if len(sides) > 1:
            # No formation can be of both.
            for row in rows:
                row.formation = _forces_of(row)
        elif rows:
            name = self.table.name if folded(self.table.name) not in self.known.sides else ""
            guess = name or _title(self.table, self.known) or _forces_of(rows[0])
            answer = self._ask(Topic.FORMATION, "Which formation are the units{} in?", {}, guess)
            for row in rows:
                row.formation = tidy(answer or "")[:LONGEST_NAME] or guess

    def _number_namesakes(self) -> None:
        keys = [(row.formation.casefold(), row.name.casefold()) for row in self.rows]
        times, numbers = Counter(keys), Counter[tuple[str, str]]()
        for row, key in zip(self.rows, keys, strict=True):
            if row.name and times[key] > 1:
                numbers[key] += 1
                while (key[0], f"{key[1]} {numbers[key]}") in times:
                    numbers[key] += 1
                row.name = f"{row.name[: LONGEST_NAME - 6]} {numbers[key]}"


def _forces_of(row: UnitRow) -> str:
    return f"{row.side_name[: LONGEST_NAME - 7] or (row.side or 'our').title()} forces"
