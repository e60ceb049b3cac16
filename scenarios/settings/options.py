"""The switches of the optional rules, and each one's page, made from the scenario's schema."""

import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import fields
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.fields.schema import field_for
from campaign.refusal import Refused
from scenarios.editing.equipment import rules_of
from scenarios.editing.operations import grid_of, side_names, words_for
from scenarios.editing.options import keys_naming_units
from scenarios.settings.forms import Group, Settings, paged
from scenarios.settings.lists import Amounts, ByHex, Counts, Hexes, Series, Typed
from scenarios.settings.schema_fields import Blank, schema_at, value_at
from scenarios.settings.wording import ROWS, Path, label_of
from wargame.formats.json_text import Json
from wargame.formats.scenario.schema import each_in, not_null, with_words
from wargame.formats.sections.options import SETTINGS, STATES, plain
from wargame.formats.vocabulary import words_of
from wargame.rulebook.map.places import place_named
from wargame.rulebook.narration.sentences import joined
from wargame.rulebook.rules.rule_option import conflicts

UNITS, TYPES = "Units", "Types of equipment"
A_KEY = re.compile(r"[a-z]+(_[a-z]+)+")


def switched_on(document: Json) -> list[str]:
    options = document.get("rules", {}).get("options", {})
    return [name for name in SETTINGS if options.get(name) is not None]


class Switches(Settings):
    heading = "Optional rules"
    hint = (
        "Each changes or adds to the standard rules. Switching one off drops its numbers, and "
        "Undo brings them back."
    )
    keys = ("rules.options", "states")

    def arrange(self) -> Iterator[Group]:
        on = switched_on(self.document)
        for name, option in SETTINGS.items():
            needed = joined([SETTINGS[each].title.lower() for each in option.needs])
            field = forms.BooleanField(
                label=option.title,
                help_text=option.summary + (f" It needs {needed}." if needed else ""),
                initial=name in on,
                required=False,
            )
            yield Group(name, {"": [Blank(("rules", "options", name), field)]})

    def clean(self) -> None:
        super().clean()
        ticked = [SETTINGS[str(b.path[-1])]() for n, b in self.blanks.items() if self[n].value()]
        found = list(conflicts(ticked, lambda name: SETTINGS[name].title))
        for option, cause in found:
            self.add_error(f"rules.options.{option.name}", f"{cause}.")
        if found:
            # Half of a swap would be no use, and might be refused in the file's words.
            self.cleaned_data = {}

    def write(self, document: Json, values: dict[Path, Any]) -> None:
        options = document.setdefault("rules", {}).setdefault("options", {})
        for (*_, name), on in values.items():
            if on:
                options[name] = options.get(name) or {}
            else:
                options.pop(name, None)
                document.get("states", {}).pop(name, None)


