"""What an optional rule declares: its name, numbers and state. `hooks` has what it does."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import Any, ClassVar, NamedTuple, TypeVar

from wargame.rulebook.map.places import Place

T = TypeVar("T")


class Slot(StrEnum):
    """A scenario has one of each: an option's, or else the standard one."""

    RESOLVER = "resolver"
    MOVEMENT = "movement"
    STACKING = "stacking"
    SUPPLY = "supply"
    WEATHER = "weather"


class Fact(NamedTuple):
    """For a page, such as a unit's morale, with the id of its rule."""

    label: str
    text: str
    rule: str


class Mark(NamedTuple):
    """For the map: a few letters in a hex's corner, and what they mean."""

    hex: Place
    letters: str
    meaning: str
    formation: str | None = None
    """Whose it is. The mark takes the color of that formation's nation, or else of its side."""


class Visible(Enum):
    """Who may know a field of an option's state under fog of war, or an entry in it."""

    TO_ALL = auto()
    BY_HEX = auto()
    """Those who have the hex in sight."""
    BY_HOLDER = auto()
    """The same, and the side that holds the hex."""
    BY_UNIT = auto()
    """The unit's own side, and those who know it exactly (FW2)."""
    BY_FORMATION = auto()
    """The formation's own side."""
    BY_SIDE = auto()
    """That side."""
    NATIONAL = auto()
    """Keyed by a government's formation, or by a side: that side has the whole of each entry.

    It is a national secret, and so is hidden from all others even without fog (NA5).
    """


def setting(
    default: T,
    meaning: str,
    *visible: Visible,
    least: float = 0,
    most: float = 1_000_000,
    of_units: bool = False,
    from_play: bool = False,
    adds_up: bool = False,
) -> T:
    """A field of an option, its state or its task. The bounds hold for every number in it.

    The texts that it lists or is keyed by are types of equipment, or with `of_units` units' ids.
    In a state, fog hides it unless it is `visible`: one for each level of its tables and lists.
    The editor does not ask for one that is `from_play`.
    A unit's entry is copied to a part that splits off, unless it `adds_up`, as damage does (SK3).
    """
    metadata = {"meaning": meaning, "least": least, "most": most, "of_units": of_units}
    return field(
        default_factory=lambda: default,
        metadata=metadata | {"visible": visible, "from_play": from_play, "adds_up": adds_up},
    )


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
    state_from_play: ClassVar[bool] = False
    """Only play fills its state in, so the editor does not ask for it."""
    Tasks: ClassVar[Mapping[str, type[Any]]] = {}
    """The frozen dataclasses that a unit's order can carry, by keys that no other option uses.

    Each has a `verb`, and is `hostile` if it is aimed at the enemy. It may have the fields of
    `tasks.AIMS`. If it has others, `str` words them, and `orders/tasks/KEY.html` asks for them.
    """
    Directive: ClassVar[type[Any] | None] = None
    """A frozen dataclass, with a default for each field: its part of a national sheet (NA4)."""
    words: ClassVar[Mapping[str, str]] = {}
    """By an event's cause: the sentence for a `What.OPTIONAL`, or the phrase for any other."""
    warnings: ClassVar[Mapping[str, str]] = {}
    """By an event's cause: what a sheet says when its forecast has that event."""
    visible_events: ClassVar[Collection[str]] = ()
    """The causes that fog lets others see. The rest are told only to the formation's own side."""
    public_events: ClassVar[Collection[str]] = ()
    """The causes that everyone is told of, whatever the fog, and even of a government."""
    secret_events: ClassVar[Collection[str]] = ()
    """The causes that are national secrets, as is any other event about a government (NA5)."""

    journeys: ClassVar[Collection[str]] = ()
    """The causes that say a unit went from `hex` to `to`. The map draws a trail for each."""
    sorties: ClassVar[Collection[str]] = ()
    """Those that say it struck at `to` from `hex`, and stayed there."""
    odds_causes: ClassVar[Collection[str]] = ()
    """Those that give a fight's chances. A sheet shows them, but not as warnings."""

    def counters(self) -> Iterable[tuple[str, str]]:
        """The arm and the size of each sort of unit that it can create."""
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
