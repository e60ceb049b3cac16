"""An order of battle, from the sheets of a spreadsheet."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from wargame.formats.faults import BadFile, Fault
from wargame.formats.imports import bounds
from wargame.formats.json_text import Json
from wargame.formats.limits import MOST_EQUIPMENT_TYPES, MOST_FORMATIONS, MOST_UNITS
from wargame.formats.spreadsheets import naming
from wargame.formats.spreadsheets.findings import (
    EVERY_SHEET,
    Answers,
    Inquiry,
    Question,
    Subject,
    Topic,
)
from wargame.formats.spreadsheets.headings import CHOICES_SHEET, Column
from wargame.formats.spreadsheets.known import KINDS, Known
from wargame.formats.spreadsheets.layouts.finding import tables_by_sheet
from wargame.formats.spreadsheets.layouts.other_rows import places_a_unit, says_total
from wargame.formats.spreadsheets.layouts.tables import Table
from wargame.formats.spreadsheets.meanings.cargo import find_carriers
from wargame.formats.spreadsheets.meanings.checks import (
    check_equipment,
    check_formations,
    check_places,
)
from wargame.formats.spreadsheets.meanings.columns import Armory, identify
from wargame.formats.spreadsheets.meanings.gaps import Gaps, name_tables
from wargame.formats.spreadsheets.meanings.kinds import entry_for
from wargame.formats.spreadsheets.meanings.locations import Locations
from wargame.formats.spreadsheets.meanings.sides import side_questions
from wargame.formats.spreadsheets.meanings.units import SheetsContext, UnitRow
from wargame.formats.spreadsheets.sheets import Sheet, folded, quoted
from wargame.formats.spreadsheets.unit_rows import DITTO, RowReader
from wargame.rulebook.forces.units import Kind
from wargame.rulebook.map.places import Place
from wargame.rulebook.sides import Side

NO_HEADER = (
    "has no header row; an order of battle needs a heading over its units, such as Unit, and one "
    "for each type of equipment, with a comma, semicolon or tab between them"
)
SUMMARY = re.compile(r"summary|overview|totals?|übersicht|gesamt")


@dataclass(frozen=True)
class OrderOfBattle:
    """What was understood. `forces` may be asked for only if the inquiry has no faults."""

    tables: list[Table]
    rows: list[UnitRow]
    inquiry: Inquiry
    equipment: list[str]
    armory: Armory
    new_kinds: dict[Kind, Json]
    unusable_hexes: set[Place]
    """Those that the sheet names, and that are water or off the map."""

    @property
    def side_names(self) -> dict[Side, str]:
        """The first name that the sheet has for each side, other than its color."""
        named = (row for row in reversed(self.rows) if folded(row.side_name) not in ("", row.side))
        return {row.side: row.side_name for row in named if row.side}

    def rules(self) -> Json:
        """What the units need added to the scenario's `rules`."""
        equipment = {item: new.entry for item, new in self.armory.added.items()}
        added: Json = {"equipment": equipment, "kinds": self.new_kinds}
        return {key: table for key, table in added.items() if table}

    def additions(self) -> Iterator[str]:
        for item, (entry, basis) in self.armory.added.items():
            yield f"Adds {item} at a price of {entry['price']:,}{basis and f', {basis}'}."
        for kind, entry in self.new_kinds.items():
            unlike = "" if entry.get("assaults", True) else ", but only supports attacks"
            yield f"Adds the kind {kind}, which stacks and digs as a brigade does{unlike}."

    def forces(self) -> tuple[list[Json], list[Json]]:
        """The formations and the units, as a scenario file has them."""
        first = _first_rows(self.rows)
        ids = naming.ids_for([(str(row.side), row.formation) for row in first.values()])
        formations: dict[str, Json] = {
            key: {"id": id, "name": row.formation, "side": row.side}
            for id, (key, row) in zip(ids, first.items(), strict=True)
        }
        for row in self.rows:
            formations[row.formation.casefold()] |= {c.lower(): n for c, n in row.funds.items()}
        owners = [formations[row.formation.casefold()]["id"] for row in self.rows]
        ids = naming.ids_for([(id, row.name) for id, row in zip(owners, self.rows, strict=True)])
        rank = {item: place for place, item in enumerate(self.equipment)}
        units = [_unit(*each, rank) for each in zip(ids, owners, self.rows, strict=True)]
        key_of = {(row.formation, row.name): id for id, row in zip(ids, self.rows, strict=True)}
        for unit, row in zip(units, self.rows, strict=True):
            if row.carrier:
                unit["aboard"] = key_of[row.carrier.formation, row.carrier.name]
        return list(formations.values()), units


