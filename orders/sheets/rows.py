"""A line as the page shows it, with its warnings and any conflict."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.functional import cached_property

from accounts.models import User
from orders.sheets.attacks import AttackForecast, attack_by
from orders.sheets.lines.base import AnyLine
from orders.sheets.lines.unit import UnitLine
from orders.stacks.panels import Offer, Panel
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.planning.forecast import Caution

if TYPE_CHECKING:
    from orders.sheets.worksheets import Worksheet


@dataclass(frozen=True)
class Conflict:
    """A change that was not saved, in words and as the code that the page carries."""

    yours: str
    code: str


@dataclass
class Row:
    """A line as the page shows it.

    It is `stale` if the user's page shows something else, and `overtaken` if that is because it
    was changed from another page.
    """

    worksheet: "Worksheet"
    line: AnyLine
    stale: bool = False
    overtaken: bool = False
    conflict: Conflict | None = None

    @property
    def author(self) -> User | None:
        return self.worksheet.author_of(self.line.key)

    @property
    def cautions(self) -> list[Caution]:
        """The line for spending has those that concern no unit's line."""
        every = self.worksheet.foresight.cautions
        if isinstance(self.line, UnitLine):
            return [each for each in every if each.unit == self.line.unit.id]
        return [each for each in every if not self.worksheet.lists(each.unit)]

    @cached_property
    def prospect(self) -> AttackForecast | None:
        sheet, line = self.worksheet, self.line
        if not isinstance(line, UnitLine):
            return None
        return attack_by(sheet.scenario, sheet.forecast, line.unit)

    @cached_property
    def stack(self) -> Panel | None:
        stacks, line = self.worksheet.stacks, self.line
        return stacks.of(line.unit) if stacks and isinstance(line, UnitLine) else None

    @cached_property
    def regrouping(self) -> Offer | None:
        stacks, line = self.worksheet.stacks, self.line
        return stacks.offer(line.unit) if stacks and isinstance(line, UnitLine) else None

    @property
    def cargo(self) -> list[Unit]:
        """The troops aboard, which have no lines of their own."""
        return self.worksheet.cargo.get(self.line.key, [])

    @property
    def lacks_an_asset(self) -> bool:
        if self.worksheet.stores.assets or not isinstance(self.line, UnitLine):
            return False
        return self.worksheet.scenario.rules.kinds[self.line.unit.kind].pays_to_attack


def row_of(sheet: "Worksheet", stored: AnyLine, typed: AnyLine, in_conflict: bool) -> Row:
    if not typed.is_valid():
        return Row(sheet, typed) if typed.was_posted else Row(sheet, stored, stale=True)
    edit = typed.edit()
    row = Row(sheet, stored, stale=edit.wanted != stored.stored)
    # An earlier conflict lasts until the user chooses, or gives the line another order.
    unsaved = edit.wanted if in_conflict else typed.unsaved if edit.wanted == edit.was else None
    if unsaved is not None and unsaved != stored.stored:
        row.conflict = Conflict(stored.in_words(unsaved), stored.code_of(unsaved))
    else:
        row.overtaken = row.stale
    return row
