"""An order sheet as a form. Each line is a form of its own, so one mistake costs no other line."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from django.forms import BoundField

from orders.drafts import Edit
from orders.tasks import entries, option_of, task_from
from orders.wording import VERBS, choice_code, describe, from_code, full_code, task_verb
from wargame.rulebook.forces import Unit
from wargame.rulebook.hexes import Hex
from wargame.rulebook.options import Maneuver, Option
from wargame.rulebook.orders import Action, Order
from wargame.rulebook.rule_option import RuleOption
from wargame.rulebook.scenario import Scenario

MOST_ASSETS = 999

Posted = Mapping[str, Any]


@dataclass(frozen=True)
class Choice:
    code: str
    label: str
    spoken: str
    option: Option

    @property
    def way(self) -> str:
        """Such as ", by C4 D4": the hexes before the last."""
        return ", by " + " ".join(map(str, self.option.path[:-1])) if self.option.path[1:] else ""


@dataclass(frozen=True)
class Purchase:
    item: str
    price: int
    held: int
    authorized: int
    lacks: int
    field: BoundField


@dataclass(frozen=True)
class TaskDetails:
    """For `orders/tasks/NAME.html`. The `fields` are nested as the task's own are."""

    option: RuleOption
    fields: dict[str, Any]


class UnitLine(forms.Form):
    """One unit's order. `was` is the order that the page showed, for merging."""

    order = forms.ChoiceField(
        error_messages={"invalid_choice": "This unit cannot do that. Choose another order."}
    )
    was = forms.CharField()
    touched = forms.BooleanField(required=False)

    def __init__(
        self,
        scenario: Scenario,
        unit: Unit,
        options: list[Option],
        stored: Order,
        data: Posted | None = None,
    ) -> None:
        super().__init__(data, prefix=f"u.{unit.id}")
        self.scenario, self.unit, self.options, self.stored = scenario, unit, options, stored
        self.initial = {"order": choice_code(stored), "was": full_code(stored)}
        self.fields["order"].choices = [(choice_code(o.order), "") for o in options]  # type: ignore[attr-defined]
        self.items = scenario.rules.dearest_first(unit.authorized)
        for place, item in enumerate(self.items):
            most = unit.authorized[item]
            self.initial[f"buy{place}"] = dict(stored.buy).get(item)
            self.fields[f"buy{place}"] = forms.IntegerField(
                required=False,
                min_value=0,
                max_value=most,
                error_messages=dict.fromkeys(
                    ("invalid", "min_value", "max_value"),
                    f"Ask for a whole number of {item} from 0 to {most}.".replace("%", "%%"),
                ),
            )
        self.tasks = [option.order for option in options if option.order.task]
        for blank in self.tasks:
            self.fields |= {_name(blank, e.name): e.form_field() for e in entries(blank.task)}
        self.initial |= {_name(stored, e.name): e.value or None for e in entries(stored.task)}

    def clean_was(self) -> Order:
        try:
            return from_code(self.cleaned_data["was"])
        except ValueError:
            raise forms.ValidationError("This page is out of date. Reload it.") from None

    def clean(self) -> None:
        """The purchases are out of sight under any other order, and must not hold it up."""
        if self.cleaned_data.get("order") != Action.REPLACE:
            for place in range(len(self.items)):
                self.errors.pop(f"buy{place}", None)
        for blank in self.tasks:
            if self.cleaned_data.get("order") != choice_code(blank):
                for entry in entries(blank.task):
                    self.errors.pop(_name(blank, entry.name), None)

    def edit(self) -> Edit[Order]:
        order = from_code(self.cleaned_data["order"])
        if order.action is Action.REPLACE:
            counts = (self.cleaned_data[f"buy{place}"] for place in range(len(self.items)))
            lines = zip(self.items, counts, strict=True)
            order = Order(Action.REPLACE, buy=tuple(line for line in lines if line[1]))
        elif order.task:
            given = {e.name: self.cleaned_data[_name(order, e.name)] for e in entries(order.task)}
            order = Order(Action.TASK, task=task_from(option_of(order.task), given))
        return Edit(self.cleaned_data["was"], order, self.cleaned_data["touched"])

    def filled_up(self) -> Order:
        lacking = ((item, self.unit.lacks(item)) for item in self.items)
        return Order(Action.REPLACE, buy=tuple(line for line in lacking if line[1]))

    def values_for(self, order: Order) -> dict[str, str]:
        """What this line would post to give an order."""
        buy = {f"buy{n}": str(dict(order.buy).get(item, "")) for n, item in enumerate(self.items)}
        task = {_name(order, e.name): str(e.value or "") for e in entries(order.task)}
        values = {"order": choice_code(order)} | buy | task
        return {self.add_prefix(name): value for name, value in values.items()}

    def in_words(self, order: Order | None = None) -> str:
        return describe(self.scenario, self.options, order or self.stored)

    def groups(self) -> Iterator[tuple[str, list[Choice]]]:
        """The options under their headings, those that stay in place first."""
        yield "Stay", [self._choice(option) for option in self.options if not option.path]
        for maneuver in (Maneuver.ATTACK, Maneuver.SUPPORT, Maneuver.MOVE, Maneuver.ROAD):
            if choices := [self._choice(o) for o in self.options if o.maneuver is maneuver]:
                yield VERBS[maneuver], sorted(choices, key=_by_hex) if self.is_long else choices

    @property
    def is_long(self) -> bool:
        """Whether it has moves that are paid for, which are too many for a button each."""
        return any(option.cost for option in self.options)

    @property
    def has_a_choice(self) -> bool:
        """It has none when its order is no longer one that the unit can be given."""
        return any(choice_code(option.order) == self["order"].value() for option in self.options)

    def purchases(self) -> Iterator[Purchase]:
        unit = self.unit
        for place, item in enumerate(self.items):
            price = self.scenario.rules.equipment[item].price
            held, most = unit.equipment.get(item, 0), unit.authorized[item]
            yield Purchase(item, price, held, most, unit.lacks(item), self[f"buy{place}"])

    def task_details(self) -> Iterator[TaskDetails]:
        for blank in self.tasks:
            nested: dict[str, Any] = {}
            for entry in entries(blank.task):
                group, _, name = entry.name.rpartition(".")
                holder = nested.setdefault(group, {}) if group else nested
                holder[name] = self[_name(blank, entry.name)]
            options = self.scenario.rules.options
            yield TaskDetails(next(o for o in options if o.Task is type(blank.task)), nested)

    def _choice(self, option: Option) -> Choice:
        code = choice_code(option.order)
        verb = task_verb(option.order) if option.order.task else VERBS[option.maneuver]
        if not option.path:
            return Choice(code, verb, "", option)
        end = option.path[-1]
        town = self.scenario.geography.town_in.get(end)
        return Choice(code, f"{end} {town.name}" if town else str(end), verb, option)


def _name(order: Order, entry: str) -> str:
    return f"{option_of(order.task)}.{entry}"


def _by_hex(choice: Choice) -> tuple[Hex, int]:
    return choice.option.path[-1], choice.option.cost or 0


class AssetsLine(forms.Form):
    prefix = "assets"

    count = forms.IntegerField(
        required=False,
        min_value=0,
        max_value=MOST_ASSETS,
        error_messages=dict.fromkeys(
            ("invalid", "min_value", "max_value"),
            f"Ask for a whole number of assets from 0 to {MOST_ASSETS}.",
        ),
    )
    was = forms.IntegerField()
    touched = forms.BooleanField(required=False)

    def __init__(self, stored: int, data: Posted | None = None) -> None:
        super().__init__(data, initial={"count": stored or None, "was": stored})
        self.stored = stored

    def edit(self) -> Edit[int]:
        given = self.cleaned_data
        return Edit(given["was"], given["count"] or 0, given["touched"])


class ConfirmationForm(forms.Form):
    revision = forms.IntegerField()


class MessageForm(forms.Form):
    text = forms.CharField(
        label="Message to your side", max_length=4000, widget=forms.Textarea({"rows": 3})
    )
