"""What units hold, what they should hold and what they have lost."""

from collections.abc import Iterable
from typing import NamedTuple

from wargame.rulebook.forces.units import Holdings, Unit, pooled
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.state.events import EDITS, Event


class Strength(NamedTuple):
    held: int
    authorized: int

    @property
    def percent(self) -> int:
        return round(100 * self.held / self.authorized) if self.authorized else 0


def strength_of(rules: Rules, units: Iterable[Unit]) -> Strength:
    """At list price. A destroyed unit counts as authorized, and one yet to arrive does not."""
    present = (unit for unit in units if not unit.arrival)
    worths = [(rules.worth(unit.equipment), rules.worth(unit.authorized)) for unit in present]
    return Strength(sum(held for held, _ in worths), sum(full for _, full in worths))


def losses_in(events: Iterable[Event]) -> Holdings:
    """Equipment lost in battle or with a destroyed unit. Replacements do not offset it."""
    return pooled(
        {item: -change for item, change in event.equipment.items() if change < 0}
        for event in events
        if event.what not in EDITS
    )
