"""Adding to a scenario's own kinds of unit, terrains, arms and sizes, and removing from them."""

import re
from copy import deepcopy

from anyascii import anyascii
from django import forms
from django.utils.text import slugify

from campaign.refusal import Refused
from scenarios.drafts import DraftContents
from scenarios.editing.operations import Operation, words_for
from scenarios.editing.options import forget_word
from wargame.formats.json_text import Json
from wargame.formats.vocabulary import (
    ARM_SYMBOLS,
    KINDS,
    SIZE_SYMBOLS,
    STANDARD_WORDS,
    TERRAIN,
    WORD,
    words_of,
)
from wargame.rulebook.forces.units import Kind
from wargame.rulebook.map.terrain import Terrain

TABLES = {KINDS: "Kind of unit", TERRAIN: "Terrain", ARM_SYMBOLS: "Arm", SIZE_SYMBOLS: "Size"}
NEW_ROWS: dict[str, Json] = {
    KINDS: {},
    TERRAIN: {"like": "open", "color": "#e2c27d", "sign": "dots"},
    ARM_SYMBOLS: {"parts": [], "letters": "?"},
    SIZE_SYMBOLS: {"marks": "ooo"},
}


class AddWord(Operation):
    title = button = "Add a kind, terrain or symbol"
    home = "tables"
    table = forms.ChoiceField(label="Add", choices=TABLES.items())
    name = forms.CharField(
        max_length=40, help_text="Such as battalion, desert or rocket artillery."
    )

    def apply(self, work: DraftContents) -> str:
        table, name = self.cleaned_data["table"], self.cleaned_data["name"]
        word = slugify(anyascii(name)).replace("-", "_")[:20]
        if not re.fullmatch(WORD, word):
            raise Refused("Begin the name with a letter.")
        if word in (*words_of(work.document).tables[table], "water"):
            raise Refused(f"This scenario already has “{name}”.")
        part, key = table.split(".")
        work.document.setdefault(part, {}).setdefault(key, {})[word] = deepcopy(NEW_ROWS[table])
        if table == ARM_SYMBOLS:
            work.document[part][key][word] |= {"name": name, "letters": name[:3].upper()[:3]}
        elif table != SIZE_SYMBOLS and name.casefold() != word.replace("_", " "):
            names = work.document.setdefault("names", {})
            names.setdefault("kinds" if table == KINDS else "terrain", {})[word] = name
        return f"Add {name}"


class RemoveWord(Operation):
    title = button = "Remove one"
    home = "tables"
    word = forms.ChoiceField(label="Remove")

    def prepare(self) -> None:
        tables = words_of(self.document).tables
        own = [(t, word) for t in TABLES for word in tables[t] if word not in STANDARD_WORDS[t]]
        self.offer("word", [(f"{t}.{word}", f"{TABLES[t]}: {words_for(word)}") for t, word in own])
        self.own = own

    def is_possible(self) -> bool:
        return bool(self.own)

    def apply(self, work: DraftContents) -> str:
        document, (part, key, word) = work.document, self.cleaned_data["word"].split(".")
        table, terrain = f"{part}.{key}", document.get("geography", {}).get("terrain", {})
        field = {KINDS: "kind", ARM_SYMBOLS: "arm", SIZE_SYMBOLS: "size"}.get(table)
        if user := next((u["name"] for u in document["units"] if field and u[field] == word), None):
            raise Refused(f"{user} still has that {field}. Change it first, under Forces.")
        if table == TERRAIN and terrain.pop(word, None):
            raise Refused("It is still on the map. Paint over it first.")
        del document[part][key][word]
        if table in (KINDS, TERRAIN):
            document.get("names", {}).get("kinds" if table == KINDS else "terrain", {}).pop(
                word, None
            )
            forget_word(document, Kind if table == KINDS else Terrain, word)
        return f"Remove {words_for(word)}"