class OptionSettings(Settings):
    """Its numbers, and the state with which it starts."""

    heading = "Optional rule"

    def __init__(
        self, name: str, document: Json, data: QueryDict | None = None, part: str = ""
    ) -> None:
        self.option = SETTINGS[name]
        if name not in switched_on(document):
            raise Refused(f"{self.option.title} is off. Switch it on under Optional rules.")
        self.roots: dict[Path, type] = {("rules", "options", name): self.option}
        if name in STATES and not self.option.state_from_play:
            self.roots["states", name] = STATES[name]
        super().__init__(document, data, part)

    def filled_in(self) -> Json:
        shown: Json = {}
        for root, kind in self.roots.items():
            _made(shown, root).update(plain(kind()) | (value_at(self.document, root) or {}))
        return shown

    def arrange(self) -> Iterator[Group]:
        self.board, words = grid_of(self.document), words_of(self.document)
        tables: dict[str, dict[Path, Json]] = {UNITS: {}, TYPES: {}}
        for root, owner in self.roots.items():
            is_state, of_units = root[0] == "states", keys_naming_units(owner)
            simple, groups = [], []
            unasked = {each.name for each in fields(owner) if each.metadata.get("from_play")}
            for key, schema in _keys(with_words(schema_at(*map(str, root)), words)).items():
                path = (*root, key)
                if key in unasked:
                    continue
                if _is_name(_entry(schema)):
                    tables[UNITS if key in of_units else TYPES][path] = schema
                elif group := self._group(path, schema):
                    groups.append(group)
                else:
                    simple.append(self._blank(path, schema, required=True))
            if simple:
                yield Group("At the start" if is_state else "Numbers", {"": simple})
            yield from groups
        yield from (self._table(title, columns) for title, columns in tables.items() if columns)

    def write(self, document: Json, values: dict[Path, Any]) -> None:
        """A table in the file takes the place of the whole usual one, so it starts as a copy."""
        for path, value in values.items():
            root = next(root for root in self.roots if path[: len(root)] == root)
            given, (key, *steps) = _made(document, root), path[len(root) :]
            if value is None and isinstance(field := self.blanks[self.name_for(path)].field, Typed):
                value = field.clean("")
            if steps and key not in given:
                given[key] = deepcopy(value_at(self.shown, (*root, key)))
            _put(given, (key, *steps), value)
        for root, key in {
            (path[: len(r)], path[len(r)])
            for path in values
            for r in self.roots
            if path[: len(r)] == r
        }:
            _drop_emptied_rows(_made(document, root), root, str(key))

    def _group(self, path: Path, schema: Json) -> Group | None:
        """For a value that takes several fields."""
        title, hint = label_of(path), _meaning(schema)
        if _keys(schema):
            return Group(title, {"": self._row(path, schema)}, hint)
        if keys := _entry(schema).get("enum"):
            row = [b for key in keys for b in self._cells(path, schema, key, self._words(key))]
            return Group(title, {"": row}, hint)
        if _keys(schema.get("items", {})):
            count = len(value_at(self.shown, path))
            # With no set number of rows, the last is a spare.
            headings = ROWS.get(path, [str(n) for n in range(1, count + 2)])
            rows = {h: self._cells(path, schema, n, h) for n, h in enumerate(headings)}
            return _tabled(title, rows, f"{hint} {_meanings(schema)}")
        return None

    def _table(self, title: str, columns: dict[Path, Json]) -> Group:
        if title == UNITS:
            owners = {each["id"]: each["name"] for each in self.document["formations"]}
            names = {
                unit["id"]: f"{unit['name']} ({owners.get(unit['formation'], unit['formation'])})"
                for unit in self.document["units"]
            }
        else:
            prices = rules_of(self.document)["equipment"]
            names = {item: item for item in sorted(prices, key=str.casefold)}
        for path in columns:
            stray = (key for key in value_at(self.shown, path) or () if key not in names)
            names |= {key: f"{key} (not in this scenario)" for key in stray}
        keys = {}
        for key, name in names.items():
            keys[f"{name} ({key})" if name in keys else name] = key
        pages = paged(list(keys))
        self.pages = max(self.pages, pages, key=len)
        path, schema = next(iter(columns.items()))
        cell = list(_keys(each_in(schema)))[:1]
        # A row that was added since may have pushed one of the posting page's onto the next.
        posted = [name for name, key in keys.items() if self.was_posted((*path, key, *cell))]
        rows = {
            name: [
                blank
                for path, schema in columns.items()
                for blank in self._cells(path, schema, keys[name], label_of(path))
            ]
            for name in posted or pages.get(self.part or "1", [])
        }
        hints = (f"{label_of(path)}: {_meaning(s)} {_meanings(s)}" for path, s in columns.items())
        return _tabled(title, rows, " ".join(hints))

    def _cells(self, path: Path, schema: Json, key: str | int, label: str) -> list[Blank]:
        """For one entry of a list or a table."""
        if _keys(each := each_in(schema)):
            return self._row((*path, key), each)
        if "items" in schema:
            listed = key in (value_at(self.shown, path) or ())
            cell: forms.Field = forms.BooleanField(required=False, initial=listed)
        else:
            cell = self._field(each)
            cell.required, cell.initial = False, value_at(self.shown, (*path, key))
        cell.label = label
        return [Blank((*path, key), cell)]

    def _row(self, path: Path, schema: Json) -> list[Blank]:
        return [self._blank((*path, key), part) for key, part in _keys(schema).items()]

    def _blank(self, path: Path, schema: Json, *, required: bool = False) -> Blank:
        usual, blank = schema.get("default"), self._field(schema)
        blank.required &= required and usual is not None
        if isinstance(blank, forms.ChoiceField) and usual is None and not required:
            blank.choices = [("", "None"), *((each, self._words(each)) for each in schema["enum"])]
        blank.label, blank.help_text = label_of(path), _meaning(schema)
        blank.initial = value_at(self.shown, path)
        if isinstance(blank, forms.BooleanField):
            blank.initial = bool(usual if blank.initial is None else blank.initial)
        elif isinstance(path[-2], int) and isinstance(usual, int | float):
            blank.widget.attrs["placeholder"] = usual
        if isinstance(blank, Hexes) and blank.initial:
            blank.initial = [str(hex) for hex in sorted(set(map(place_named, blank.initial)))]
        if isinstance(blank, ByHex):
            blank.help_text += f" Write a line for each value, like “{blank.example}”."
        if isinstance(blank, ByHex) and isinstance(blank.each, Counts):
            blank.help_text += f" The words are {joined(list(blank.each.parts))}."
        if isinstance(blank, Typed) and blank.nullable:
            blank.help_text += " For none at all, write “none”."
        return Blank(path, blank)

    def _field(self, schema: Json) -> forms.Field:
        """A list or a table is typed into one field."""
        nullable = "anyOf" in schema
        if keys := _keys(schema):
            return Counts({key: self._field(part) for key, part in keys.items()})
        if not (each := each_in(schema)):
            return field_for(schema, self._words)
        if "items" not in schema and _is_name(_entry(schema)):
            return Amounts(self._field(each))
        if "items" not in schema:
            return ByHex(self.board, self._field(each), nullable=nullable)
        if "pattern" in each:
            return Hexes(self.board, nullable=nullable)
        return Series(self._field(each), ", " if _is_name(each) else " ")

    def _words(self, choice: str) -> str:
        return side_names(self.document).get(choice) or words_for(choice)


