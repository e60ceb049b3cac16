"""Adding, copying, reordering and removing formations and units."""

from collections.abc import Iterable
from copy import deepcopy
from itertools import count

from django import forms

from campaign.refusal import Refused
from scenarios.drafts import DraftContents
from scenarios.editing.equipment import in_use
from scenarios.editing.operations import Operation, chips, entry, side_names, worded
from scenarios.editing.options import copy_unit, forget_removed_units
from scenarios.unfinished import id_from
from wargame.formats.json_text import Json
from wargame.formats.sections.rules import read_rules
from wargame.formats.spreadsheets.naming import arm_for, label_for, size_for
from wargame.formats.vocabulary import KINDS, words_of
from wargame.rulebook.forces.units import BRIGADE, HQ, Kind


def new_id(name: str, otherwise: str, others: Iterable[Json]) -> str:
    stem, taken = id_from(name, otherwise), {each["id"] for each in others}
    ids = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(id for id in ids if id not in taken)


def _add_unit(document: Json, formation: str, name: str, kind: Kind) -> str:
    id = new_id(name, "unit", document["units"])
    document["units"].append(
        {
            "id": id,
            "name": name,
            "label": label_for(name),
            "formation": formation,
            "kind": kind,
        }
        | {"arm": arm_for(name, kind, in_use(document)), "size": size_for(name, kind)}
        | {"hex": None}
    )
    return id


class AddFormation(Operation):
    title = button = "Add a formation"
    hint = "A formation is what one player commands. It starts with an HQ, in the map's tray."
    home = "forces"
    name = forms.CharField(max_length=100)
    side = chips("Side")

    def prepare(self) -> None:
        self.offer("side", list(side_names(self.document).items()))

    def apply(self, work: DraftContents) -> str:
        name, formations = self.cleaned_data["name"], work.document["formations"]
        self.made = new_id(name, "formation", formations)
        formations.append({"id": self.made, "name": name, "side": self.cleaned_data["side"]})
        _add_unit(work.document, self.made, f"{name} HQ", HQ)
        return f"Add {name}"

    def landing(self) -> tuple[str, ...]:
        return ("formation", self.made) if self.made else super().landing()


class OnFormation(Operation):
    home = "forces"
    formation = forms.CharField(widget=forms.HiddenInput)

    def chosen(self, work: DraftContents) -> Json:
        return entry(work.document, "formations", self.cleaned_data["formation"])


class AddUnit(OnFormation):
    title = button = "Add a unit"
    name = forms.CharField(max_length=100)
    kind = forms.ChoiceField(initial=BRIGADE)

    def prepare(self) -> None:
        self.offer("kind", worded(words_of(self.document).tables[KINDS]))

    def apply(self, work: DraftContents) -> str:
        name, kind = self.cleaned_data["name"], Kind(self.cleaned_data["kind"])
        self.made = _add_unit(work.document, self.chosen(work)["id"], name, kind)
        return f"Add {name}"

    def landing(self) -> tuple[str, ...]:
        return ("unit", self.made) if self.made else super().landing()


class RemoveFormation(OnFormation):
    title = button = "Remove this formation and its units"

    def apply(self, work: DraftContents) -> str:
        formation, units = self.chosen(work), work.document["units"]
        work.document["formations"].remove(formation)
        units[:] = [unit for unit in units if unit["formation"] != formation["id"]]
        forget_removed_units(work.document)
        return f"Remove {formation['name']}"


class OnUnit(Operation):
    home = "forces"
    unit = forms.CharField(widget=forms.HiddenInput)

    def chosen(self, work: DraftContents) -> Json:
        return entry(work.document, "units", self.cleaned_data["unit"])

    def landing(self) -> tuple[str, ...]:
        return "unit", self.made or self.cleaned_data["unit"]


class CopyUnit(OnUnit):
    title = button = "Copy this unit"

    def apply(self, work: DraftContents) -> str:
        unit, units = self.chosen(work), work.document["units"]
        self.made = new_id(unit["name"], "unit", units)
        changes = {"id": self.made, "name": f"{unit['name'][:190]} (copy)", "hex": None}
        units.insert(units.index(unit) + 1, deepcopy(unit) | changes)
        copy_unit(work.document, unit["id"], self.made)
        return f"Copy {unit['name']}"


class RaiseUnit(OnUnit):
    title = button = "Move up the roster"

    def apply(self, work: DraftContents) -> str:
        unit, units = self.chosen(work), work.document["units"]
        place = units.index(unit)
        above = [n for n in range(place) if units[n]["formation"] == unit["formation"]]
        if not above:
            raise Refused(f"{unit['name']} is already first in its formation.")
        units.insert(above[-1], units.pop(place))
        return f"Move {unit['name']} up the roster"


class RemoveUnit(OnUnit):
    title = button = "Remove this unit"

    def apply(self, work: DraftContents) -> str:
        unit = self.chosen(work)
        work.document["units"].remove(unit)
        forget_removed_units(work.document)
        return f"Remove {unit['name']}"

    def landing(self) -> tuple[str, ...]:
        return (self.home,)


class EquipUnit(OnUnit):
    title = "Add equipment"
    button = "Add"
    item = forms.ChoiceField(label="Type")
    held = forms.IntegerField(label="How many", min_value=1)

    def prepare(self) -> None:
        prices = read_rules(self.document.get("rules", {})).equipment
        self.offer("item", [(item, item) for item in sorted(prices, key=str.casefold)])

    def apply(self, work: DraftContents) -> str:
        unit, item, held = self.chosen(work), self.cleaned_data["item"], self.cleaned_data["held"]
        for holdings in (unit.setdefault("equipment", {}), unit.get("authorized") or {}):
            holdings[item] = holdings.get(item, 0) + held
        return f"Give {unit['name']} {held:,} {item}"
