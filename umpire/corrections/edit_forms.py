"""A form for each kind of edit. They read the input, and the rulebook judges it."""

import json
from collections.abc import Iterable
from copy import copy
from typing import Any, ClassVar, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.text import capfirst

from accounts.form_safety.edit_conflicts import ConflictCheckedForm
from campaign.approvals.forms import ActForm
from campaign.permissions import Seat
from umpire.corrections.edits import editable, id_for_new_unit
from wargame.rulebook.forces.units import Holdings, Insignia, Kind, Unit
from wargame.rulebook.map.graph import Graph
from wargame.rulebook.map.hex_grid import HexGrid
from wargame.rulebook.map.places import Place
from wargame.rulebook.sides import Side
from wargame.rulebook.state import edits

MOST_HELD = 1_000_000
MOST_STORES = 1_000_000_000
MOST_HEXES = 50
SPARE_ROWS = 3
CHOOSE = ("", "Choose…")

Choices = list[tuple[str, Any]]


class HexField(forms.CharField):
    """Its form gives it the map, in whose words it is then labeled."""

    takes, how = "hex", "Click it on the map, or type its name."

    def __init__(self, label: str, help_text: str = "") -> None:
        attrs = {"data-takes": self.takes, "autocomplete": "off"}
        super().__init__(
            label=label, help_text=help_text or self.how, widget=forms.TextInput(attrs)
        )

    def lay_on(self, graph: Graph) -> None:
        self.graph, terms = graph, graph.terms
        self.label = {"Hex": terms.one.title(), "Hexes": terms.many.title()}.get(
            str(self.label), self.label
        )
        if isinstance(graph, HexGrid):
            self.widget.attrs["autocapitalize"] = "characters"

    def clean(self, value: Any) -> Any:
        return self._read(super().clean(value))

    def _read(self, text: str) -> Any:
        try:
            return self.graph.read(text)
        except ValueError as error:
            raise forms.ValidationError(f"{capfirst(str(error))}.") from None


class HexesField(HexField):
    takes, how = "hexes", "Click them on the map, or type their names with commas between."

    def __init__(self) -> None:
        super().__init__("Hexes")

    def _read(self, text: str) -> tuple[Place, ...]:
        hexes = tuple(dict.fromkeys(map(super()._read, self.graph.split(text))))
        if not 0 < len(hexes) <= MOST_HEXES:
            raise forms.ValidationError(f"Give from 1 to {MOST_HEXES} {self.graph.terms.many}.")
        return hexes


class Row(NamedTuple):
    """A type of equipment. `item` is its name, or in a spare row a field for choosing it."""

    item: str | forms.BoundField
    counts: list[forms.BoundField]


