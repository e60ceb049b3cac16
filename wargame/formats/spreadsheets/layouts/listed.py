"""A list with a row for each type that a unit has, gathered into a row for each unit."""

from collections import Counter
from dataclasses import dataclass, field

from wargame.formats.imports import bounds
from wargame.formats.limits import MOST_EQUIPMENT_TYPES
from wargame.formats.spreadsheets import headings
from wargame.formats.spreadsheets.findings import ImportNote
from wargame.formats.spreadsheets.headings import Column
from wargame.formats.spreadsheets.known import Known
from wargame.formats.spreadsheets.layouts.other_rows import TOTAL
from wargame.formats.spreadsheets.layouts.tables import Table
from wargame.formats.spreadsheets.meanings.kinds import is_a_units_name
from wargame.formats.spreadsheets.sheets import EMPTY, Cell, Row, folded

FIRST_ADDED = bounds.MOST_COLUMNS + 1
"""The types become columns, to the right of any that a sheet can have."""


def gathered(table: Table, known: Known) -> Table | None:
    """None unless the table has a column of types and a column of quantities."""
    keys = {at: folded(cell.text) for at, cell in sorted(table.header.items())}
    types = [at for at, key in keys.items() if key in headings.EQUIPMENT]
    quantities = [at for at, key in keys.items() if key in headings.QUANTITY]
    if not types or len(quantities) != 1 or any(map(known.is_equipment, keys.values())):
        return None
    item_at, count_at = min(types, key=lambda at: keys[at] == "type"), quantities[0]
    own = {column: at for column, at in table.columns.items() if at != item_at}
    if Column.UNIT not in own and any(is_a_units_name(c.text) for c in table.header.values()):
        return None
    header = {at: table.header[at] for at in own.values()}
    header.setdefault(own.get(Column.UNIT, item_at), Cell(Column.UNIT.value))
    result = Table(table.sheet, table.top, header, titles=table.titles)
    _Gathering(result, item_at, count_at).read(table.rows)
    return result


@dataclass
class _Gathering:
    table: Table
    item_at: int
    count_at: int
    added: dict[tuple[str, int], int] = field(default_factory=dict)
    """The column for each type, and for its second mention in one unit, and so on."""

    def read(self, rows: dict[int, Row]) -> None:
        table, unit_at = self.table, self.table.columns[Column.UNIT]
        owners = [table.columns.get(each, 0) for each in (Column.SIDE, Column.FORMATION)]
        current, seen, latest = 0, Counter[str](), dict[int, str]()
        for number, row in rows.items():
            item = row.get(self.item_at, EMPTY)
            own = {at: cell for at, cell in row.items() if at in table.columns.values()}
            if TOTAL.search(item.text):
                place = table.place(number, self.item_at)
                table.notes.append(ImportNote(place, "this row was left out as a total"))
                continue
            if unit_at == self.item_at:
                # With no Unit column, a unit's name stands above its equipment.
                if self.count_at not in row and is_a_units_name(item.text):
                    item = EMPTY
                else:
                    own.pop(unit_at, None)
                    if not current:
                        own[unit_at] = Cell(next(iter(table.titles), table.sheet.name or "Unit"))
            unit = table.rows.get(current, {})
            names = {at: own[at].text for at in (*owners, unit_at) if at in own}
            if not current or latest | names != latest:
                current, seen, unit = number, Counter(), {}
            latest |= names
            table.rows[current] = own | unit
            if self.count_at in row:
                seen[folded(item.text)] += 1
                at = self._column(number, item, seen[folded(item.text)])
                table.rows[current][at] = row[self.count_at]
                table.origins[current, at] = table.place(number, self.count_at)
        table.rows = {number: row for number, row in table.rows.items() if row}

    def _column(self, number: int, item: Cell, mention: int) -> int:
        at = self.added.setdefault((folded(item.text), mention), FIRST_ADDED + len(self.added))
        bounds.within(len(self.added), MOST_EQUIPMENT_TYPES, "equipment types")
        if at not in self.table.header:
            self.table.header[at] = item
            self.table.origins[self.table.top, at] = self.table.place(number, self.item_at)
        return at
