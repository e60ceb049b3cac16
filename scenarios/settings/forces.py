"""The page of one formation, and of one unit."""

from collections.abc import Iterator
from typing import Any, ClassVar

from django import forms

from scenarios.editing.equipment import rules_of
from scenarios.editing.operations import entry, grid_of, side_names, words_for
from scenarios.settings.forms import Group, Settings
from scenarios.settings.schema_fields import Blank, blanks_for, schema_at, value_at
from scenarios.settings.wording import Path
from wargame.formats.json_text import Json
from wargame.formats.scenario.schema import with_words
from wargame.formats.vocabulary import words_of
from wargame.rulebook.map.hex_grid import HexGrid

HOLDINGS = ("equipment", "authorized")
FIRST = ("name", "label", "formation", "kind", "arm", "size", "hex", "arrives")
STORES = ("assets", "logistics", "income")
MOST_IN_ONE_TABLE = 200


class Stores(Settings):
    """What every formation has to spend, side by side."""

    heading = "Forces"

    def arrange(self) -> Iterator[Group]:
        formations, parts = self.document["formations"], schema_at("formations")["items"]
        rows: dict[str, list[Blank]] = {}
        for index, each in enumerate(formations[:MOST_IN_ONE_TABLE]):
            name = f"{each['name']} ({each['id']})" if each["name"] in rows else each["name"]
            rows[name] = [
                blank
                for key in STORES
                for blank in blanks_for(
                    parts["properties"][key], self.shown, ("formations", index, key)
                )
            ]
        hint = (
            "Assets pay for attacks. Logistics points buy replacements and assets, and income "
            "adds to them each turn that a formation is in supply."
        )
        if rows:
            yield Group("Stores", rows, hint, tuple(map(words_for, STORES)))

    def name_for(self, path: Path) -> str:
        return f"{value_at(self.document, path[:2])['id']}.{path[2]}"


class ListItemSettings(Settings):
    key: ClassVar[str]

    def find(self) -> Path:
        self.entry = entry(self.document, self.key, self.part)
        return self.key, self.document[self.key].index(self.entry)

    def details(self, *apart: str, **choices: list[tuple[str, str]]) -> Group:
        schema = with_words(schema_at(self.key)["items"], words_of(self.document))
        parts = schema["properties"]
        blanks = [
            blank
            for key, part in ({key: parts[key] for key in FIRST if key in parts} | parts).items()
            if key not in ("id", *apart)
            for blank in blanks_for(part, self.shown, (*self.base, key), key in schema["required"])
        ]
        for blank in blanks:
            if blank.path[-1] in choices:
                blank.field.widget = forms.Select(choices=choices[str(blank.path[-1])])
                if isinstance(blank.field, forms.ChoiceField):
                    blank.field.choices = choices[str(blank.path[-1])]
        return Group("Details", {"": blanks})


class FormationSettings(ListItemSettings):
    heading, key = "Formation", "formations"

    def arrange(self) -> Iterator[Group]:
        yield self.details(side=list(side_names(self.document).items()))


class UnitSettings(ListItemSettings):
    heading, key = "Unit", "units"

    def arrange(self) -> Iterator[Group]:
        own = self.entry["formation"]
        formations = {own: own} | {f["id"]: f["name"] for f in self.document["formations"]}
        yield self.details(*HOLDINGS, "returns", formation=list(formations.items()))
        held, authorized = _holdings(self.entry)
        # A type that the user has just dropped is still on their page, and may come back.
        prices = rules_of(self.document)["equipment"]
        sent = (each for each in prices if self.was_posted((*self.base, "equipment", each)))
        rows = {
            item: [
                self._count("equipment", item, "Held", held.get(item, 0)),
                self._count("authorized", item, "Authorized", authorized.get(item)),
            ]
            for item in (*held, *authorized, *sent)
        }
        hint = (
            "Replacements can fill a unit up to its authorized strength, which is what it holds "
            "until you give one. To drop a type, hold 0 and authorize none."
        )
        if rows:
            yield Group("Equipment", rows, hint, ("Held", "Authorized"))

    def clean_hex(self) -> str:
        typed = str(self.cleaned_data["hex"])
        graph = grid_of(self.document).graph
        return typed.upper() if isinstance(graph, HexGrid) else str(graph.find(typed) or typed)

    def write(self, document: Json, values: dict[Path, Any]) -> None:
        unit = value_at(document, self.base)
        unit["equipment"], unit["authorized"] = _holdings(unit)
        super().write(document, values)
        held, authorized = unit["equipment"], unit.pop("authorized")
        unit["equipment"] = {item: count for item, count in held.items() if count}
        full = {item: count for item, count in (held | authorized).items() if count}
        # One that equals the holdings is kept until it is cleared, since they may be lowered next.
        cleared = any(path[-2] == "authorized" and n is None for path, n in values.items())
        if full != unit["equipment"] or (authorized and not cleared):
            unit["authorized"] = full

    def _count(self, key: str, item: str, label: str, count: int | None) -> Blank:
        field = forms.IntegerField(label=label, min_value=0, initial=count)
        if key == "authorized":
            field.required, field.widget.attrs["placeholder"] = False, "same"
        return Blank((*self.base, key, item), field)


def _holdings(unit: Json) -> tuple[dict[str, int], dict[str, int]]:
    """What it holds, and its authorized strength in each type, if it has been given one."""
    held, full = dict(unit.get("equipment", {})), unit.get("authorized")
    return held, {} if full is None else dict.fromkeys(held, 0) | full
