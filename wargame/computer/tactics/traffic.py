"""Who is to be in which hex, and when, so that no one is turned back for want of room."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import inf
from typing import NamedTuple

from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.planning.routes import Route
from wargame.rulebook.rules.stacking import Limit, broken


class Stay(NamedTuple):
    """From one impulse until just before another. A standard move takes one."""

    hex: Place
    since: float = 0
    until: float = inf


class Traffic:
    def __init__(self, limits: tuple[Limit, ...]) -> None:
        self._limits = limits
        self._of: dict[str, list[Stay]] = {}
        self._in: dict[Place, list[tuple[Unit, Stay]]] = defaultdict(list)

    def book(self, unit: Unit, stays: Iterable[Stay]) -> None:
        """In place of whatever the unit had booked."""
        for stay in self._of.get(unit.id, ()):
            self._in[stay.hex].remove((unit, stay))
        self._of[unit.id] = list(stays)
        for stay in self._of[unit.id]:
            self._in[stay.hex].append((unit, stay))

    def has_room(self, unit: Unit, stays: Iterable[Stay]) -> bool:
        return not any(broken(self._limits, [*self._company(unit, stay), unit]) for stay in stays)

    def _company(self, unit: Unit, stay: Stay) -> Iterator[Unit]:
        for other, its in self._in[stay.hex]:
            if other.id != unit.id and its.since < stay.until and stay.since < its.until:
                yield other


def stays_along(start: Place, route: Route) -> list[Stay]:
    return list(map(Stay, (start, *route.hexes), (0, *route.spent), (*route.spent, inf)))
