"""What is wrong with units that were read: rivals, empty units, and places off the map."""

from wargame.formats.spreadsheets.findings import (
    ANYWAY,
    Inquiry,
    Question,
    Subject,
    Topic,
)
from wargame.formats.spreadsheets.headings import Column
from wargame.formats.spreadsheets.meanings.units import FUNDS, SheetsContext, UnitRow
from wargame.formats.spreadsheets.sheets import quoted
from wargame.rulebook.forces.units import HQ
from wargame.rulebook.map.places import Place

PLACING = Question(
    Subject(Topic.PLACING),
    "Some units have no place on this map's land. Import them all the same?",
    {ANYWAY: "Yes, I will place them in the editor"},
    ANYWAY,
)


def check_formations(rows: list[UnitRow], inquiry: Inquiry) -> None:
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


def check_equipment(rows: list[UnitRow], inquiry: Inquiry) -> None:
    for row in rows:
        table = row.table
        if row.kind == HQ and row.equipment:
            filled = (at for at in table.equipment if at in table.rows[row.number])
            at = next(at for at in filled if table.equipment[at] in row.equipment)
            words = "an HQ has no equipment; clear the cell, or give it to a combat unit"
            inquiry.fault(table.place(row.number, at), words)
        if row.kind not in (None, HQ) and not row.equipment and not row.doubtful:
            words = f"{quoted(row.name)} has no equipment; give it some, or make it an HQ"
            inquiry.fault(table.place(row.number, Column.UNIT), words)


def check_places(rows: list[UnitRow], shared: SheetsContext) -> None:
    board, inquiry = shared.known.board, shared.inquiry
    at_fault = {fault.place for fault in inquiry.faults}
    holders: dict[Place, UnitRow] = {}
    for row in (row for row in rows if not row.carrier):
        place, cause = row.table.place(row.number, Column.HEX), ""
        if Column.HEX not in row.table.columns:
            inquiry.note(None, "units with no location wait in the editor's tray, to be placed")
        elif row.hex is None:
            text = row.table.cell(row.number, Column.HEX).text
            cause = "" if place in at_fault else _nowhere(text, shared)
        elif board and not board.has(row.hex):
            cause = f"{row.hex} is off the map, which ends at {max(board.graph)}"
        elif shared.known.is_misplaced(row.kind, row.hex):
            cause = f"{row.hex} is {'land' if row.kind in shared.known.ships else 'water'}"
        elif row.kind in shared.known.ships:
            continue
        elif row.side and row.arrives < 2 and holders.setdefault(row.hex, row).side is not row.side:
            inquiry.note(place, f"{row.hex} holds units of both sides; move one before play")
        if cause:
            (inquiry.note if inquiry.ask(PLACING) else inquiry.fault)(place, cause)


def _nowhere(text: str, shared: SheetsContext) -> str:
    board, on_areas = shared.known.board, shared.locations.on_areas
    if not any(map(str.isalnum, text)):
        return (
            f"is empty; give the unit {'an area' if on_areas else 'a hex, such as C4,'} or a town"
        )
    if found := shared.locations.find(text):
        return f"{quoted(text)} could be {' or '.join(map(str, sorted(found)[:5]))}; write one"
    if not board:
        return f"{quoted(text)} is not a hex, and there is no map to find it on"
    return f"the map has no {board.graph.terms.one} or town called {quoted(text)}"
