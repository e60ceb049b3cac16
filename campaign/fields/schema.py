"""The form field for a value that a JSON Schema describes."""

from collections.abc import Callable
from typing import Any

from django import forms

from wargame.formats.json_text import Json

LONG_TEXT = 1000


def field_for(schema: Json, words: Callable[[str], str] = str, **options: Any) -> forms.Field:
    """For a choice, a flag, a number or a text. `words` labels a choice."""
    kind = schema.get("type")
    if "enum" in schema:
        none = [] if options.get("required", True) else [("", "None")]
        return forms.ChoiceField(choices=none + [(v, words(v)) for v in schema["enum"]], **options)
    if kind == "boolean":
        options["required"] = False
        return forms.BooleanField(**options)
    if kind in ("integer", "number"):
        number = forms.IntegerField if kind == "integer" else forms.FloatField
        return number(min_value=schema.get("minimum"), max_value=schema.get("maximum"), **options)
    longest = schema.get("maxLength")
    widget = forms.Textarea({"rows": 3}) if (longest or 0) >= LONG_TEXT else forms.TextInput()
    return forms.CharField(max_length=longest, widget=widget, **options)
