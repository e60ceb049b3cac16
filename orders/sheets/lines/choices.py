"""The orders that a unit's line offers, as buttons or as a list."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from django.utils.functional import cached_property

from orders.sheets.wording import (
    VERBS,
    aim_in_words,
    choice_code,
    cost_in_words,
    directions_of,
    task_verb,
)
from orders.standing import wording as standing_wording
from wargame.rulebook.forces.tasks import is_hostile, target_of, unit_named_in
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.places import Area, Place
from wargame.rulebook.options.theater.sea.tasks import Embark, Land
from wargame.rulebook.planning.legal_orders import Maneuver, Option
from wargame.rulebook.planning.standing_orders import Aim
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.state.position import Position

MOST_BUTTONS = 12


class Choice(NamedTuple):
    """An order on offer. One that stays in place has only a `code`, a `maneuver` and a `label`."""

    code: str
    maneuver: str
    label: str
    to: str = ""
    verb: str = ""
    directions: str = ""
    by_way_of: str = ""
    cost: str = ""
    cost_in_words: str = ""
    boards: str = ""
    """The id of the ship on which it embarks."""
    lands: bool = False


@dataclass
class Choices:
    scenario: Scenario
    position: Position
    unit: Unit
    options: list[Option]
    aims: list[Aim]

    def groups(self) -> Iterator[tuple[str, list[Choice]]]:
        """The orders on offer under their headings, those that stay in place first."""
        stays = (each for each in self.options if not (each.path or _is_aimed(each)))
        yield "Stay", list(map(self._choice, stays))
        for maneuver in (Maneuver.ATTACK, Maneuver.SUPPORT, Maneuver.MOVE, Maneuver.ROAD):
            if options := [option for option in self.options if option.maneuver is maneuver]:
                in_order = sorted(options, key=_by_hex) if self.is_long else options
                yield VERBS[maneuver], [self._choice(option) for option in in_order]
        for verb, aimed in groupby(self._aimed, lambda option: task_verb(option.order)):
            yield verb, list(map(self._choice, aimed))
        if self.aims:
            labels = standing_wording.CHOICES
            yield "Standing", [Choice(aim.value, aim.value, labels[aim]) for aim in self.aims]

    @cached_property
    def _aimed(self) -> list[Option]:
        """The tasks with a target or a unit: those aimed at the enemy, then the rest by verb."""
        aimed = filter(_is_aimed, self.options)
        return sorted(
            aimed, key=lambda each: (not is_hostile(each.order.task), task_verb(each.order))
        )

    @cached_property
    def has_costs(self) -> bool:
        return any(option.cost for option in self.options)

    @property
    def is_long(self) -> bool:
        """Whether it has too many orders for a button each, as it does where moves are paid for."""
        return self.has_costs or len(self._aimed) > MOST_BUTTONS

    def _choice(self, option: Option) -> Choice:
        code, maneuver = choice_code(option.order), option.maneuver.value
        verb = task_verb(option.order) if option.order.task else VERBS[option.maneuver]
        if _is_aimed(option):
            return self._aimed_choice(code, verb, option.order.task)
        if not option.path:
            return Choice(code, maneuver, verb)
        *way, end = option.path
        town = self.scenario.geography.town_in.get(end)
        return Choice(
            code,
            maneuver,
            label=f"{end} {town.name}" if town and town.name != str(end) else str(end),
            to=str(end),
            verb=verb,
            directions=directions_of(option.order),
            by_way_of=(", " if isinstance(end, Area) else " ").join(map(str, way)),
            cost=str(option.cost or ""),
            cost_in_words=cost_in_words(self.scenario, option.cost),
        )

    def _aimed_choice(self, code: str, verb: str, task: object) -> Choice:
        """The map marks the place of a ship to embark on, and a friendly coast as no attack."""
        ship = self.position.units[task.unit] if isinstance(task, Embark) else None
        to, lands = ship.hex if ship else target_of(task), isinstance(task, Land)
        at_home = lands and to and self.position.control.get(to) is self.unit.side
        maneuver = "strike" if is_hostile(task) and not at_home else "transfer"
        label, boards = aim_in_words(self.scenario, task), ship.id if ship else ""
        return Choice(code, maneuver, label, str(to or ""), verb, boards=boards, lands=lands)


def _is_aimed(option: Option) -> bool:
    return bool(target_of(option.order.task) or unit_named_in(option.order.task))


def _by_hex(option: Option) -> tuple[Place, int]:
    return option.path[-1], option.cost or 0
