"""The points at which an optional rule takes part in a turn, or tells players something."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from wargame.rulebook.forces.orders import Orders
from wargame.rulebook.forces.units import Formation, Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import Fact, Mark, RuleOption, T
from wargame.rulebook.state.battle import Battle, Moved, Thrust
from wargame.rulebook.state.events import Event
from wargame.rulebook.state.phases import Finishing, Moving
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table

Subject = Unit | Place | Formation | Battle | None
"""What a fact is about. None is the turn as a whole."""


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


@dataclass(frozen=True)
class OptionHooks(RuleOption):
    """An option overrides those that it needs. Callers find them by `Rules.options_of`."""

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

    def forbids_split(self, table: Table, rest: Unit, part: Unit) -> bool:
        """Whether a stack may not be parted so. Any cargo stays with the `rest` (SK3)."""
        return False

    def tasks_for(self, table: Table, unit: Unit) -> Iterable[object]:
        """The tasks worth offering a unit on the map. Those that part O lets stand are offered."""
        return [kind() for kind in self.Tasks.values()] if unit.on_land else ()

    # Quantities. `value` is what the options before it have left.

    def strength(self, value: float, table: Table, unit: Unit, thrust: Thrust | None) -> float:
        """In a battle. With no thrust, the unit is defending the hex that it stands in."""
        return value

    def move_cost(self, value: int, table: Table, unit: Unit, start: Place, end: Place) -> int:
        """Of one step, in action points."""
        return value

    def action_points(self, value: int, table: Table, unit: Unit) -> int:
        return value

    def air_efficiency(self, value: int, table: Table, unit: Unit) -> int:
        """Of a wing, as a percentage, which may pass 100 (AR1)."""
        return value

    def income(self, table: Table) -> Mapping[str, int]:
        """By formation, the points that it adds at the end of a turn, or takes away."""
        return {}

    @property
    def income_cause(self) -> str:
        """Of the event that books its `income`."""
        return f"{self.name}.income"

    # A national sheet (NA4). `government` is its formation, and the position is the known one.

    def choices(
        self, rules: Rules, position: Position, government: str, field: str
    ) -> Mapping[Any, str] | None:
        """What a head may pick for a field of its `Directive`, with the words for each.

        For a table these are its keys, and a field of a list's rows is asked for as `list.field`.
        None leaves it to the field's type. With no choices at all, the field is left off the sheet.
        """
        return None

    def standing_directive(self, rules: Rules, position: Position, government: str) -> Any:
        """What the sheet shows before its head has changed anything."""
        return self.Directive() if self.Directive else None

    def govern(self, rules: Rules, position: Position, government: str, turns_left: int) -> Any:
        """The computer's `Directive`, if it has one to give. `turns_left` follow this one."""
        return None

    # What players see. The position is the one that the reader knows.

    def facts(self, rules: Rules, position: Position, about: Subject) -> Iterable[Fact]:
        """None asks about the turn as a whole."""
        return ()

    def cautions(self, position: Position, orders: Orders, moved: Moved) -> Iterable[Event]:
        """Warnings of orders that would stand, but do no good. Each is worded by its cause."""
        return ()

    def outlook(self, rules: Rules, moved: Moved) -> Iterable[Event]:
        """The same for a forecast's risks, such as the odds of a fight that it left unfought."""
        return ()

    def marks(self, rules: Rules, position: Position) -> Iterable[Mark]:
        return ()
