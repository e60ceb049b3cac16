"""Dispositions: the standing choices, such as forward or rear, that options leave to commanders."""

from collections.abc import Collection
from typing import ClassVar

from wargame.rulebook.forces.orders import CHOICES, Disposition
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.state.events import What
from wargame.rulebook.state.hooks import OptionHooks
from wargame.rulebook.state.phases import Moving
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table


class Disposing(OptionHooks):
    """An option with a disposition. Its `words` have a sentence for each choice, as NAME.CHOICE."""

    disposition: ClassVar[Disposition]
    disposition_rule: ClassVar[str]

    @property
    def asks(self) -> bool:
        """Whether its settings leave the choice to commanders."""
        return True

    def changed(self, position: Position | Table) -> Collection[str]:
        """The units that have the second of the `CHOICES`."""
        raise NotImplementedError

    def keep_changed(self, table: Table, ids: tuple[str, ...]) -> None:
        raise NotImplementedError

    def has_changed(self, position: Position | Table, id: str) -> bool:
        return self.asks and id in self.changed(position)

    def choice_of(self, position: Position | Table, id: str) -> str:
        return CHOICES[self.disposition][self.has_changed(position, id)]

    def is_open_to(self, rules: Rules, unit: Unit) -> bool:
        return self.asks and unit.fights and bool(unit.hex)

    def take_dispositions(self, turn: Moving) -> None:
        """They hold for this turn's battles already. A surprised side changes none (O2)."""
        table, given = turn.table, turn.given.dispositions
        flipped = set()
        for unit in map(table.units.__getitem__, table.in_roster_order(given)):
            choice = given[unit.id].get(self.disposition)
            able = self.is_open_to(table.rules, unit) and not table.start.is_surprised(unit.side)
            if able and choice not in (None, self.choice_of(table, unit.id)):
                flipped.add(unit.id)
                cause = f"{self.name}.{choice}"
                table.note(What.OPTIONAL, self.disposition_rule, unit, cause=cause)
        if flipped:
            ids = flipped.symmetric_difference(self.changed(table)) & table.units.keys()
            self.keep_changed(table, tuple(table.in_roster_order(ids)))


def asking(rules: Rules) -> dict[Disposition, Disposing]:
    """The dispositions that these rules leave to commanders, and whose each is."""
    options = {each.disposition: each for each in rules.options_of(Disposing) if each.asks}
    return {each: options[each] for each in Disposition if each in options}


def dispositions_of(rules: Rules, position: Position, unit: Unit) -> dict[Disposition, str]:
    """Those that are open to a unit, as they stand."""
    return {
        each: option.choice_of(position, unit.id)
        for each, option in asking(rules).items()
        if option.is_open_to(rules, unit)
    }
