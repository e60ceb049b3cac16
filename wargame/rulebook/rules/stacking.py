"""Stacking limits (G3). `broken` checks a stack against `Rules.limits`."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.rules.rule_option import RuleOption, Slot, T
from wargame.rulebook.sides import Side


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

    def craft_limits(self) -> tuple[Limit, ...]:
        """On a side's aircraft, and on its ships."""
        return ()


def broken(limits: Iterable[Limit], stack: Collection[Unit]) -> Limit | None:
    """The first limit that these units would break in one hex."""
    for limit in limits:
        if limit.room_in(stack) < 0:
            return limit
    return None


def barring(limits: Iterable[Limit], stack: Collection[Unit], unit: Unit) -> Limit | None:
    """The first limit that a unit would break by joining a stack, of those that it counts for."""
    return broken((limit for limit in limits if limit.size(unit)), [*stack, unit])


def turned_back(
    craft: Sequence[Unit],
    bound: Mapping[str, Place],
    obstacle: Callable[[Place, list[Unit], Unit], T | None],
) -> dict[str, T]:
    """Which wings or ships stay where they are, and the obstacle to joining those at their goal.

    They move at once, and the first in the roster are let in first.
    """
    back: dict[str, T] = {}
    while True:
        stacks: dict[tuple[Side, Place | None], list[Unit]] = defaultdict(list)
        movers, so_far = [], len(back)
        for unit in craft:
            if bound.get(unit.id, unit.hex) == unit.hex or unit.id in back:
                stacks[unit.side, unit.hex].append(unit)
            else:
                movers.append(unit)
        for unit in movers:
            stack = stacks[unit.side, bound[unit.id]]
            if why := obstacle(bound[unit.id], stack, unit):
                back[unit.id] = why
            else:
                stack.append(unit)
        if len(back) == so_far:
            return back
