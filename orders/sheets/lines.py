"""The lines of an order sheet: what each offers and shows, and what was typed into it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Generic, NamedTuple, TypeVar

from django.utils.functional import cached_property

from orders.sheets.forms import Posted, SpendingForm, UnitForm, purchase_field
from orders.sheets.merging import Edit, UnitOrder
from orders.sheets.offers import Offers
from orders.sheets.task_fields import entries, field_name, key_of
from orders.sheets.wording import (
    VERBS,
    aim_in_words,
    choice_code,
    directions_of,
    full_code,
    line_from_code,
    task_verb,
)
from orders.standing import wording as standing_wording
from orders.standing.destinations import check_destination, destination_named
from wargame.rulebook.forces.orders import HOLD, Action, Order
from wargame.rulebook.forces.tasks import is_hostile, target_of, unit_named_in
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.places import Area, Place
from wargame.rulebook.planning.legal_orders import Maneuver, Option
from wargame.rulebook.planning.standing_orders import MOVES, Aim, Progress, StandingOrder
from wargame.rulebook.rules.rule_option import RuleOption

F = TypeVar("F", UnitForm, SpendingForm)
T = TypeVar("T")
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


class NumberBox(NamedTuple):
    name: str
    value: str
    most: str
    at_fault: bool


class Purchase(NamedTuple):
    item: str
    price: str
    held: str
    lacks: str
    box: NumberBox


@dataclass(frozen=True)
class TaskDetails:
    """For `orders/tasks/KEY.html`. The `fields` are nested as the task's own are."""

    key: str
    option: RuleOption
    fields: dict[str, Any]


class SheetLine(Generic[F, T]):
    """It shows the posted `data` if it has any, and else what is `stored`.

    A form is slow to make, so a line makes its own only when there is something to check.
    """

    required: tuple[str, ...] = ("was",)

    def __init__(self, key: str, prefix: str, stored: T, data: Posted | None) -> None:
        self.key, self.prefix, self.stored, self.data = key, prefix, stored, data

    @cached_property
    def form(self) -> F:
        return self._new_form()

    def _new_form(self) -> F:
        raise NotImplementedError

    def code_of(self, value: T) -> str:
        raise NotImplementedError

    def value_of(self, code: str) -> T:
        """Raises ValueError for junk."""
        raise NotImplementedError

    def values_for(self, value: T) -> dict[str, str]:
        """What the line would post to have this value."""
        raise NotImplementedError

    def in_words(self, value: T | None = None) -> str:
        """By default, what is stored."""
        raise NotImplementedError

    def in_full(self, value: T | None = None) -> str:
        """In words that say which line it is, too."""
        return self.in_words(value)

    def name_of(self, field: str) -> str:
        return f"{self.prefix}-{field}"

    @property
    def was_posted(self) -> bool:
        return all(self.name_of(field) in (self.data or ()) for field in self.required)

    def is_valid(self) -> bool:
        return self.was_posted and self.form.is_valid()

    @property
    def errors(self) -> Mapping[str, Any]:
        return self.form.errors if self.was_posted else {}

    def edit(self) -> Edit[T]:
        edit: Edit[Any] = self.form.edit()
        return edit._replace(overrules=self.unsaved is not None)

    @cached_property
    def unsaved(self) -> T | None:
        """The user's side of a conflict, which the page carries until they have chosen."""
        if code := (self.data or {}).get(self.name_of("unsaved")):
            with suppress(ValueError):
                return self.value_of(code)
        return None

    def as_stored(self) -> dict[str, str]:
        """What the line posts if no one changes it."""
        return self.values_for(self.stored) | {self.name_of("was"): self.code_of(self.stored)}

    @property
    def was(self) -> str:
        """What the page showed, for merging."""
        return self._shown("was")

    def _number_box(self, field: str, most: int) -> NumberBox:
        return NumberBox(self.name_of(field), self._shown(field), str(most), field in self.errors)

    def _shown(self, field: str) -> str:
        return str(self._values.get(self.name_of(field), ""))

    @cached_property
    def _values(self) -> Posted:
        return self.as_stored() if self.data is None else self.data


