"""Merging two people's changes to one draft, line by line."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from orders.sheets.spending import Spending
from wargame.rulebook.forces.orders import HOLD, Order
from wargame.rulebook.planning.standing_orders import StandingOrder

T = TypeVar("T")
UnitOrder = Order | StandingOrder
"""What a unit's line says."""

SPENDING = ""
"""The key of the line for assets and support. Every other line has its unit's id."""


class Edit(NamedTuple, Generic[T]):
    """A line as someone saw it and as they want it. It `overrules` if it ends a conflict."""

    was: T
    wanted: T
    overrules: bool = False

    def changes(self, stored: T) -> bool:
        return self.wanted not in (stored, self.was)


class Page(NamedTuple):
    """An open order sheet, and the revision of the draft that it has caught up with."""

    id: str = ""
    revision: int | None = None


@dataclass
class Edits:
    """Lines of one formation's sheet: its units' orders, and its spending."""

    units: dict[str, Edit[Any]] = field(default_factory=dict)
    spending: Edit[Spending] | None = None
    page: Page = field(default_factory=Page)

    @property
    def lines(self) -> dict[str, Edit[Any]]:
        return {**self.units, SPENDING: self.spending} if self.spending else dict(self.units)


class Draft(NamedTuple):
    """A sheet's lines. A unit that is not listed holds."""

    units: Mapping[str, UnitOrder]
    spending: Spending


class Merged(NamedTuple):
    """The new draft, and the keys of the lines that were changed and of those left out."""

    draft: Draft
    changed: list[str]
    conflicts: list[str]


def merge(draft: Draft, edits: Edits, newer: Mapping[str, str]) -> Merged:
    """`newer` has each line changed since the edits' page caught up, and the page that did it."""
    lines: dict[str, Any] = {**draft.units, SPENDING: draft.spending}
    changed, conflicts = [], []
    for key, edit in edits.lines.items():
        stored = lines.get(key, HOLD)
        # After Back or a lost answer, a page does not know what it saved. A line that it saved and
        # now posts as it first showed it may have been changed back.
        resent = bool(edits.page.id) and newer.get(key) == edits.page.id
        if not (edit.changes(stored) or (resent and edit.wanted != stored)):
            continue
        if stored != edit.was or key in newer:
            conflicts.append(key)
        else:
            lines[key] = edit.wanted
            changed.append(key)
    spending = lines.pop(SPENDING)
    given = {id: order for id, order in lines.items() if order != HOLD}
    return Merged(Draft(given, spending), changed, conflicts)
