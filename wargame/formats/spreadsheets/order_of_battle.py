"""An order of battle, from the sheets of a spreadsheet."""

from collections import Counter
from dataclasses import dataclass

from wargame.formats.faults import BadFile, Fault
from wargame.formats.imports import bounds
from wargame.formats.json_text import Json
from wargame.formats.limits import MOST_EQUIPMENT_TYPES, MOST_FORMATIONS, MOST_UNITS
from wargame.formats.spreadsheets import naming
from wargame.formats.spreadsheets.findings import (
    ANYWAY,
    EVERY_SHEET,
    Answers,
    Inquiry,
    Question,
    Subject,
    Topic,
)
from wargame.formats.spreadsheets.headings import REQUIRED, Column
from wargame.formats.spreadsheets.known import KINDS, Known
from wargame.formats.spreadsheets.other_rows import Sums, places_a_unit
from wargame.formats.spreadsheets.sheets import Sheet, folded, quoted
from wargame.formats.spreadsheets.tables import Armory, Table, identify, tables_in
from wargame.formats.spreadsheets.unit_rows import FUNDS, RowReader, UnitRow
from wargame.rulebook.forces.units import HQ
from wargame.rulebook.map.places import Hex
from wargame.rulebook.sides import Side

NO_HEADER = (
    "has no header row; an order of battle needs the columns Side, Formation, Unit, Kind and Hex, "
    "with a comma, semicolon or tab between them"
)
PLACING = Question(
    Subject(Topic.PLACING),
    "Some units have no hex on this map's land. Import them all the same?",
    {ANYWAY: "Yes, I will place them in the editor"},
)


@dataclass(frozen=True)
class OrderOfBattle:
    """What was understood. `forces` may be asked for only if the inquiry has no faults."""

    tables: list[Table]
    rows: list[UnitRow]
    inquiry: Inquiry
    equipment: list[str]
    new_equipment: dict[str, int]
    side_names: dict[Side, str]
    unusable_hexes: set[Hex]
    """Those that the sheet names, and that are water or off the map."""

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
        return list(formations.values()), units


def read_order_of_battle(sheets: list[Sheet], known: Known, answers: Answers) -> OrderOfBattle:
    """Raises `BadFile` if there is nothing to show. Other faults are in the result, by cell."""
    inquiry = Inquiry(answers)
    tables = _chosen(sheets, inquiry)
    _check_bulk(tables)
    armory, sums = Armory(known, inquiry), Sums()
    rows: list[UnitRow] = []
    side_names: dict[Side, str] = {}
    for table in tables:
        if _has_its_columns(table, known, inquiry):
            identify(table, armory, inquiry)
            rows += RowReader(table, known, inquiry, sums, side_names).units()
    bounds.within(len(rows), MOST_UNITS, "units")
    bounds.within(len(_first_rows(rows)), MOST_FORMATIONS, "formations")
    bounds.within(len(known.equipment) + len(armory.added), MOST_EQUIPMENT_TYPES, "equipment types")
    if not rows and not inquiry.faults:
        inquiry.fault(None, "has a header but no units; add a row for each unit below it")
    _check_formations(rows, inquiry)
    _check_equipment(rows, inquiry)
    _check_hexes(rows, known, inquiry)
    held = {item for row in rows for item in row.equipment}
    equipment = [item for item in (*known.equipment, *armory.added) if item in held]
    unusable = {
        row.hex for row in rows if row.hex and known.board and not known.board.is_land(row.hex)
    }
    return OrderOfBattle(tables, rows, inquiry, equipment, armory.added, side_names, unusable)


def _check_bulk(tables: list[Table]) -> None:
    """A quick count, so that a sheet far too large is refused before its rows are read."""
    rows = [(table, n) for table in tables for n in table.rows if places_a_unit(table, n)]
    bounds.within(len(rows), MOST_UNITS, "units")
    named = {table.cell(number, Column.FORMATION).text.casefold() for table, number in rows}
    bounds.within(len(named - {""}), MOST_FORMATIONS, "formations")


def _chosen(sheets: list[Sheet], inquiry: Inquiry) -> list[Table]:
    """Sheets are read together, unless they share units, as two versions of one list would."""
    found = {sheet.name: tables for sheet in sheets if (tables := tables_in(sheet))}
    if not found:
        raise BadFile(Fault("", NO_HEADER))
    for sheet in sheets:
        if sheet.name not in found and (sheet.rows or sheet.hidden):
            why = "is hidden" if sheet.hidden else "has no header row"
            inquiry.note(None, f"the sheet {sheet.name!r} {why}, and was left out")
    every = [table for tables in found.values() for table in tables]
    wanted = inquiry.answers.choices.get(Subject(Topic.SHEET), EVERY_SHEET)
    if wanted not in (EVERY_SHEET, *found):
        inquiry.fault(None, f"has no sheet {quoted(wanted)} with a header row")
    if len(found) == 1:
        return every
    choices = {EVERY_SHEET: "All of them, together"} | {name: name for name in found}
    answer = inquiry.ask(Question(Subject(Topic.SHEET), "Which sheet has the forces?", choices))
    if answer in found:
        return found[answer]
    names = ", ".join(map(repr, found))
    listed = Counter(unit for tables in found.values() for unit in _units_named(tables))
    if answer is None and max(listed.values(), default=0) > 1:
        inquiry.fault(None, f"the sheets {names} list some of the same units; choose one sheet")
        return []
    inquiry.note(None, f"the sheets {names} were read together")
    return every