class UnitLine(SheetLine[UnitForm, UnitOrder]):
    """One unit's `order` this turn, and the `progress` of any standing order that chose it.

    It also takes the `route`, if that is legal, though it is not offered.
    """

    # A stored order that the rules would now refuse has no button, and stands until one is chosen.
    required = ("was", "order")

    def __init__(
        self,
        offers: Offers,
        unit: Unit,
        order: Order,
        data: Posted | None = None,
        route: Order | None = None,
        *,
        progress: Progress | None = None,
        may_stand: bool = False,
    ) -> None:
        self.order, self.progress, self.may_stand = order, progress, may_stand
        self.standing = progress.order if progress and not progress.ending else None
        super().__init__(unit.id, f"u.{unit.id}", self.standing or order, data)
        self.offers, self.scenario, self.unit = offers, offers.scenario, unit
        self.routes = [each for each in (order, route, self.unsaved) if isinstance(each, Order)]

    @cached_property
    def options(self) -> list[Option]:
        return self.offers.to(self.unit.id, *self.routes)

    @cached_property
    def items(self) -> list[str]:
        return self.scenario.rules.dearest_first(self.unit.authorized)

    @cached_property
    def aims(self) -> list[Aim]:
        """The standing orders on offer."""
        able, unit = {option.maneuver for option in self.options}, self.unit
        offered = {
            Aim.MARCH: not able.isdisjoint(MOVES),
            Aim.DIG: Maneuver.DIG in able,
            Aim.REPLACE: Maneuver.REPLACE in able and any(map(unit.lacks, unit.authorized)),
        }
        own = self.standing and self.standing.aim
        return [aim for aim in Aim if offered[aim] or aim is own] if self.may_stand else []

    def _new_form(self) -> UnitForm:
        most = {item: self.unit.authorized[item] for item in self.items}
        offered = [option.order for option in self.options]
        return UnitForm(self.prefix, offered, most, self.data, aims=self.aims, check=self._checked)

    def _checked(self, aim: Aim, destination: str, was: UnitOrder) -> StandingOrder:
        """A new standing order is refused if it would end at once."""
        to = destination_named(self.scenario, destination) if aim is Aim.MARCH else None
        if (order := StandingOrder(aim, to)) in (was, self.stored):
            return order
        if to and self.unit.hex:
            check_destination(self.scenario, self.unit.hex, to)
        if ending := self.offers.begin(self.unit.id, order).ending:
            reason = standing_wording.REASONS[ending]
            raise ValueError(f"“{self.in_words(order)}” would end at once: {reason}.")
        return order

    def code_of(self, value: UnitOrder) -> str:
        return full_code(value)

    def value_of(self, code: str) -> UnitOrder:
        order, known = line_from_code(code), self.scenario.rules.equipment.keys()
        if isinstance(order, Order) and not dict(order.buy).keys() <= known:
            raise ValueError(f"{code!r} buys what this campaign does not have")
        target = target_of(order.task) if isinstance(order, Order) else None
        id = unit_named_in(order.task) if isinstance(order, Order) else None
        position = self.offers.position
        if (target and not position.board.has(target)) or (id and id not in position.units):
            raise ValueError(f"{code!r} is aimed at what this campaign does not have")
        return order

    def values_for(self, value: UnitOrder) -> dict[str, str]:
        """A march that has ended leaves its destination in the box, to be taken up again."""
        order = value if isinstance(value, Order) else HOLD
        march = value if isinstance(value, StandingOrder) else self.progress and self.progress.order
        asked, to = dict(order.buy), march.to if march and march.to != self.unit.hex else None
        buy = {purchase_field(item): str(asked.get(item, "")) for item in self.items}
        task = {field_name(order.task, e): str(e.value or "") for e in entries(order.task)}
        values = {"order": choice_code(value), "destination": str(to or "")} | buy | task
        return {self.name_of(field): text for field, text in values.items()}

    def in_words(self, value: UnitOrder | None = None) -> str:
        words = self.offers.in_words(self.unit.id, value or self.stored)
        if self.standing and not value:
            return f"{words}. This turn: {self.offers.in_words(self.unit.id, self.order)}"
        return words

    @property
    def standing_state(self) -> str:
        """How its standing order is getting on, or why it has ended."""
        steps = None if self.order == HOLD else len(self.order.path)
        return (
            standing_wording.state_of(self.scenario, self.progress, steps) if self.progress else ""
        )

    @property
    def destination(self) -> str:
        return self._shown("destination")

    def in_full(self, value: UnitOrder | None = None) -> str:
        return f"{self.scenario.insignia[self.unit.id].name}: {self.in_words(value)}"

    def filled_up(self) -> Order:
        lacking = ((item, self.unit.lacks(item)) for item in self.items)
        return Order(Action.REPLACE, buy=tuple(line for line in lacking if line[1]))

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

    @property
    def chosen(self) -> str:
        return self._shown("order")

    @property
    def has_a_choice(self) -> bool:
        """It has none when its order is no longer one that the unit can be given."""
        return self.chosen in (*self.aims, *(choice_code(each.order) for each in self.options))

    def purchases(self) -> Iterator[Purchase]:
        unit = self.unit
        for item in self.items:
            price, held = self.scenario.rules.equipment[item].price, unit.equipment.get(item, 0)
            box = self._number_box(purchase_field(item), unit.authorized[item])
            yield Purchase(item, str(price), str(held), str(unit.lacks(item)), box)

    def task_details(self) -> Iterator[TaskDetails]:
        tasks = {type(task): task for each in self.options if (task := each.order.task)}
        for kind, task in tasks.items():
            if any(entries(task)):
                option = next(o for o in self.scenario.rules.options if kind in o.Tasks.values())
                fields = self.form.fields_of(task, stored=self.order.task)
                yield TaskDetails(key_of(task), option, fields)

    def _choice(self, option: Option) -> Choice:
        code, maneuver = choice_code(option.order), option.maneuver.value
        verb = task_verb(option.order) if option.order.task else VERBS[option.maneuver]
        if _is_aimed(option):
            task = option.order.task
            label, to = aim_in_words(self.scenario, task), str(target_of(task) or "")
            return Choice(code, "strike" if is_hostile(task) else "transfer", label, to, verb)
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
        )


AnyLine = SheetLine[Any, Any]


def _is_aimed(option: Option) -> bool:
    return bool(target_of(option.order.task) or unit_named_in(option.order.task))


def _by_hex(option: Option) -> tuple[Place, int]:
    return option.path[-1], option.cost or 0
