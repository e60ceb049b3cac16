"""Stacks (SK): a unit is loose pieces, which its commander can split and merge."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import ClassVar

from wargame.rulebook.forces.orders import Disposition, Orders
from wargame.rulebook.forces.stacks import CODES, Regrouping, Split, is_spent, part_id
from wargame.rulebook.forces.units import Holdings, Unit
from wargame.rulebook.options.fog.intelligence import Intelligence
from wargame.rulebook.options.fog.option import Fog
from wargame.rulebook.options.stacks import entries
from wargame.rulebook.options.stacks.records import NOT_MERGED, PASSED, SPLIT, WHY_NOT, Stacked
from wargame.rulebook.options.stacks.sorting import Sorter
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import setting
from wargame.rulebook.state.dice import NO_DICE
from wargame.rulebook.state.events import Events, What
from wargame.rulebook.state.hooks import Steps
from wargame.rulebook.state.phases import Finishing, Moving
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.regrouping import MERGED, Regrouper
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps.checking import take_orders
from wargame.rulebook.steps.dispositions import Disposing
from wargame.rulebook.steps.reinforcements import bring_on_reinforcements

UNLIKE = "they are not alike and in one {place}"


@dataclass(frozen=True)
class Stacks(Regrouper, Disposing):
    name = "stacks"
    title = "Stacks"
    summary = "A unit is a stack of loose pieces. Commanders split and merge stacks at will."
    letter = "SK"
    State = Stacked
    state_from_play = True
    disposition, disposition_rule = Disposition.WITH_OTHERS, "SK5"
    words: ClassVar[Mapping[str, str]] = {
        SPLIT: "{unit} was split off from {other} in {hex}, with {tally}",
        MERGED: "{unit} merged into {other} in {hex}, with {tally}",
        NOT_MERGED: "{unit} did not merge into {other}: " + UNLIKE,
        PASSED: "{unit} stayed apart from the stacks in {hex}",
        "stacks.merge": "{unit} is to merge with the stacks that it meets",
        "stacks.separate": "{unit} is to stay separate from other stacks",
        **{cause: "{unit} was not split: " + why for cause, why in WHY_NOT.items()},
    }
    warnings: ClassVar[Mapping[str, str]] = {
        NOT_MERGED: "{unit} will not merge into {other}: " + UNLIKE,
        **{cause: "{unit} will not be split: " + why for cause, why in WHY_NOT.items()},
    }

    merge_at_end: bool = setting(True, "Stacks that end a turn together merge by themselves.")
    most_stacks: int = setting(
        200, "A formation with so many stacks on the map splits no more.", least=2, most=500
    )

    def sorter(self, table: Table) -> Sorter:
        named = frozenset(entries.units_named_in(tuple(table.rules.options)))
        return Sorter(table, named, self.most_stacks)

    def regroup(self, table: Table, orders: Orders) -> None:
        if fog := table.rules.option(Fog):
            fog.open_charts(table)
        sorter, units = self.sorter(table), table.units
        for formation, each in table.formations.items():
            asked = orders.regroupings.get(formation)
            if not asked or table.start.is_surprised(each.side):
                continue
            own = {id for id, unit in units.items() if unit.formation == formation}
            for merge in asked.merges:
                if not own >= {merge.id, merge.into} or units[merge.id].merged:
                    continue
                if sorter.can_merge(merge.id, merge.into):
                    sorter.merge(merge.id, merge.into)
                else:
                    unit = units[merge.id]
                    table.note(What.OPTIONAL, "SK4", unit, cause=NOT_MERGED, other=merge.into)
            for split in sorted(asked.splits, key=lambda split: split.id):
                if split.parent not in own or split.id in units:
                    continue
                if fault := sorter.split_fault(split):
                    table.note(What.OPTIONAL, "SK2", units[split.parent], cause=fault)
                else:
                    sorter.split(split)

    def can_detach(self, table: Table, unit: Unit) -> bool:
        """A rule may part a stack only if it will merge again at the end of the turn (SK5)."""
        if not self.merge_at_end or unit.id in self.changed(table):
            return False
        sorter = self.sorter(table)
        return sorter.is_loose(unit) and sorter.counts[unit.formation] < self.most_stacks

    def detach(self, table: Table, unit: Unit, pieces: Holdings) -> Unit:
        turn = table.start.turn
        roll = 0 if table.dice is NO_DICE else table.dice.roll("SK2", turn, unit.id)
        id = part_id(unit.formation, turn, table.units, int(roll * len(CODES)))
        return self.sorter(table).split(Split.of(id, unit.id, pieces))

    def rework_move(self, steps: Steps[Moving]) -> None:
        steps.after(take_orders, self.take_dispositions)

    def rework_finish(self, steps: Steps[Finishing]) -> None:
        steps.after(bring_on_reinforcements, self._merge_those_together, self._clear_the_roster)

    @property
    def asks(self) -> bool:
        return self.merge_at_end

    def is_open_to(self, rules: Rules, unit: Unit) -> bool:
        return self.asks and bool(unit.hex) and not unit.is_hq

    def changed(self, position: Position | Table) -> Collection[str]:
        return position.state(Stacked).separate

    def keep_changed(self, table: Table, ids: tuple[str, ...]) -> None:
        table.keep(replace(table.state(Stacked), separate=ids))

    def faults(self, rules: Rules, position: Position) -> Iterator[str]:
        for unit in position.units.values():
            if unit.merged and (unit.hex or unit.aboard or unit.arrival or unit.equipment):
                yield f"{unit.id} has merged into another stack, so it has no place and no pieces"

    def _merge_those_together(self, turn: Finishing) -> None:
        """SK5: into the first of them in the roster."""
        if not self.merge_at_end:
            return
        table, asked = turn.table, turn.moved.pending.regroupings
        sorter, apart = self.sorter(table), set(table.state(Stacked).separate)
        for alike in sorter.alike(u for u in table.units.values() if u.id not in apart):
            passing = asked.get(alike[0].formation, Regrouping()).passing
            staying = [unit for unit in alike if unit.id not in passing]
            for unit in staying[1:]:
                sorter.merge(unit.id, staying[0].id, "SK5")
            for unit in (unit for unit in alike if unit.id in passing):
                table.note(What.OPTIONAL, "SK5", unit, cause=PASSED)

    def _clear_the_roster(self, turn: Finishing) -> None:
        """SK6: they stay for the turn's report, and for as long as an enemy's map may mark them."""
        table, now, state = turn.table, turn.table.start.turn, turn.table.state(Stacked)
        fog = table.rules.option(Fog)
        gone = {id: state.gone.get(id, now) for id, unit in table.units.items() if is_spent(unit)}
        grace = fog.marker_turns if fog else 0
        if old := {id for id, then in gone.items() if now - then > grace}:
            entries.forget(table, old)
            others = tuple(each for kind, each in table.states.items() if kind is not Intelligence)
            old -= set(entries.units_named_in(others))
            table.strike_off(old)
        left = {id: then for id, then in gone.items() if id not in old}
        if (after := replace(table.state(Stacked), gone=left)) != state:
            table.keep(after)


def as_they_showed(orders: Orders, events: Events) -> Orders:
    """A finished turn's orders, with only those stacks `passing` that were seen to stay apart.

    They resolve as before, and do not tell which other stacks are on a standing march.
    """
    apart = {event.unit for event in events if event.cause == PASSED}
    regroupings = {
        id: replace(each, passing=tuple(filter(apart.__contains__, each.passing)))
        for id, each in orders.regroupings.items()
    }
    return replace(orders, regroupings={id: each for id, each in regroupings.items() if each})
