"""Splitting and merging stacks (SK): what a formation asks for, and what its parts are called."""

import re
from collections.abc import Container
from dataclasses import dataclass
from itertools import product
from string import ascii_lowercase
from typing import Any

from wargame.rulebook.forces.units import Holdings, Insignia, Unit

CODES = tuple(map("".join, product(sorted(set(ascii_lowercase) - set("ilo")), repeat=2)))
"""Without the letters that look like digits."""
PART = re.compile(r"(?P<formation>.+)--(?P<code>(?P<turn>[0-9]{1,6})[a-z]{2})")


@dataclass(frozen=True, slots=True)
class Split:
    """The new stack `id` takes these pieces from its `parent`."""

    id: str
    parent: str
    pieces: tuple[tuple[str, int], ...]

    @classmethod
    def of(cls, id: str, parent: str, pieces: Holdings) -> "Split":
        return cls(id, parent, tuple(sorted(each for each in pieces.items() if each[1])))


@dataclass(frozen=True, slots=True)
class Merge:
    id: str
    into: str


@dataclass(frozen=True, slots=True)
class Regrouping:
    """What one formation does with its stacks before any order: first merges, then splits."""

    merges: tuple[Merge, ...] = ()
    splits: tuple[Split, ...] = ()
    passing: tuple[str, ...] = ()
    """The stacks that are only passing through, and merge with none at the end of this turn."""

    def __bool__(self) -> bool:
        return bool(self.merges or self.splits or self.passing)

    def among(self, units: Container[str]) -> "Regrouping":
        """Without the merges and splits of any other units."""
        return Regrouping(
            tuple(each for each in self.merges if each.id in units and each.into in units),
            tuple(each for each in self.splits if each.parent in units),
            self.passing,
        )


def part_id(formation: str, turn: int, taken: Container[str], pick: int) -> str:
    """Such as `north--5kq`. With a random `pick`, it tells the enemy of no other stack (SK2)."""
    codes = (CODES[(pick + step) % len(CODES)] for step in range(len(CODES)))
    return next(id for code in codes if (id := f"{formation}--{turn}{code}") not in taken)


def is_part_id(id: str, formation: str, turn: int) -> bool:
    found = PART.fullmatch(id)
    return bool(found and (found["formation"], found["turn"]) == (formation, str(turn)))


def formation_of_part(id: str) -> str:
    """The formation in a part's id, or "" for a unit that is no part."""
    return found["formation"] if (found := PART.fullmatch(id)) else ""


def is_spent(unit: Unit) -> bool:
    """Whether it has merged away or is a lost part, and so will leave the roster (SK6)."""
    is_off = not (unit.hex or unit.aboard or unit.last_seen)
    return unit.merged or (is_off and bool(PART.fullmatch(unit.id)))


class Roll(dict[str, Insignia]):
    """Insignia by unit. A part is named by its id alone, so no list of parts is ever kept."""

    def __missing__(self, id: str) -> Insignia:
        if not (found := PART.fullmatch(id)):
            raise KeyError(id)
        code = found["code"].upper()
        return Insignia(f"Detachment {code}", code, "infantry", "division")

    def get(self, id: str, default: Any = None) -> Any:
        return self[id] if id in self else default  # noqa: SIM401

    def __contains__(self, id: object) -> bool:
        return super().__contains__(id) or (isinstance(id, str) and bool(PART.fullmatch(id)))
