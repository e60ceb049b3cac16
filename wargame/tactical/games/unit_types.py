"""Matching a side's equipment to a game's own unit types."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from wargame.rulebook.combat.debriefing import as_debriefed
from wargame.rulebook.combat.tactical import TacticalForce
from wargame.rulebook.rules.numbers import Equipment, Rules
from wargame.rulebook.sides import Side


@dataclass(frozen=True, slots=True)
class UnitType:
    name: str
    """As the game's own files have it."""
    label: str
    price: int = 0
    """About what it would cost on the standard price list."""
    also_called: tuple[str, ...] = ()
    """In scenarios, or in other programs' logs."""
    stands_in_for: tuple[str, ...] = ()
    vehicle: bool = True
    red_name: str = ""
    """Where each side has its own model, as of a rifleman."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.name, self.red_name, self.label, *self.also_called)))

    def name_for(self, side: Side) -> str:
        return self.red_name if self.red_name and side is Side.RED else self.name


@dataclass(frozen=True, slots=True)
class Match:
    type: UnitType
    stand_in: bool


def match_types(types: Sequence[UnitType], rules: Rules, force: TacticalForce) -> dict[str, Match]:
    """A type for each name in a side's report. No two share one, so that a log tells them apart.

    A name with no match gets the stand-in that is meant for it, or else the nearest in price.
    """
    wanted = {
        name: rules.equipment[next(iter(items))]
        for name, items in as_debriefed(rules, force).items()
    }
    free, found = list(types), dict[str, Match]()
    for stand_in in (False, True):
        for name in sorted(wanted.keys() - found.keys()):
            meant = (t for t in free if _among(name, t.stands_in_for if stand_in else t.names))
            if chosen := next(meant, None):
                found[name] = Match(chosen, stand_in)
                free.remove(chosen)
    for name, equipment in wanted.items():
        if name not in found and types:
            free = free or list(types)
            found[name] = Match(_nearest(free, equipment), stand_in=True)
            free.remove(found[name].type)
    return {name: found[name] for name in wanted if name in found}


def _nearest(types: Sequence[UnitType], wanted: Equipment) -> UnitType:
    return min(types, key=lambda t: (t.vehicle != wanted.vehicle, abs(t.price - wanted.price)))


def _among(name: str, names: Iterable[str]) -> bool:
    return _plain(name) in map(_plain, names)


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))
