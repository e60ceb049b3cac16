"""Stacking limits (G3). `broken` checks a stack against `Rules.limits`."""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from wargame.rulebook.forces.units import Unit
from wargame.rulebook.rules.rule_option import RuleOption, Slot


class Limit(NamedTuple):
    """At most so many `of` something in a hex. `size` is how many of them a unit is."""

    most: int
    of: str
    rule: str
    size: Callable[[Unit], int]

    def __str__(self) -> str:
        return f"{self.most} {self.of} ({self.rule})"

    def room_in(self, stack: Iterable[Unit]) -> int:
        return self.most - sum(map(self.size, stack))


class Stacking(RuleOption):
    """An option whose limits take the place of stacking points."""

    slot = Slot.STACKING

    def limits(self) -> tuple[Limit, ...]:
        """The first is the limit on everything, at which a hex is full (O4)."""
        raise NotImplementedError


def broken(limits: Iterable[Limit], stack: Collection[Unit]) -> Limit | None:
    """The first limit that these units would break in one hex."""
    for limit in limits:
        if limit.room_in(stack) < 0:
            return limit
    return None