def read_order_of_battle(sheets: list[Sheet], known: Known, answers: Answers) -> OrderOfBattle:
    """Raises `BadFile` if there is nothing to show. Other faults are in the result, by cell."""
    inquiry = Inquiry(answers)
    tables = _chosen(sheets, known, inquiry)
    _check_bulk(tables)
    name_tables(tables, known)
    armory = Armory(known, inquiry)
    shared = SheetsContext(known, inquiry, Locations(known), _about_sides(tables, known))
    rows = [row for table in tables for row in _rows_of(table, armory, shared)]
    bounds.within(len(rows), MOST_UNITS, "units")
    bounds.within(len(_first_rows(rows)), MOST_FORMATIONS, "formations")
    bounds.within(len(known.equipment) + len(armory.added), MOST_EQUIPMENT_TYPES, "equipment types")
    if not rows and not inquiry.faults:
        inquiry.fault(None, "has a header but no units; add a row for each unit below it")
    check_formations(rows, inquiry)
    check_equipment(rows, inquiry)
    find_carriers(rows, inquiry)
    check_places(rows, shared)
    held = {item for row in rows for item in row.equipment}
    equipment = [item for item in (*known.equipment, *armory.added) if item in held]
    unusable = {row.hex for row in rows if row.hex and known.is_misplaced(row.kind, row.hex)}
    used = dict.fromkeys(row.kind for row in rows)
    kinds = {kind: entry_for(kind) for kind in used if kind and kind not in known.kinds.values()}
    return OrderOfBattle(tables, rows, inquiry, equipment, armory, kinds, unusable)


def _about_sides(tables: list[Table], known: Known) -> dict[str, Question]:
    """A banner may name a side too. So may a remark seem to, which must not count as a third."""

    def names(numbers: Callable[[Table], Iterable[int]]) -> list[str]:
        texts = (table.cell(n, Column.SIDE).text for table in tables for n in numbers(table))
        return [text for text in dict.fromkeys(texts) if text and text.casefold() not in DITTO]

    in_any_row = side_questions(names(lambda table: table.rows), known)
    return in_any_row | side_questions(names(_unit_numbers), known)


def _rows_of(table: Table, armory: Armory, shared: SheetsContext) -> list[UnitRow]:
    inquiry, before = shared.inquiry, len(shared.inquiry.faults)
    inquiry.notes |= dict.fromkeys(table.notes)
    inquiry.faults |= dict.fromkeys(table.faults)
    if Column.UNIT not in table.columns:
        words = "this header has no column Unit; add it, or mend its heading"
        inquiry.fault(table.place(table.top, min(table.header)), words)
        return []
    identify(table, armory, inquiry)
    rows = RowReader(table, shared).units()
    latest = islice(reversed(inquiry.faults), len(inquiry.faults) - before)
    at_fault = {fault.place for fault in latest}
    in_header = not at_fault.isdisjoint(table.places(table.top).values())
    for row in rows if at_fault else ():
        row.doubtful = in_header or not at_fault.isdisjoint(table.places(row.number).values())
    return Gaps(table, rows, shared.known, inquiry).filled()


def _unit_numbers(table: Table) -> list[int]:
    """The rows that look like units, at a glance."""
    if Column.KIND in table.columns:
        return [number for number in table.rows if places_a_unit(table, number)]
    return [n for n in table.rows if table.cell(n, Column.UNIT).text and not says_total(table, n)]


