"""One formation's part of the page."""

from dataclasses import dataclass

from orders.command_map.sheet_set import ordered_units
from orders.sheets.rows import Row
from orders.sheets.worksheets import StoredWorksheet
from wargame.rulebook.forces.orders import HOLD


@dataclass(frozen=True)
class Section:
    """It has `every_row` unless they are just as stored. A `folded` one shows only its heading."""

    worksheet: StoredWorksheet
    every_row: list[Row] | None = None
    folded: bool = False

    @property
    def key(self) -> str:
        return self.worksheet.formation.key

    @property
    def rows(self) -> list[Row]:
        return self.every_row[:-1] if self.every_row else []

    @property
    def spending_row(self) -> Row | None:
        return self.every_row[-1] if self.every_row else None

    @property
    def unsaved(self) -> list[Row]:
        return [row for row in self.every_row or () if row.conflict or row.line.errors]

    @property
    def rows_with_orders(self) -> list[Row]:
        """And those whose standing order has just ended."""
        return [row for row in self.rows if not self._holds(row)]

    @property
    def holding(self) -> list[str]:
        """The names of the units that `rows_with_orders` leaves out."""
        insignia = self.worksheet.scenario.insignia
        return [insignia[row.line.key].name for row in self.rows if self._holds(row)]

    @property
    def ended(self) -> int:
        """How many of its standing orders have just ended."""
        return sum(bool(each.ending) for each in self.worksheet.standing.values())

    @property
    def unit_ids(self) -> str:
        return " ".join(unit.id for unit in self.worksheet.units)

    @property
    def progress(self) -> str:
        return f"{len(self.ordered_ids)} of {len(self.worksheet.units)}"

    @property
    def ordered_ids(self) -> list[str]:
        return [unit.id for unit in ordered_units(self.worksheet)]

    def _holds(self, row: Row) -> bool:
        if row.stack and (row.stack.parent or row.stack.merged):
            return False
        return row.line.stored == HOLD and row.line.key not in self.worksheet.standing
