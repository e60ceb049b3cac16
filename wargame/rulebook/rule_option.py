"""What an optional rule is. Each is one module of `optional`, and a scenario switches it on."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeVar

if TYPE_CHECKING:
    from wargame.rulebook.battle import Battle, Thrust
    from wargame.rulebook.events import Events
    from wargame.rulebook.forces import Formation, Unit
    from wargame.rulebook.hexes import Hex
    from wargame.rulebook.phases import Finishing, Moving
    from wargame.rulebook.position import Position
    from wargame.rulebook.rules import Rules
    from wargame.rulebook.table import Table

T = TypeVar("T")


class Slot(StrEnum):
    """A scenario has one of each: an option's, or else the standard one."""

    RESOLVER = "resolver"
    MOVEMENT = "movement"
    STACKING = "stacking"
    SUPPLY = "supply"


class Steps(Generic[T]):
    """Half a turn's steps. A step that has been replaced still marks its place for others."""

    def __init__(self, standard: Sequence[Callable[[T], None]]) -> None:
        self._at: dict[Callable[[T], None], tuple[list[Callable[[T], None]], ...]] = {
            step: ([], [step], []) for step in standard
        }

    def before(self, standard: Callable[[T], None], *new: Callable[[T], None]) -> None:
        self._at[standard][0].extend(new)

    def replace(self, standard: Callable[[T], None], *new: Callable[[T], None]) -> None:
        assert self._at[standard][1] == [standard], (
            "options that replace one step must share a slot"
        )
        self._at[standard][1][:] = new

    def after(self, standard: Callable[[T], None], *new: Callable[[T], None]) -> None:
        self._at[standard][2].extend(new)

    def up_to(self, last: Callable[[T], None] | None = None) -> Iterator[Callable[[T], None]]:
        for standard, groups in self._at.items():
            for group in groups:
                yield from group
            if standard is last:
                return


class Fact(NamedTuple):
    """For a page, such as a unit's morale, with the id of its rule."""

    label: str
    text: str
    rule: str


class Mark(NamedTuple):
    """For the map: a few letters in a hex's corner, and what they mean."""

    hex: Hex
    letters: str
    meaning: str


def setting(
    default: T, meaning: str, *, least: float = 0, most: float = 1_000_000, of_units: bool = False
) -> T:
    """A field of an option, its state or its task. The bounds hold for every number in it.

    The texts that it lists or is keyed by are types of equipment, or with `of_units` units' ids.
    """
    metadata = {"meaning": meaning, "least": least, "most": most, "of_units": of_units}
    return field(default_factory=lambda: default, metadata=metadata)


@dataclass(frozen=True)
class RuleOption:
    """Its fields are its numbers. Options act in the order of `optional.OPTIONS`."""

    name: ClassVar[str]
    """Its key in files: never change one."""
    title: ClassVar[str]
    summary: ClassVar[str]
    letter: ClassVar[str]
    """What the ids of its rules begin with."""

    slot: ClassVar[Slot | None] = None
    needs: ClassVar[tuple[str, ...]] = ()
    in_the_mission: ClassVar[bool] = False
    """What it does to strength is there on a live battle's map, so T1 does not add it again."""

    State: ClassVar[type[Any] | None] = None
    """A frozen dataclass, kept in the position. A `Mapping[str, ...]` in it is by unit id."""
    Task: ClassVar[type[Any] | None] = None
    """A frozen dataclass, which a unit's order carries. It has a `verb`, and `str` words it."""
    words: ClassVar[Mapping[str, str]] = {}
    """By an event's cause: the sentence for a `What.OPTIONAL`, or the phrase for any other."""

    def faults(self, rules: Rules, position: Position) -> Iterable[str]:
        """Why its numbers or its state do not fit the rest of a file."""
        return ()

    # Steps.

    def rework_move(self, steps: Steps[Moving]) -> None:
        pass

    def rework_finish(self, steps: Steps[Finishing]) -> None:
        pass

    def after_edit(self, table: Table) -> None:
        """Bring its state into line with what a webmaster has just done on the table."""

    # Quantities. `value` is what the options before it have left.

    def strength(self, value: float, table: Table, unit: Unit, thrust: Thrust | None) -> float:
        """In a battle. With no thrust, the unit is defending the hex that it stands in."""
        return value

    def move_cost(self, value: int, table: Table, unit: Unit, start: Hex, end: Hex) -> int:
        """Of one step, in action points."""
        return value

    def action_points(self, value: int, table: Table, unit: Unit) -> int:
        return value

    def income(self, table: Table) -> Mapping[str, int]:
        """By formation, the points that it adds at the end of a turn, or takes away."""
        return {}

    # What players see. The position is the one that the reader knows.

    def facts(
        self, rules: Rules, position: Position, about: Unit | Hex | Formation | Battle | None
    ) -> Iterable[Fact]:
        """None asks about the turn as a whole."""
        return ()

    def tasks_seen(self, events: Events) -> Mapping[str, object]:
        """By unit, the tasks that would account for what was seen, for the sandbox."""
        return {}

    def marks(self, rules: Rules, position: Position) -> Iterable[Mark]:
        return ()


def conflicts(
    options: Sequence[RuleOption], called: Callable[[str], str] = str
) -> Iterator[tuple[RuleOption, str]]:
    """Each option that cannot be used with the others, and why. `called` words a name."""
    names = [option.name for option in options]
    for place, option in enumerate(options):
        for needed in option.needs:
            if needed not in names:
                yield option, f"{called(option.name)} needs {called(needed)}, which is off"
        for other in options[:place]:
            if option.slot and option.slot is other.slot:
                both = f"{called(other.name)} and {called(option.name)}"
                yield option, f"{both} are each a kind of {option.slot}, and a scenario has one"