def _keys(schema: Json) -> dict[str, Json]:
    return {key: not_null(part) for key, part in not_null(schema).get("properties", {}).items()}


def _entry(schema: Json) -> Json:
    """What a list holds, or what a table is keyed by."""
    entry: Json = schema.get("items") or schema.get("propertyNames", {})
    return entry


def _is_name(schema: Json) -> bool:
    """Of a unit or a type of equipment, since no other text is free."""
    return "minLength" in schema


def _meaning(schema: Json) -> str:
    """With a label in the place of any key that it names."""
    return A_KEY.sub(lambda key: f"“{words_for(key[0])}”", schema["description"])


def _meanings(schema: Json) -> str:
    """What a table's columns mean, since its cells have no room to say."""
    parts = _keys(each_in(schema)).items()
    return " ".join(f"{words_for(key)}: {_meaning(part)}" for key, part in parts)


def _tabled(title: str, rows: dict[str, list[Blank]], hint: str) -> Group:
    columns = tuple(str(blank.field.label) for blank in next(iter(rows.values()), ()))
    for blank in (blank for row in rows.values() for blank in row):
        blank.field.help_text = ""
    return Group(title, rows, hint, columns)


def _made(tree: Json, path: Path) -> Any:
    for step in map(str, path):
        tree[step] = tree.get(step) or {}
        tree = tree[step]
    return tree


def _put(holder: Any, path: Path, value: Any) -> None:
    """A text in a list's place says whether it is listed. An emptied row leaves its table."""
    key, *rest = path
    if isinstance(holder, list) and isinstance(key, str):
        holder[:] = [each for each in holder if each != key] + [key] * bool(value)
    elif isinstance(holder, list) and isinstance(key, int):
        holder += [{} for _ in range(len(holder), key + 1)]
        _put(holder[key], tuple(rest), value)
    elif rest:
        table = holder.setdefault(key, {})
        _put(table, tuple(rest), value)
        row = value_at(table, (rest[0],)) if rest[1:] and isinstance(table, dict) else None
        if row is not None and all(each is False for each in row.values()):
            del table[rest[0]]
    elif value is None:
        holder.pop(key, None)
    else:
        holder[key] = value


def _drop_emptied_rows(given: Json, root: Path, key: str) -> None:
    """A row of a list goes once every cell that it must have is cleared."""
    schema = _keys(schema_at(*map(str, root)))[key]
    if (required := schema.get("items", {}).get("required")) and given.get(key):
        given[key] = [row for row in given[key] if any(map(row.get, required))]
