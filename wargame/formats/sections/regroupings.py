"""The key `regroupings`: each formation's merges and splits, under the option `stacks`."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from wargame.formats.faults import Fault, unknown
from wargame.formats.fields import Name, Section, Stock
from wargame.formats.json_text import Json
from wargame.formats.sections.position import unknown_equipment
from wargame.rulebook.forces.stacks import Merge, Regrouping, Split, is_part_id
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.regrouping import Regrouper

MOST = 500


class MergeSection(Section):
    id: Name
    into: Name


class SplitSection(Section):
    id: Name
    parent: Name
    pieces: dict[Name, Stock]


class RegroupingSection(Section):
    merges: Annotated[tuple[MergeSection, ...], Field(max_length=MOST)] = ()
    splits: Annotated[tuple[SplitSection, ...], Field(max_length=MOST)] = ()
    passing: tuple[Name, ...] = ()

    def regrouping(self) -> Regrouping:
        return Regrouping(
            tuple(Merge(each.id, each.into) for each in self.merges),
            tuple(Split.of(each.id, each.parent, each.pieces) for each in self.splits),
            self.passing,
        )

    def faults(
        self, rules: Rules, position: Position, formation: str, field: str
    ) -> Iterator[Fault]:
        turn = position.turn
        if not rules.option(Regrouper):
            yield Fault(field, "the option stacks is off")
        if formation not in position.formations:
            yield Fault(field, unknown("formation", formation, position.formations))
        own, parts = [unit.id for unit in position.units_of(formation)], set[str]()
        named = {f"splits[{n}].parent": each.parent for n, each in enumerate(self.splits)}
        for n, merge in enumerate(self.merges):
            named |= {f"merges[{n}].id": merge.id, f"merges[{n}].into": merge.into}
        for key, id in named.items():
            if id not in own:
                yield Fault(f"{field}.{key}", unknown(f"unit of {formation}", id, own))
        for n, split in enumerate(self.splits):
            where = f"{field}.splits[{n}]"
            if not is_part_id(split.id, formation, turn):
                cause = f"should be '{formation}--{turn}' and two small letters; found {split.id!r}"
                yield Fault(f"{where}.id", cause)
            elif split.id in parts:
                yield Fault(f"{where}.id", f"{split.id!r} is used twice")
            parts.add(split.id)
            yield from unknown_equipment(rules, f"{where}.pieces", split.pieces)


def write_regrouping(regrouping: Regrouping) -> Json:
    written = {
        "merges": [{"id": each.id, "into": each.into} for each in regrouping.merges],
        "splits": [
            {"id": each.id, "parent": each.parent, "pieces": dict(each.pieces)}
            for each in regrouping.splits
        ],
        "passing": list(regrouping.passing),
    }
    return {key: value for key, value in written.items() if value}
