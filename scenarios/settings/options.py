"""The switches of the optional rules, and each one's page, made from its dataclasses' types."""

import re
from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import Field, is_dataclass
from enum import EnumType
from typing import Any, get_args, get_origin

from django import forms
from django.http import QueryDict

from campaign.refusal import Refused
from scenarios.editing.equipment import rules_of
from scenarios.editing.operations import grid_of, side_names, words_for
from scenarios.editing.options import names_units, parts_of
from scenarios.settings.blanks import Blank, value_at
from scenarios.settings.forms import Group, Settings, paged
from scenarios.settings.lists import ByHex, Counts, Hexes, Series, Typed
from scenarios.settings.wording import ROWS, Path, label_of
from wargame.formats.json_text import Json
from wargame.formats.option_sections import SETTINGS, STATES, plain, usual_value
from wargame.rulebook.hexes import Hex, hex_named
from wargame.rulebook.narration import joined
from wargame.rulebook.rule_option import conflicts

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
        if name in STATES:
            self.roots["states", name] = STATES[name]
        super().__init__(document, data, part)

    def filled_in(self) -> Json:
        shown: Json = {}
        for root, kind in self.roots.items():
            _made(shown, root).update(plain(kind()) | (value_at(self.document, root) or {}))
        return shown

    def arrange(self) -> Iterator[Group]:
        self.board = grid_of(self.document)
        tables: dict[str, list[tuple[Path, Field[Any], Any]]] = {UNITS: [], TYPES: []}
        for root, owner in self.roots.items():
            is_state = root[0] == "states"
            simple, groups = [], []
            for field, kind in parts_of(owner):
                path, inner = (*root, field.name), get_args(kind)
                if is_state and usual_value(field) is None:
                    continue  # Only play fills it in.
                if inner[:1] == (str,):
                    table = UNITS if names_units(owner, field, kind) else TYPES
                    tables[table].append((path, field, kind))
                elif group := self._group(path, field, kind):
                    groups.append(group)
                else:
                    simple.append(self._blank(path, field, kind, required=True))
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

    def _group(self, path: Path, field: Field[Any], kind: Any) -> Group | None:
        """For a value that takes several fields."""
        title, hint, inner = label_of(path), _meaning(field), get_args(kind)
        if is_dataclass(kind):
            row = [self._blank((*path, f.name), f, of) for f, of in parts_of(kind)]
            return Group(title, {"": row}, hint)
        if inner and isinstance(inner[0], EnumType):
            names = self._names(inner[0]).items()
            row = [b for key, name in names for b in self._cells(path, field, kind, key, name)]
            return Group(title, {"": row}, hint)
        if inner and inner[0] is not Hex and is_dataclass(inner[0]):
            count = len(value_at(self.shown, path))
            # With no set number of rows, the last is a spare.
            headings = ROWS.get(path, [str(n) for n in range(1, count + 2)])
            rows = {h: self._cells(path, field, kind, n, h) for n, h in enumerate(headings)}
            return _tabled(title, rows, f"{hint} {_meanings(inner[0])}")
        return None

    def _table(self, title: str, columns: list[tuple[Path, Field[Any], Any]]) -> Group:
        if title == UNITS:
            owners = {each["id"]: each["name"] for each in self.document["formations"]}
            names = {
                unit["id"]: f"{unit['name']} ({owners.get(unit['formation'], unit['formation'])})"
                for unit in self.document["units"]
            }
        else:
            prices = rules_of(self.document)["equipment"]
            names = {item: item for item in sorted(prices, key=str.casefold)}
        for path, _, _ in columns:
            stray = (key for key in value_at(self.shown, path) or () if key not in names)
            names |= {key: f"{key} (not in this scenario)" for key in stray}
        keys = {}
        for key, name in names.items():
            keys[f"{name} ({key})" if name in keys else name] = key
        pages = paged(list(keys))
        self.pages = max(self.pages, pages, key=len)
        rows = {
            name: [
                blank
                for path, field, kind in columns
                for blank in self._cells(path, field, kind, keys[name], label_of(path))
            ]
            for name in pages.get(self.part or "1", [])
        }
        hints = (
            f"{label_of(path)}: {_meaning(field)} {_meanings(get_args(kind)[-1])}"
            for path, field, kind in columns
        )
        return _tabled(title, rows, " ".join(hints))

    def _cells(
        self, path: Path, field: Field[Any], kind: Any, key: str | int, label: str
    ) -> list[Blank]:
        """For one entry of a list or a table."""
        each = get_args(kind)[get_origin(kind) is Mapping]
        if is_dataclass(each):
            return [self._blank((*path, key, f.name), f, of) for f, of in parts_of(each)]
        if get_origin(kind) is tuple:
            listed = key in (value_at(self.shown, path) or ())
            cell: forms.Field = forms.BooleanField(required=False, initial=listed)
        else:
            cell = self._field(each, field)
            cell.required, cell.initial = False, value_at(self.shown, (*path, key))
        cell.label = label
        return [Blank((*path, key), cell)]

    def _blank(self, path: Path, field: Field[Any], kind: Any, *, required: bool = False) -> Blank:
        usual = usual_value(field)
        blank = self._field(kind, field, nullable=usual is None)
        blank.required &= required and usual is not None
        blank.label, blank.help_text = label_of(path), _meaning(field)
        blank.initial = value_at(self.shown, path)
        if kind is bool:
            blank.initial = bool(usual if blank.initial is None else blank.initial)
        elif isinstance(path[-2], int) and isinstance(usual, int | float):
            blank.widget.attrs["placeholder"] = usual
        if isinstance(blank, Hexes) and blank.initial:
            blank.initial = [str(hex) for hex in sorted(set(map(hex_named, blank.initial)))]
        if isinstance(blank, ByHex):
            blank.help_text += f" Write a line for each value, like “{blank.example}”."
        if isinstance(blank, ByHex) and isinstance(blank.each, Counts):
            blank.help_text += f" The words are {joined(list(blank.each.parts))}."
        if isinstance(blank, Typed) and blank.nullable:
            blank.help_text += " For none at all, write “none”."
        return Blank(path, blank)

    def _field(self, kind: Any, field: Field[Any], *, nullable: bool = False) -> forms.Field:
        inner = get_args(kind)
        if kind is bool:
            return forms.BooleanField(required=False)
        if kind in (int, float):
            number = forms.IntegerField if kind is int else forms.FloatField
            least, most = (field.metadata.get(bound) for bound in ("least", "most"))
            return number(min_value=least, max_value=most)
        if isinstance(kind, EnumType):
            return forms.ChoiceField(choices=list(self._names(kind).items()))
        if is_dataclass(kind):
            return Counts({each.name: self._field(of, each) for each, of in parts_of(kind)})
        if not inner:
            return forms.CharField()
        if get_origin(kind) is Mapping:
            return ByHex(self.board, self._field(inner[1], field), nullable=nullable)
        if inner[0] is Hex:
            return Hexes(self.board, nullable=nullable)
        return Series(self._field(inner[0], field), ", " if inner[0] is str else " ")

    def _names(self, kind: Any) -> dict[str, str]:
        sides = side_names(self.document)
        return {each.value: sides.get(each.value) or words_for(each.value) for each in kind}


def _meaning(field: Field[Any]) -> str:
    """With a label in the place of any key that it names."""
    return A_KEY.sub(lambda key: f"“{words_for(key[0])}”", field.metadata.get("meaning", ""))


def _meanings(kind: Any) -> str:
    """What a table's columns mean, since its cells have no room to say."""
    parts = parts_of(kind) if is_dataclass(kind) else ()
    return " ".join(f"{words_for(f.name)}: {_meaning(f)}" for f, _ in parts)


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
