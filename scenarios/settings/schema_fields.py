"""A form field for each value that a part of the scenario file's schema describes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django import forms

from campaign.fields.schema import field_for
from scenarios.editing.operations import words_for
from scenarios.settings.wording import Path, hint_for, label_of
from wargame.formats.json_text import Json
from wargame.formats.scenario.schema import not_null, scenario_schema


@dataclass(frozen=True)
class Blank:
    """One value to fill in. A `switch` says whether an optional part is there at all."""

    path: Path
    field: forms.Field
    switch: bool = False


class LinesField(forms.CharField):
    """A list of texts, one to a line."""

    widget = forms.Textarea({"rows": 3})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        return [line.strip() for line in super().clean(value).splitlines() if line.strip()]


def field_name(place: str) -> str:
    """Fit for an id, though a type of equipment may be called anything."""
    return re.sub(r"[^A-Za-z0-9_.]", lambda found: f"-{ord(found[0]):x}-", place)


def value_at(tree: Any, path: Path) -> Any:
    for step in path:
        try:
            tree = tree[step]
        except (LookupError, TypeError):
            return None
    return tree


def schema_at(*keys: str) -> Json:
    schema = scenario_schema()
    for key in keys:
        schema = not_null(schema)["properties"][key]
    return schema


def blanks_for(schema: Json, shown: Json, path: Path, required: bool = True) -> Iterator[Blank]:
    """`shown` is the whole document. A key that it lacks shows the schema's default."""
    nullable, schema = "anyOf" in schema, not_null(schema)
    value = value_at(shown, path)
    if schema.get("type") == "object":
        if nullable:
            switch = _labeled(forms.BooleanField(required=False), schema, path, value is not None)
            yield Blank(path, switch, switch=True)
        for key, part, needed in _parts(schema, value):
            yield from blanks_for(part, shown, (*path, key), needed and not nullable)
    elif schema.get("type") == "array" and schema["items"].get("type") != "string":
        for index in range(len(value or ())):
            yield from blanks_for(schema["items"], shown, (*path, index))
    elif "const" not in schema:
        default = schema.get("default")
        needed = required or path[0] == "rules" or default not in (None, "", [])
        if schema.get("type") == "array":
            field: forms.Field = LinesField(required=False)
        else:
            field = field_for(schema, words_for, required=needed and not nullable)
        yield Blank(path, _labeled(field, schema, path, default if value is None else value))


def _parts(schema: Json, value: Json | None) -> Iterator[tuple[str, Json, bool]]:
    for key, part in schema.get("properties", {}).items():
        yield key, part, key in schema.get("required", ())
    part = next(iter(schema.get("patternProperties", {}).values()), None)
    if isinstance(part := part or schema.get("additionalProperties"), dict):
        for key in value or schema.get("propertyNames", {}).get("enum", ()):
            yield key, part, False


def _labeled(field: forms.Field, schema: Json, path: Path, value: Any) -> forms.Field:
    field.label, field.help_text = label_of(path), hint_for(path, schema.get("description", ""))
    field.initial = value
    return field
