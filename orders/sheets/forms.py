"""An order sheet as forms. Each line has one of its own, so one mistake costs no other line."""

from collections.abc import Callable, Mapping, Sequence
from hashlib import sha256
from typing import Any

from django import forms

from campaign.fields.counts import count_field
from orders.sheets import spending
from orders.sheets.merging import Edit, Page, UnitOrder
from orders.sheets.spending import Spending
from orders.sheets.task_fields import entries, field_name, filled, key_of
from orders.sheets.wording import choice_code, from_code, line_from_code
from wargame.rulebook.forces.orders import CHOICES, Action, Dispositions, Order, SupportType
from wargame.rulebook.options.battles.support import NOUNS
from wargame.rulebook.planning.standing_orders import Aim, StandingOrder

MOST_ASSETS = 999

LONGEST_DESTINATION = 200

Posted = Mapping[str, Any]
StandingCheck = Callable[[Aim, str, UnitOrder], StandingOrder]
"""From an aim, a typed destination and the line as it was. It raises ValueError, with words."""


def _count(things: str, most: int) -> forms.IntegerField:
    return count_field(things, most, f"Ask for a whole number of {things} from 0 to {most}.")


def purchase_field(item: str) -> str:
    """Named for what it counts, so that an old page survives a change to the unit's equipment."""
    return f"buy.{item}"


class UnitForm(forms.Form):
    """One unit's order. `was` is the order that the page showed, for merging."""

    order = forms.ChoiceField(
        error_messages={"invalid_choice": "This unit cannot do that. Choose another order."}
    )
    was = forms.CharField()
    destination = forms.CharField(required=False, max_length=LONGEST_DESTINATION)

    def __init__(
        self,
        prefix: str,
        offered: Sequence[Order],
        most: Mapping[str, int],
        data: Posted | None,
        *,
        aims: Sequence[Aim],
        check: StandingCheck,
    ) -> None:
        """`most` is how many of each item it may buy, in the order in which they are bought."""
        super().__init__(data, prefix=prefix)
        self.aims, self.check = aims, check
        codes = [*map(choice_code, offered), *(aim.value for aim in aims)]
        self.fields["order"].choices = [(code, "") for code in codes]  # type: ignore[attr-defined]
        self.purchases = {purchase_field(item): item for item in most}
        self.fields |= {name: _count(item, most[item]) for name, item in self.purchases.items()}
        self.tasks = {key_of(order.task): order.task for order in offered if order.task}
        for task in self.tasks.values():
            self.fields |= {field_name(task, entry): entry.form_field() for entry in entries(task)}

    def clean_was(self) -> UnitOrder:
        try:
            return line_from_code(self.cleaned_data["was"])
        except ValueError:
            raise forms.ValidationError("This page is out of date. Reload it.") from None

    def clean(self) -> None:
        """The purchases are out of sight under any other order, and must not hold it up."""
        chosen = self.cleaned_data.get("order")
        if chosen != Action.REPLACE:
            for name in self.purchases:
                self.errors.pop(name, None)
        for key, task in self.tasks.items():
            if not f"{chosen}-".startswith(f"{Action.TASK}-{key}-"):
                for entry in entries(task):
                    self.errors.pop(field_name(task, entry), None)
        if chosen != Aim.MARCH:
            self.errors.pop("destination", None)
        if chosen and chosen in self.aims and not self.errors:
            given = self.cleaned_data
            try:
                given["standing"] = self.check(
                    Aim(chosen), given.get("destination", ""), given["was"]
                )
            except ValueError as error:
                self.add_error("destination" if chosen == Aim.MARCH else "order", str(error))

    def edit(self) -> Edit[UnitOrder]:
        given = self.cleaned_data
        if "standing" in given:
            return Edit(given["was"], given["standing"])
        order = from_code(given["order"])
        if order.action is Action.REPLACE:
            buy = tuple((item, given[name]) for name, item in self.purchases.items() if given[name])
            # The boxes cannot show in what order the purchases were stored.
            same = choice_code(given["was"]) == Action.REPLACE and dict(given["was"].buy) == dict(
                buy
            )
            order = given["was"] if same else Order(Action.REPLACE, buy=buy)
        elif task := order.task:
            values = {entry.name: given[field_name(task, entry)] for entry in entries(task)}
            order = Order(Action.TASK, task=filled(task, values))
        return Edit(given["was"], order)

    def fields_of(self, task: object, *, stored: object) -> dict[str, Any]:
        """Nested as the task's own are. If nothing was posted they show the `stored` task."""
        self.initial = {field_name(stored, e): e.value or None for e in entries(stored)}
        nested: dict[str, Any] = {}
        for entry in entries(task):
            group, _, name = entry.name.rpartition(".")
            holder = nested.setdefault(group, {}) if group else nested
            holder[name] = self[field_name(task, entry)]
        return nested


class SpendingForm(forms.Form):
    count = _count("assets", MOST_ASSETS)
    was = forms.CharField()

    def __init__(
        self,
        prefix: str,
        units: Sequence[str],
        most: int,
        standing: Mapping[str, Dispositions],
        data: Posted | None,
    ) -> None:
        """Each of the `units` can be allotted the `most` of each type of support.

        `standing` has the dispositions that can be changed, as they are now.
        """
        super().__init__(data, prefix=prefix)
        self.support = {spending.field_name(id, k): (id, k) for id in units for k in SupportType}
        for name, (_, kind) in self.support.items():
            self.fields[name] = _count(NOUNS[kind][1], most)
        self.standing = standing
        for id, own in standing.items():
            for key in own:
                self.fields[spending.field_name(id, key)] = forms.ChoiceField(
                    choices=[(choice, choice) for choice in CHOICES[key]],
                    required=False,
                    error_messages={"invalid_choice": f"Choose {' or '.join(CHOICES[key])}."},
                )

    def clean_was(self) -> Spending:
        try:
            return Spending.from_code(self.cleaned_data["was"])
        except ValueError:
            raise forms.ValidationError("This page is out of date. Reload it.") from None

    def edit(self) -> Edit[Spending]:
        given = self.cleaned_data
        counts = ((id, kind, given[name] or 0) for name, (id, kind) in self.support.items())
        changes = [
            (id, key, choice)
            for id, own in self.standing.items()
            for key, now in own.items()
            if (choice := given[spending.field_name(id, key)]) and choice != now
        ]
        return Edit(given["was"], Spending.of(given["count"] or 0, counts, changes))


class PageForm(forms.Form):
    """Which order sheet was posted. Django masks the CSRF token anew for every page."""

    revision = forms.IntegerField(required=False, min_value=0)
    csrfmiddlewaretoken = forms.CharField(required=False)

    def add_prefix(self, field_name: str) -> str:
        """Each sheet on a page has its own revision, and they share the token."""
        return super().add_prefix(field_name) if field_name == "revision" else field_name

    def page(self) -> Page:
        if not self.is_valid():
            return Page()
        token = self.cleaned_data["csrfmiddlewaretoken"]
        return Page(
            token and sha256(token.encode()).hexdigest()[:16], self.cleaned_data["revision"]
        )


class ConfirmationForm(forms.Form):
    """What a summary showed: the draft's revision, and a digest of its orders in words."""

    revision = forms.IntegerField()
    digest = forms.CharField(required=False)


class MessageForm(forms.Form):
    text = forms.CharField(
        label="Message to your side", max_length=4000, widget=forms.Textarea({"rows": 3})
    )
