"""Merging two people's changes to one draft, line by line."""

from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from wargame.rulebook.orders import HOLD, Order, Orders

T = TypeVar("T")


class Edit(NamedTuple, Generic[T]):
    """A line as someone saw it, and as they want it. One that they changed back is `touched`."""

    was: T
    wanted: T
    touched: bool = False

    def changes(self, stored: T) -> bool:
        return self.wanted != stored and (self.touched or self.wanted != self.was)

    def clashes_with(self, stored: T) -> bool:
        return self.changes(stored) and stored != self.was

    def applied_to(self, stored: T) -> T:
        return self.wanted if stored == self.was else stored


@dataclass
class Edits:
    """Lines of one formation's sheet: its units' orders, and the assets that it buys."""

    units: dict[str, Edit[Order]] = field(default_factory=dict)
    assets: Edit[int] | None = None


def merge(formation: str, draft: Orders, edits: Edits) -> tuple[Orders, Edits]:
    """The new draft, and the edits left out because someone else changed that line first."""
    units, assets, clashes = dict(draft.units), draft.buy_assets.get(formation, 0), Edits()
    for id, edit in edits.units.items():
        if edit.clashes_with(units.get(id, HOLD)):
            clashes.units[id] = edit
        units[id] = edit.applied_to(units.get(id, HOLD))
    if edits.assets:
        if edits.assets.clashes_with(assets):
            clashes.assets = edits.assets
        assets = edits.assets.applied_to(assets)
    given = {id: order for id, order in units.items() if order != HOLD}
    return Orders(given, {formation: assets} if assets else {}), clashes
