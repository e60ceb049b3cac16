"""A unit's line of an order sheet."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.utils.functional import cached_property

from orders.sheets.forms import Posted, UnitForm, purchase_field
from orders.sheets.lines.base import NumberBox, SheetLine
from orders.sheets.lines.choices import Choices
from orders.sheets.merging import UnitOrder
from orders.sheets.offers import Offers
from orders.sheets.task_fields import entries, field_name, key_of
from orders.sheets.wording import (
    choice_code,
    full_code,
    line_from_code,
)
from orders.standing import wording as standing_wording
from orders.standing.destinations import check_destination, destination_named
from wargame.rulebook.forces.orders import HOLD, Action, Order
from wargame.rulebook.forces.tasks import target_of, unit_named_in
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.planning.legal_orders import Maneuver, Option
from wargame.rulebook.planning.standing_orders import MOVES, Aim, Progress, StandingOrder
from wargame.rulebook.rules.rule_option import RuleOption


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

    @cached_property
    def choices(self) -> Choices:
        return Choices(self.scenario, self.offers.position, self.unit, self.options, self.aims)

    @property
    def chosen(self) -> str:
        return self._shown("order")

    @property
    def has_a_choice(self) -> bool:
        """It has none when its order is no longer one that the unit can be given."""
        return self.chosen in (*self.aims, *(choice_code(each.order) for each in self.options))

    @cached_property
    def purchases(self) -> list[Purchase]:
        return list(self._purchases())

    def _purchases(self) -> Iterator[Purchase]:
        """None, for a unit that can take no replacements."""
        unit, able = self.unit, {option.maneuver for option in self.options}
        for item in self.items if Maneuver.REPLACE in able or self.order.buy else ():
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