def _units_named(tables: list[Table]) -> set[tuple[str, ...]]:
    return {
        tuple(
            table.cell(number, column).text.casefold() for column in (Column.FORMATION, Column.UNIT)
        )
        for table in tables
        for number in table.rows
        if places_a_unit(table, number) and table.cell(number, Column.FORMATION).text
    }


def _has_its_columns(table: Table, known: Known, inquiry: Inquiry) -> bool:
    missing = [column for column in REQUIRED if column not in table.columns]
    if Column.SIDE in missing and folded(table.sheet.name) in known.sides:
        missing.remove(Column.SIDE)
    if missing:
        words = f"this header has no column {' or '.join(missing)}; add it, or mend its heading"
        inquiry.fault(table.place(table.top, min(table.header)), words)
    return not missing


def _first_rows(rows: list[UnitRow]) -> dict[str, UnitRow]:
    first: dict[str, UnitRow] = {}
    for row in rows:
        first.setdefault(row.formation.casefold(), row)
    return first


def _check_formations(rows: list[UnitRow], inquiry: Inquiry) -> None:
    """Whatever a formation has only one of is claimed by the first row that gives it."""
    claims: dict[tuple[str, str, str], UnitRow] = {}

    def rival(row: UnitRow, column: Column, what: str = "") -> UnitRow:
        return claims.setdefault((row.formation.casefold(), column, what), row)

    def fault(row: UnitRow, other: UnitRow, column: Column, cause: str, advice: str) -> None:
        words = f"{quoted(row.formation)} {cause} in {other.table.place(other.number, column)}"
        inquiry.fault(row.table.place(row.number, column), f"{words}; {advice}")

    for row in (row for row in rows if row.formation):
        if row.side and (other := rival(row, Column.SIDE)).side is not row.side:
            fault(row, other, Column.SIDE, f"is {other.side}", "mend the side, or rename one")
        if row.name and (other := rival(row, Column.UNIT, row.name.casefold())) is not row:
            fault(row, other, Column.UNIT, f"already has {quoted(row.name)}", "rename one")
        if row.kind == HQ and (other := rival(row, Column.KIND)) is not row:
            fault(row, other, Column.KIND, "already has an HQ", "it may have only one")
        for column in (column for column in FUNDS if column in row.funds):
            if (other := rival(row, column)).funds[column] != row.funds[column]:
                cause = f"has {column.lower()} of {other.funds[column]}"
                fault(row, other, column, cause, "write it once for the formation")


def _check_equipment(rows: list[UnitRow], inquiry: Inquiry) -> None:
    # A unit whose only equipment is in a cell or column at fault is not also to blame for that.
    at_fault = {(f.place.sheet, f.place.row) for f in inquiry.faults if f.place}
    for row in rows:
        table = row.table
        if row.kind == HQ and row.equipment:
            filled = (at for at in table.equipment if at in table.rows[row.number])
            at = next(at for at in filled if table.equipment[at] in row.equipment)
            words = "an HQ has no equipment; clear the cell, or give it to a combat unit"
            inquiry.fault(table.place(row.number, at), words)
        excused = {(table.sheet.name, number) for number in (row.number, table.top)} & at_fault
        if row.kind not in (None, HQ) and not row.equipment and not excused:
            words = f"{quoted(row.name)} has no equipment; give it some, or make it an HQ"
            inquiry.fault(table.place(row.number, Column.UNIT), words)


def _check_hexes(rows: list[UnitRow], known: Known, inquiry: Inquiry) -> None:
    board, at_fault = known.board, {fault.place for fault in inquiry.faults}
    holders: dict[Hex, UnitRow] = {}
    for row in rows:
        place, cause = row.table.place(row.number, Column.HEX), ""
        if row.hex is None:
            cause = "" if place in at_fault else "is empty; give the unit a hex, such as C4"
        elif board and not board.has(row.hex):
            cause = f"{row.hex} is off the map, which ends at {max(board.graph)}"
        elif board and not board.is_land(row.hex):
            cause = f"{row.hex} is water"
        elif row.side and row.arrives < 2 and holders.setdefault(row.hex, row).side is not row.side:
            inquiry.note(place, f"{row.hex} holds units of both sides; move one before play")
        if cause:
            (inquiry.note if inquiry.ask(PLACING) else inquiry.fault)(place, cause)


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
    return unit | {
        "label": row.label or naming.label_for(row.name),
        "arm": row.arm or naming.arm_for(described, row.kind, row.equipment),
        "size": row.size or naming.size_for(row.name, row.kind),
    }
