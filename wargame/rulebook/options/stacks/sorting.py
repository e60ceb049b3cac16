"""Splitting and merging stacks on a table (SK2 to SK4)."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from wargame.rulebook.forces.stacks import Split, is_part_id
from wargame.rulebook.forces.units import Holdings, Unit, pooled
from wargame.rulebook.options.stacks import entries
from wargame.rulebook.options.stacks.records import (
    LADEN,
    NO_ROOM,
    NOT_LOOSE,
    SPLIT,
    TOO_FEW,
    TOO_MANY,
)
from wargame.rulebook.rules.stacking import broken
from wargame.rulebook.state.events import What
from wargame.rulebook.state.hooks import OptionHooks
from wargame.rulebook.state.regrouping import MERGED
from wargame.rulebook.state.table import Table


class Sorter:
    """Splits and merges stacks. It is valid only while nothing else changes its table."""

    def __init__(self, table: Table, named: frozenset[str], most_stacks: int) -> None:
        self.table, self.named, self.most_stacks = table, named, most_stacks
        self.counts = Counter(unit.formation for unit in table.units.values() if unit.hex)
        self.cargo: dict[str, list[str]] = defaultdict(list)
        for unit in table.units.values():
            if unit.aboard:
                self.cargo[unit.aboard].append(unit.id)

    def is_loose(self, unit: Unit) -> bool:
        """A unit that a rule of the scenario names stays as it is."""
        return bool(unit.hex) and not (unit.is_hq or unit.aboard or unit.id in self.named)

    def can_split(self, unit: Unit) -> bool:
        """A part is not split again in the turn that made it."""
        is_new = is_part_id(unit.id, unit.formation, self.table.start.turn)
        return self.is_loose(unit) and not is_new and sum(unit.equipment.values()) > 1

    def split_fault(self, split: Split) -> str | None:
        table, pieces = self.table, dict(split.pieces)
        unit = table.units[split.parent]
        if not self.is_loose(unit) or not is_part_id(split.id, unit.formation, table.start.turn):
            return NOT_LOOSE
        held = all(0 < count <= unit.equipment.get(item, 0) for item, count in pieces.items())
        if not (held and 0 < sum(pieces.values()) < sum(unit.equipment.values())):
            return TOO_FEW
        if not self.can_split(unit):
            return NOT_LOOSE
        if self.counts[unit.formation] >= self.most_stacks:
            return TOO_MANY
        rest, part = _parted(unit, split)
        there = [each for each in table.units_in(table.hex_of(unit.id)) if each.id != unit.id]
        if unit.on_land and broken(table.limits, [*there, rest, part]):
            return NO_ROOM
        options = table.rules.options_of(OptionHooks)
        return LADEN if any(each.forbids_split(table, rest, part) for each in options) else None

    def split(self, split: Split) -> Unit:
        """One that has no `split_fault`. Returns the part."""
        table = self.table
        rest, part = _parted(table.units[split.parent], split)
        table.change(rest.id, equipment=rest.equipment, authorized=rest.authorized)
        table.create(part)
        entries.hand_down(table, rest, part)
        self.counts[part.formation] += 1
        table.note(What.OPTIONAL, "SK2", part, cause=SPLIT, other=rest.id, tally=part.equipment)
        return part

    def alike(self, units: Iterable[Unit]) -> list[list[Unit]]:
        """The sets of two or more of these that could merge."""
        together: dict[object, list[Unit]] = defaultdict(list)
        for unit in filter(self.is_loose, units):
            together[unit.hex, unit.formation, unit.kind, unit.repulsed].append(unit)
        sets: dict[object, list[Unit]] = defaultdict(list)
        for key, there in together.items():
            for unit in there if there[1:] else ():
                sets[key, repr(entries.condition_of(self.table, unit.id))].append(unit)
        return [each for each in sets.values() if each[1:]]

    def can_merge(self, id: str, into: str) -> bool:
        return id != into and bool(self.alike([self.table.units[id], self.table.units[into]]))

    def merge(self, id: str, into: str, rule: str = "SK4") -> None:
        table = self.table
        gone, kept = table.units[id], table.units[into]
        table.note(What.OPTIONAL, rule, gone, cause=MERGED, other=into, tally=gone.equipment)
        table.change(
            into,
            equipment=pooled([kept.equipment, gone.equipment]),
            authorized=pooled([kept.authorized, gone.authorized]),
        )
        table.change(id, hex=None, equipment={}, authorized={}, repulsed=False, merged=True)
        for cargo in self.cargo.pop(id, ()):
            table.change(cargo, aboard=into)
            self.cargo[into].append(cargo)
        entries.add_up(table, id, into)
        self.counts[gone.formation] -= 1


def _parted(unit: Unit, split: Split) -> tuple[Unit, Unit]:
    """The rest and the part. The part is at full strength, and the rest lacks what was lacking."""
    pieces = dict(split.pieces)
    due = _less(pieces, _less(pieces, unit.authorized))
    rest = unit._replace(
        equipment=_less(unit.equipment, pieces), authorized=_less(unit.authorized, due)
    )
    return rest, unit._replace(id=split.id, equipment=pieces, authorized=due, insignia=None)


def _less(holdings: Holdings, taken: Holdings) -> Holdings:
    return {item: left for item, n in holdings.items() if (left := n - taken.get(item, 0)) > 0}