class EditForm(ConflictCheckedForm, ActForm):
    """`subject` is the unit or formation that the fields start from, chosen before they show."""

    key: ClassVar[str]
    title: ClassVar[str]
    asks_for: ClassVar[str] = ""
    """The label of the subject, for a form that has one."""
    columns: ClassVar[tuple[str, ...]] = ()
    """The counts in its table of equipment."""

    unchecked = ("reason",)

    situation = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, seat: Seat, data: QueryDict | None, subject: str = "") -> None:
        stage = seat.campaign.current
        super().__init__(data, initial={"stage": stage.pk, "situation": stage.situation_id})
        self.seat, self.scenario = seat, seat.campaign.scenario
        self.position = editable(seat).position
        self.subject, self._items = self.subject_from(subject), list[str]()
        self._table: list[tuple[str, list[str]]] = []
        if self.ready:
            self.lay_out()
        for field in self.fields.values():
            if isinstance(field, HexField):
                field.lay_on(self.position.board.graph)

    @property
    def ready(self) -> bool:
        return bool(self.subject or not self.asks_for)

    def subjects(self) -> Choices:
        return []

    def subject_from(self, asked: str) -> str:
        offered = (id for _, group in self.subjects() for id, _ in group)
        return asked if asked in offered else ""

    def lay_out(self) -> None:
        """Add the fields that depend on the situation."""

    def edit(self) -> edits.Edit:
        raise NotImplementedError

    def rows(self) -> list[Row]:
        return [
            Row(item if item in self._items else self[item], [self[name] for name in counts])
            for item, counts in self._table
        ]

    def plain_fields(self) -> list[forms.BoundField]:
        """Those that come before the table."""
        elsewhere = {"reason", *(name for item, counts in self._table for name in (item, *counts))}
        return [field for field in self.visible_fields() if field.name not in elsewhere]

    def clean(self) -> dict[str, Any] | None:
        for item, counts in self._table:
            chosen = item in self._items or self.cleaned_data.get(item)
            if any(map(self.cleaned_data.get, counts)) and not chosen:
                self.add_error(item, "Choose a type for this row.")
        return super().clean()

    def _units(self, units: Iterable[Unit]) -> Choices:
        groups: dict[str, Choices] = {}
        for unit in units:
            name = self.scenario.insignia[unit.id].name
            where = f"{name} ({unit.hex})" if unit.hex else name
            groups.setdefault(unit.formation, []).append((unit.id, where))
        return [(self.scenario.formation_names[id], group) for id, group in groups.items()]

    def _formations(self) -> Choices:
        formations, names = self.position.formations.values(), self.scenario.formation_names
        return [
            (name, [(each.id, names[each.id]) for each in formations if each.side is side])
            for side, name in self.scenario.side_names.items()
        ]

    def _add_unit_on_the_map(self) -> None:
        units = self._units(unit for unit in self.position.units.values() if unit.hex)
        self.fields["unit"] = forms.ChoiceField(
            choices=[CHOOSE, *units],
            widget=forms.Select({"data-takes": "unit"}),
            help_text="Click it on the map, or choose it here.",
        )
        self.order_fields(["unit"])

    def _add_table(self, *starts: Holdings) -> None:
        """One column for each of `starts`."""
        rules = self.scenario.rules
        held = rules.dearest_first({item: 0 for start in starts for item in start})
        # Fields are named by their row, so an old page's rows stay put, and new types come last.
        shown = self._rows_shown() or [*held, *[None] * SPARE_ROWS]
        rows = [*shown, *(item for item in held if item not in shown)]
        self.fields["rows_shown"] = forms.CharField(
            widget=forms.HiddenInput, required=False, initial=json.dumps(rows)
        )
        self._items = [item for item in rows if item]
        others = [(item, item) for item in sorted(rules.equipment) if item not in self._items]
        for place, known in enumerate(rows):
            item = known or f"spare type {rows[: place + 1].count(None)}"
            if not known:
                select = forms.Select({"aria-label": item.capitalize()})
                choices = [("", "Add a type…"), *others]
                self.fields[f"item{place}"] = forms.ChoiceField(
                    choices=choices, required=False, widget=select
                )
            names = [f"{column}{place}" for column in self.columns]
            for name, column, start in zip(names, self.columns, starts, strict=True):
                label = f"{column.capitalize()}: {item}"
                if self.is_bound and place >= len(shown):
                    self._post_as_stored(name, start.get(item))
                self.fields[name] = forms.IntegerField(
                    label=label,
                    min_value=0,
                    max_value=MOST_HELD,
                    required=False,
                    initial=start.get(item),
                    widget=forms.NumberInput({"aria-label": label}),
                )
            self._table.append((known or f"item{place}", names))

    def _rows_shown(self) -> list[str | None]:
        """The type in each row of the page that was posted, and None for a spare row."""
        try:
            rows = list(json.loads(self.data.get("rows_shown", "[]")))
            types = [item for item in rows if item is not None]
            sound = len(types) == len(self.scenario.rules.equipment.keys() & set(types))
        except (ValueError, TypeError, RecursionError):
            return []
        return rows if sound and len(rows) == len(types) + SPARE_ROWS else []

    def _post_as_stored(self, name: str, count: int | None) -> None:
        data = copy(self.data)
        data[name] = str(count or "")  # type: ignore[index]
        self.data = data

    def _counts(self, column: str) -> Holdings:
        counts: dict[str, int] = {}
        for place, (item, _) in enumerate(self._table):
            if count := self.cleaned_data[f"{column}{place}"]:
                name = item if item in self._items else self.cleaned_data[item]
                counts[name] = min(MOST_HELD, counts.get(name, 0) + count)
        return counts


class MoveForm(EditForm):
    key, title = "move", "Move a unit"

    to = HexField("To", "Click it on the map, or type its name. The unit’s side takes it.")

    def lay_out(self) -> None:
        self._add_unit_on_the_map()

    def edit(self) -> edits.Edit:
        return edits.Move(self.cleaned_data["unit"], self.cleaned_data["to"])


class HoldingsForm(EditForm):
    key, title, asks_for, columns = "holdings", "Holdings", "Unit", ("held", "authorized")

    def subjects(self) -> Choices:
        return self._units(
            unit for unit in self.position.units.values() if unit.hex and not unit.is_hq
        )

    def lay_out(self) -> None:
        unit = self.position.units[self.subject]
        self._add_table(unit.equipment, unit.authorized)

    def edit(self) -> edits.Edit:
        return edits.SetHoldings(self.subject, self._counts("held"), self._counts("authorized"))