def _check_bulk(tables: list[Table]) -> None:
    """A quick count, so that a sheet far too large is refused before its rows are read."""
    rows = [(table, n) for table in tables for n in _unit_numbers(table)]
    bounds.within(len(rows), MOST_UNITS, "units")
    named = {table.cell(number, Column.FORMATION).text.casefold() for table, number in rows}
    bounds.within(len(named - {""}), MOST_FORMATIONS, "formations")


def _chosen(sheets: list[Sheet], known: Known, inquiry: Inquiry) -> list[Table]:
    """Sheets are read together, unless they share units, as two versions of one list would."""
    found = tables_by_sheet(sheets, known, inquiry)
    if not found:
        raise BadFile(Fault("", NO_HEADER))
    for sheet in sheets:
        if sheet.name not in found and (sheet.rows or sheet.hidden) and sheet.name != CHOICES_SHEET:
            why = "is hidden" if sheet.hidden else "has no header row"
            inquiry.note(None, f"the sheet {sheet.name!r} {why}, and was left out")
    wanted = inquiry.answers.choices.get(Subject(Topic.SHEET), EVERY_SHEET)
    if wanted not in (EVERY_SHEET, *found):
        inquiry.fault(None, f"has no sheet {quoted(wanted)} with a header row")
    if len(found) == 1:
        return next(iter(found.values()))
    choices = {EVERY_SHEET: "All of them, together"} | {name: name for name in found}
    listed = Counter(unit for tables in found.values() for unit in _units_named(tables))
    guess = EVERY_SHEET if max(listed.values(), default=0) < 2 else None
    question = Question(Subject(Topic.SHEET), "Which sheet has the forces?", choices, guess)
    if (answer := inquiry.assume(question)) and answer in found:
        return found[answer]
    for name in _summaries(found):
        inquiry.note(None, f"the sheet {name!r} sums up the others, and was left out")
        del found[name]
    names = ", ".join(map(repr, found))
    if not answer:
        inquiry.fault(None, f"the sheets {names} list some of the same units; choose one sheet")
        return []
    if len(found) > 1:
        inquiry.note(None, f"the sheets {names} were read together")
    return [table for tables in found.values() for table in tables]


def _summaries(found: dict[str, list[Table]]) -> list[str]:
    """Sheets that are called so, or whose units are the other sheets."""
    sheets, summaries = set(map(folded, found)), []
    for name, tables in found.items():
        units = [folded(each.cell(n, Column.UNIT).text) for each in tables for n in each.rows]
        others = sum(unit in sheets and unit != folded(name) for unit in units)
        loose = all(Column.KIND not in table.columns for table in tables)
        if loose and (SUMMARY.fullmatch(folded(name)) or 2 * others > len(units)):
            summaries.append(name)
    return summaries if len(summaries) < len(found) else []


def _units_named(tables: list[Table]) -> set[tuple[str, ...]]:
    return {
        tuple(
            table.cell(number, column).text.casefold() for column in (Column.FORMATION, Column.UNIT)
        )
        for table in tables
        for number in _unit_numbers(table)
        if table.cell(number, Column.FORMATION).text
    }


def _first_rows(rows: list[UnitRow]) -> dict[str, UnitRow]:
    first: dict[str, UnitRow] = {}
    for row in rows:
        first.setdefault(row.formation.casefold(), row)
    return first


def _unit(id: str, formation: str, row: UnitRow, rank: dict[str, int]) -> Json:
    assert row.kind is not None
    unit: Json = {"id": id, "name": row.name, "formation": formation, "kind": row.kind}
    unit["hex"] = str(row.hex) if row.hex else None
    unit["equipment"] = dict(sorted(row.equipment.items(), key=lambda pair: rank[pair[0]]))
    if row.arrives > 1:
        unit["arrives"] = row.arrives
    # A kind that had to be asked about is often an arm, such as "Artillery".
    kind = row.table.cell(row.number, Column.KIND).text
    described = row.name if folded(kind) in KINDS else f"{row.name} {kind}"
    held = sorted(row.equipment, key=row.equipment.__getitem__, reverse=True)
    return unit | {
        "label": row.label or naming.label_for(row.name),
        "arm": row.arm or naming.arm_for(described, row.kind, held),
        "size": row.size or naming.size_for(row.name, row.kind),
    }
