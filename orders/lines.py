"""The lines of an order sheet: what each offers and shows, and what was typed into it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.forms import Form
from django.utils.functional import cached_property
from django.utils.safestring import SafeString

from orders import controls
from orders.controls import Choice, Purchase
from orders.drafts import Edit
from orders.forms import MOST_ASSETS, AssetsForm, Posted, UnitForm
from orders.offers import Offers
from orders.tasks import entries, field_name
from orders.wording import VERBS, choice_code, full_code, task_verb
from wargame.rulebook.forces import Unit
from wargame.rulebook.hexes import Hex
from wargame.rulebook.options import Maneuver, Option
from wargame.rulebook.orders import Action, Order
from wargame.rulebook.rule_option import RuleOption

F = TypeVar("F", bound=Form)


@dataclass(frozen=True)
class TaskDetails:
    """For `orders/tasks/NAME.html`. The `fields` are nested as the task's own are."""

    option: RuleOption
    fields: dict[str, Any]


class Line(Generic[F]):
    """It shows the posted `data` if it has any, and else what is stored.

    A form is slow to make, so a line makes its own only when there is something to check.
    """

    def __init__(self, prefix: str, data: Posted | None) -> None:
        self.prefix, self.data = prefix, data

    @cached_property
    def form(self) -> F:
        return self._new_form()

    def _new_form(self) -> F:
        raise NotImplementedError

    def name_of(self, field: str) -> str:
        return f"{self.prefix}-{field}"

    @property
    def was_posted(self) -> bool:
        return self.name_of("was") in (self.data or ())

    def is_valid(self) -> bool:
        return self.data is not None and self.form.is_valid()

    @property
    def errors(self) -> Mapping[str, Any]:
        return {} if self.data is None else self.form.errors

    def as_stored(self) -> dict[str, str]:
        """What the line posts if no one changes it."""
        raise NotImplementedError

    def was(self) -> SafeString:
        """Hidden: what the page showed, for merging."""
        return controls.hidden_input(self.name_of("was"), self._shown("was"))

    def _number_box(self, field: str, most: int) -> SafeString:
        name, value = self.name_of(field), self._shown(field)
        return controls.number_box(name, value, most, at_fault=field in self.errors)

    def _shown(self, field: str) -> str:
        return str(self._values.get(self.name_of(field), ""))

    @cached_property
    def _values(self) -> Posted:
        return self.as_stored() if self.data is None else self.data


class UnitLine(Line[UnitForm]):
    """One unit's order. It also takes the `route`, if that is legal, though it is not offered."""

    def __init__(
        self,
        offers: Offers,
        unit: Unit,
        stored: Order,
        data: Posted | None = None,
        route: Order | None = None,
    ) -> None:
        super().__init__(f"u.{unit.id}", data)
        self.offers, self.scenario, self.unit, self.stored = offers, offers.scenario, unit, stored
        self.routes = [stored, route] if route else [stored]

    @cached_property
    def options(self) -> list[Option]:
        return self.offers.to(self.unit.id, *self.routes)

    @cached_property
    def items(self) -> list[str]:
        return self.scenario.rules.dearest_first(self.unit.authorized)

    def _new_form(self) -> UnitForm:
        most = {item: self.unit.authorized[item] for item in self.items}
        return UnitForm(self.prefix, [option.order for option in self.options], most, self.data)

    def edit(self) -> Edit[Order]:
        return self.form.edit()

    def filled_up(self) -> Order:
        lacking = ((item, self.unit.lacks(item)) for item in self.items)
        return Order(Action.REPLACE, buy=tuple(line for line in lacking if line[1]))

    def values_for(self, order: Order) -> dict[str, str]:
        """What this line would post to give an order."""
        buy = {f"buy{n}": str(dict(order.buy).get(item, "")) for n, item in enumerate(self.items)}
        task = {field_name(order.task, e): str(e.value or "") for e in entries(order.task)}
        values = {"order": choice_code(order)} | buy | task
        return {self.name_of(field): value for field, value in values.items()}

    def as_stored(self) -> dict[str, str]:
        return self.values_for(self.stored) | {self.name_of("was"): full_code(self.stored)}

    def in_words(self, order: Order | None = None) -> str:
        return self.offers.in_words(self.unit.id, order or self.stored)

    def groups(self) -> Iterator[tuple[str, SafeString]]:
        """The options' inputs under their headings, those that stay in place first."""
        yield "Stay", self._inputs([option for option in self.options if not option.path])
        for maneuver in (Maneuver.ATTACK, Maneuver.SUPPORT, Maneuver.MOVE, Maneuver.ROAD):
            if options := [option for option in self.options if option.maneuver is maneuver]:
                in_order = sorted(options, key=_by_hex) if self.is_long else options
                yield VERBS[maneuver], self._inputs(in_order)

    @cached_property
    def is_long(self) -> bool:
        """Whether it has moves that are paid for, which are too many for a button each."""
        return any(option.cost for option in self.options)

    @property
    def has_a_choice(self) -> bool:
        """It has none when its order is no longer one that the unit can be given."""
        return self._shown("order") in (choice_code(option.order) for option in self.options)

    def purchases(self) -> SafeString:
        return controls.purchase_rows(self._purchases())

    def _purchases(self) -> Iterator[Purchase]:
        unit = self.unit
        for place, item in enumerate(self.items):
            price, held = self.scenario.rules.equipment[item].price, unit.equipment.get(item, 0)
            box = self._number_box(f"buy{place}", unit.authorized[item])
            yield Purchase(item, price, held, unit.lacks(item), self.name_of(f"buy{place}"), box)

    def task_details(self) -> Iterator[TaskDetails]:
        for task in (option.order.task for option in self.options if option.order.task):
            option = next(o for o in self.scenario.rules.options if o.Task is type(task))
            yield TaskDetails(option, self.form.fields_of(task, stored=self.stored.task))

    def _inputs(self, options: list[Option]) -> SafeString:
        choices, chosen = map(self._choice, options), self._shown("order")
        if self.is_long:
            return controls.list_entries(choices, chosen)
        return controls.chips(self.name_of("order"), choices, chosen)

    def _choice(self, option: Option) -> Choice:
        code = choice_code(option.order)
        verb = task_verb(option.order) if option.order.task else VERBS[option.maneuver]
        if not option.path:
            return Choice(code, verb, "", option)
        end = option.path[-1]
        town = self.scenario.geography.town_in.get(end)
        return Choice(code, f"{end} {town.name}" if town else str(end), verb, option)


class AssetsLine(Line[AssetsForm]):
    def __init__(self, stored: int, data: Posted | None = None) -> None:
        super().__init__("assets", data)
        self.stored = stored

    def _new_form(self) -> AssetsForm:
        return AssetsForm(self.data, prefix=self.prefix)

    def edit(self) -> Edit[int]:
        return self.form.edit()

    def as_stored(self) -> dict[str, str]:
        return {
            self.name_of("count"): str(self.stored or ""),
            self.name_of("was"): str(self.stored),
        }

    def box(self) -> SafeString:
        return self._number_box("count", MOST_ASSETS)


def _by_hex(option: Option) -> tuple[Hex, int]:
    return option.path[-1], option.cost or 0