class StoresForm(EditForm):
    key, title, asks_for = "stores", "Assets and points", "Formation"

    assets = forms.IntegerField(min_value=0, max_value=MOST_STORES)
    logistics = forms.IntegerField(label="Logistics points", min_value=0, max_value=MOST_STORES)

    def subjects(self) -> Choices:
        return self._formations()

    def subject_from(self, asked: str) -> str:
        """A click on the map gives a unit."""
        unit = self.position.units.get(asked)
        return super().subject_from(asked) or (unit.formation if unit else "")

    def lay_out(self) -> None:
        formation = self.position.formations[self.subject]
        self.fields["assets"].initial = formation.assets
        self.fields["logistics"].initial = formation.logistics

    def edit(self) -> edits.Edit:
        given = self.cleaned_data
        return edits.SetStores(self.subject, given["assets"], given["logistics"])


class ControlForm(EditForm):
    key, title = "control", "Control"

    hexes = HexesField()

    def lay_out(self) -> None:
        self.fields["side"] = forms.ChoiceField(
            label="Give them to",
            choices=[CHOOSE, *self.scenario.side_names.items(), ("none", "No one")],
            help_text="Ground that changes hands loses its works.",
        )

    def edit(self) -> edits.Edit:
        side = self.cleaned_data["side"]
        return edits.SetControl(self.cleaned_data["hexes"], None if side == "none" else Side(side))


class WorksForm(EditForm):
    key, title = "works", "Works"

    hex = HexField("Hex")

    def lay_out(self) -> None:
        self.fields["level"] = forms.IntegerField(
            min_value=0,
            max_value=self.scenario.rules.most_works,
            help_text="Works with no unit that can keep them up are lost at the end of the turn.",
        )

    def edit(self) -> edits.Edit:
        return edits.SetWorks(self.cleaned_data["hex"], self.cleaned_data["level"])


class ReinforceForm(EditForm):
    key, title, asks_for, columns = "reinforce", "New unit", "Start from a unit like it", ("held",)

    name = forms.CharField(max_length=100)
    label = forms.CharField(max_length=8, help_text="On its counter: up to 8 characters.")
    to = HexField("Hex")

    def subjects(self) -> Choices:
        return self._units(unit for unit in self.position.units.values() if not unit.merged)

    def lay_out(self) -> None:
        unit = self.position.units[self.subject]
        looks = self.scenario.insignia_of(unit)
        symbols = self.scenario.symbols
        kinds = [
            (kind, name[:1].upper() + name[1:]) for kind, name in self.scenario.names.kinds.items()
        ]
        for name, choices, initial in (
            ("formation", self._formations(), unit.formation),
            ("kind", kinds, unit.kind),
            ("arm", [(id, arm.name) for id, arm in symbols.arms.items()], looks.arm),
            (
                "size",
                [(size, size.replace("_", " ").capitalize()) for size in symbols.sizes],
                looks.size,
            ),
        ):
            self.fields[name] = forms.ChoiceField(choices=choices, initial=initial)
        self._add_table(unit.authorized)

    def clean_name(self) -> str:
        name: str = " ".join(self.cleaned_data["name"].split())
        if any(self.scenario.insignia[id].name == name for id in self.position.units):
            raise forms.ValidationError("A unit already has this name. Choose another.")
        return name

    def edit(self) -> edits.Edit:
        given, kind = self.cleaned_data, Kind(self.cleaned_data["kind"])
        id = id_for_new_unit(self.seat, given["name"], given["formation"], kind)
        looks = Insignia(given["name"], given["label"], given["arm"], given["size"])
        held = self._counts("held")
        return edits.Reinforce(id, given["formation"], kind, given["to"], held, looks)


class BringBackForm(EditForm):
    key, title, asks_for, columns = "bring-back", "Bring back", "Unit off the map", ("held",)

    to = HexField("Hex")

    def subjects(self) -> Choices:
        return self._units(u for u in self.position.units.values() if not (u.hex or u.merged))

    def lay_out(self) -> None:
        if not (unit := self.position.units[self.subject]).is_hq:
            self._add_table(unit.equipment or unit.authorized)

    def edit(self) -> edits.Edit:
        return edits.BringBack(self.subject, self.cleaned_data["to"], self._counts("held"))


class WithdrawForm(EditForm):
    key, title = "withdraw", "Take off the map"

    def lay_out(self) -> None:
        self._add_unit_on_the_map()

    def edit(self) -> edits.Edit:
        return edits.Withdraw(self.cleaned_data["unit"])


FORMS: dict[str, type[EditForm]] = {form.key: form for form in EditForm.__subclasses__()}
