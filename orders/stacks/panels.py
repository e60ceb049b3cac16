"""What a stack's line shows and offers of splitting and merging."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.functional import cached_property

from orders.stacks.changes import Regrouped, piece_field
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.options.stacks.option import Stacks
from wargame.rulebook.options.stacks.sorting import Sorter
from wargame.rulebook.state.table import Table


class Panel(NamedTuple):
    """The stacks are given by id."""

    parent: str | None
    """Of a part that this sheet splits off."""
    merged: list[str]
    """Those that this sheet merges into it."""
    refused: list[str]
    """The parts that it was to give up, until an edit made that impossible."""


class Offer(NamedTuple):
    pieces: list[tuple[str, int, str]]
    """If it can split: each type, how many it has, and the name of the field."""
    alike: list[str]


class Panels:
    def __init__(self, option: Stacks, sheet: Regrouped) -> None:
        self.option, self.sheet, self.asked = option, sheet, sheet.asked
        self.parents = {split.id: split.parent for split in self.asked.splits}

    def listed(self, units: list[Unit]) -> list[Unit]:
        """Each part follows the stack that it left."""
        places = {unit.id: place for place, unit in enumerate(units)}
        newest = {id: place for place, id in enumerate(self.parents, 1)}
        return sorted(
            units, key=lambda u: (places[self.parents.get(u.id, u.id)], newest.get(u.id, 0))
        )

    def of(self, unit: Unit) -> Panel:
        units = self.sheet.position.units
        merges = (each for each in self.asked.merges if each.into == unit.id and each.id in units)
        return Panel(
            self.parents.get(unit.id),
            [each.id for each in merges if units[each.id].merged],
            [id for id, parent in self.parents.items() if parent == unit.id and id not in units],
        )

    def offer(self, unit: Unit) -> Offer:
        pieces = self._pieces(unit) if self._sorter.can_split(unit) else ()
        return Offer(list(pieces), [id for id in self._alike.get(unit.id, ()) if id != unit.id])

    def _pieces(self, unit: Unit) -> Iterator[tuple[str, int, str]]:
        for item in self.sheet.scenario.rules.dearest_first(unit.equipment):
            yield item, unit.equipment[item], piece_field(unit.id, item)

    @cached_property
    def _sorter(self) -> Sorter:
        return self.option.sorter(Table(self.sheet.scenario.rules, self.sheet.position))

    @cached_property
    def _alike(self) -> dict[str, list[str]]:
        own = self.sheet.position.units_of(self.sheet.formation)
        sets = self._sorter.alike(unit for unit in own if unit.id not in self.parents)
        return {unit.id: [each.id for each in alike] for alike in sets for unit in alike}
