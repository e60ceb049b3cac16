"""Stacking by count: so many units to a hex, whatever their size (Global Command Decision)."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import ClassVar

from wargame.rulebook.forces.orders import Action
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.phrases import Phrase
from wargame.rulebook.rules.rule_option import Fact, setting
from wargame.rulebook.rules.stacking import Limit, Stacking, barring, broken
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Thrust
from wargame.rulebook.state.events import What
from wargame.rulebook.state.hooks import OptionHooks, Steps, Subject
from wargame.rulebook.state.phases import Moving
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps import battles, checking

PIECES = {
    "HQ-Army": 5,
    "Inf-Conscript": 20,
    "Inf-Trained": 20,
    "Inf-Elite": 20,
    "Inf-Motorized": 20,
    "Armor-Lgt": 20,
    "Armor-Med": 20,
    "Armor-Hvy": 10,
    "Armor-Inf": 10,
    "Artillery": 20,
    "Anti-Tank": 20,
    "Bunker": 2,
}
UNLIMITED = 1_000_000
"""The highest that a limit can be, which pages take for none."""
FIXED = "count_stacking.fixed"


@dataclass(frozen=True)
class Group:
    name: str = field(metadata={"meaning": "What its pieces are called, such as capital ships."})
    types: tuple[str, ...] = setting((), "The types of equipment that share the limit.")
    most: int = setting(10, "The most of them that a side has in a hex.", least=1)


@dataclass(frozen=True)
class CountStacking(Stacking, OptionHooks):
    name = "count_stacking"
    title = "Stacking by count"
    summary = "A place holds so many land units, with lower limits for heavy armor and bunkers."
    letter = "CS"
    words: ClassVar[Mapping[str, str]] = {FIXED: "equipment that cannot be moved"}

    most: int = setting(20, "The most land units in a hex.", least=1)
    pieces: Mapping[str, int] = setting(
        PIECES,
        "The types of equipment of which each piece is a land unit, and the most of each in a hex.",
        least=1,
    )
    two_hit: tuple[str, ...] = setting(
        ("Armor-Hvy", "Armor-Inf"), "The types of two-hit armor, which share one limit."
    )
    most_two_hit: int = setting(10, "The most pieces of two-hit armor in a hex.", least=1)
    craft: Mapping[str, int] = setting(
        {}, "By type of aircraft or ship, the most that a side has in a hex or a sea zone.", least=1
    )
    groups: tuple[Group, ...] = setting((), "Other limits that types of one domain share.")
    limits_attacks: bool = setting(False, "No more attack a hex than it could hold.")
    fixed: tuple[str, ...] = setting(("Bunker",), "A unit that holds any of these cannot move.")

    def faults(self, rules: Rules, position: Position) -> Iterator[str]:
        limits = self.limits()
        for group in self.groups:
            for item in sorted(set(group.types) - rules.equipment.keys()):
                yield f"the limit on {group.name} counts {item!r}, which is not on the price list"
        for unit in position.units.values():
            if unit.arrival and unit.on_land and (limit := broken(limits, [unit])):
                words = "{unit} could never arrive: by itself it is more than {limit}"
                yield Phrase(words, "too_large_to_arrive", unit=unit.id, limit=limit)

    def limits(self) -> tuple[Limit, ...]:
        two_hit = partial(_pieces_of, self.two_hit)
        return (
            Limit(self.most, "land units", "CS1", self.land_units),
            Limit(self.most_two_hit, "pieces of two-hit armor", "CS2", two_hit),
            *(
                Limit(most, item, "CS2", partial(_pieces_of, (item,)))
                for item, most in self.pieces.items()
                if most < (self.most_two_hit if item in self.two_hit else self.most)
            ),
            *self._shared("CS2"),
        )

    @property
    def has_a_limit(self) -> bool:
        return self.most < UNLIMITED

    def real_limits(self) -> list[Limit]:
        return [limit for limit in self.limits() if limit.most < UNLIMITED]

    def craft_limits(self) -> tuple[Limit, ...]:
        own = (
            Limit(n, item, "CS4", partial(_pieces_of, (item,))) for item, n in self.craft.items()
        )
        return (*own, *self._shared("CS4"))

    def _shared(self, rule: str) -> Iterator[Limit]:
        for each in self.groups:
            yield Limit(each.most, each.name, rule, partial(_pieces_of, frozenset(each.types)))

    def land_units(self, unit: Unit) -> int:
        """A combat unit with no counted pieces is one, and an HQ's counter is none."""
        return max(_pieces_of(self.pieces, unit), int(unit.fights))

    def rework_move(self, steps: Steps[Moving]) -> None:
        steps.after(checking.refuse_those_that_cannot_dig, self.refuse_those_that_cannot_move)
        if self.limits_attacks:
            steps.before(battles.declare_meetings, lambda t: _limit_thrusts(t.table, t.meetings))
            steps.before(battles.declare_attacks, lambda t: _limit_thrusts(t.table, t.attacks))

    def refuse_those_that_cannot_move(self, turn: Moving) -> None:
        for unit, order in checking.standing(turn):
            moves = order.action is Action.MOVE or order.path[1:]
            if moves and _pieces_of(self.fixed, unit):
                checking.refuse(turn, unit, "CS3", FIXED)

    def facts(self, rules: Rules, position: Position, about: Subject) -> Iterator[Fact]:
        if isinstance(about, Unit) and about.fights and about.hex:
            if self.has_a_limit:
                yield Fact(
                    "Stacks as", f"{self.land_units(about)} of {self.most} land units", "CS1"
                )
            if _pieces_of(self.fixed, about):
                yield Fact("Cannot move", f"it holds {self.words[FIXED]}", "CS3")
        elif isinstance(about, Place):
            there = [unit for unit in position.units.values() if unit.hex == about]
            if used := _used(self.real_limits(), [unit for unit in there if unit.on_land]):
                yield Fact("Stacking", used, "CS1")
            for side in Side:
                craft = [unit for unit in there if unit.side is side and not unit.on_land]
                if used := _used(rules.craft_limits, craft):
                    yield Fact("Air and sea stacking", used, "CS4")


def _limit_thrusts(table: Table, thrusts: dict[str, Thrust]) -> None:
    """CS1. Those in the boats come first, since they are within the limits by themselves (NV10)."""
    waves: dict[tuple[Side, Place], list[Unit]] = defaultdict(list)
    for unit in sorted(map(table.units.__getitem__, thrusts), key=lambda each: not each.aboard):
        wave = waves[unit.side, thrusts[unit.id].target]
        if wave and (limit := barring(table.limits, wave, unit)):
            table.note(What.TURNED_BACK, limit.rule, unit, to=thrusts.pop(unit.id).target)
        else:
            wave.append(unit)


def _used(limits: Iterable[Limit], stack: Collection[Unit]) -> str:
    counts = ((limit, sum(map(limit.size, stack))) for limit in limits)
    used = ", ".join(f"{n} of {limit.most} {limit.of}" for limit, n in counts if n)
    estimated = any(unit.rough and not unit.is_hq for unit in stack)
    return used and "about " * estimated + used


def _pieces_of(items: Collection[str], unit: Unit) -> int:
    return sum(count for item, count in unit.equipment.items() if item in items)
