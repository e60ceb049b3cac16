"""Changing which types are on the price list, and how far the calculator's odds run."""

from collections.abc import Collection

from django import forms

from accounts.form_safety.edit_conflicts import ConflictCheckedForm
from campaign.refusal import Refused
from scenarios.drafts import DraftContents
from scenarios.editing.operations import Operation
from wargame.formats.json_text import Json
from wargame.formats.sections.rules import read_rules, write_rules


def rules_of(document: Json) -> Json:
    """Every number, the standard ones included."""
    return write_rules(read_rules(document.get("rules", {})))


def in_use(document: Json) -> set[str]:
    holdings = (unit.get(key) for unit in document["units"] for key in ("equipment", "authorized"))
    return {item for each in holdings for item in each or ()}


def _keep_only(document: Json, items: Collection[str]) -> None:
    kept = {item: row for item, row in rules_of(document)["equipment"].items() if item in items}
    if not kept:
        raise Refused("That would leave nothing on the price list. Add your own types first.")
    document.setdefault("rules", {}).update(standard_equipment=False, equipment=kept)


class AddEquipment(Operation):
    title = button = "Add a type"
    home = "equipment"
    name = forms.CharField(max_length=100)
    price = forms.IntegerField(min_value=1, help_text="A modern main battle tank is about 100.")

    def apply(self, work: DraftContents) -> str:
        name = self.cleaned_data["name"]
        if name.casefold() in map(str.casefold, rules_of(work.document)["equipment"]):
            raise Refused(f"{name} is already on the price list.")
        prices = work.document.setdefault("rules", {}).setdefault("equipment", {})
        prices[name] = {"price": self.cleaned_data["price"]}
        return f"Add {name} to the price list"


class RemoveEquipment(Operation):
    title = button = "Remove a type"
    home = "equipment"
    item = forms.ChoiceField(label="Type")

    def prepare(self) -> None:
        self.offer("item", [(item, item) for item in rules_of(self.document)["equipment"]])

    def apply(self, work: DraftContents) -> str:
        item = self.cleaned_data["item"]
        if item in in_use(work.document):
            raise Refused(f"Units still have {item}. Take it from them first, under Forces.")
        _keep_only(work.document, rules_of(work.document)["equipment"].keys() - {item})
        return f"Remove {item} from the price list"


class TrimEquipment(Operation):
    title = button = "Remove every type that no unit has"
    home = "equipment"

    def apply(self, work: DraftContents) -> str:
        _keep_only(work.document, in_use(work.document))
        return "Remove unused types from the price list"


class SetOdds(ConflictCheckedForm, Operation):
    title = "Longest odds"
    button = "Change the columns"
    hint = "New columns repeat the outermost ones."
    home = "calculator"
    odds = forms.IntegerField(label="Odds run up to this many to 1", min_value=1, max_value=20)

    def prepare(self) -> None:
        self.initial["odds"] = read_rules(self.document.get("rules", {})).best_odds

    def apply(self, work: DraftContents) -> str:
        odds = self.cleaned_data["odds"]

        def fitted(row: list[int]) -> list[int]:
            even = len(row) // 2
            return [row[min(max(even + step, 0), len(row) - 1)] for step in range(1 - odds, odds)]

        work.document.setdefault("rules", {})["calculator"] = {
            own: {enemy: fitted(row) for enemy, row in rows.items()}
            for own, rows in rules_of(work.document)["calculator"].items()
        }
        return f"Run the calculator to {odds}:1"
