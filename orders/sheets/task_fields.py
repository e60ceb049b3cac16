"""A task order as the flat values of a form or a code, worked out from its dataclass's fields."""

from collections.abc import Iterator, Mapping
from dataclasses import Field, fields, is_dataclass, replace
from typing import Any, NamedTuple

from django import forms

from campaign.fields.schema import field_for
from wargame.formats.json_text import Json
from wargame.formats.scenario.schema import task_schema
from wargame.formats.sections.options import TASKS


class TaskField(NamedTuple):
    """One number or tick of a task. `name` is its place, such as "build.trench"."""

    name: str
    value: int
    field: Field[Any]
    schema: Json

    def form_field(self) -> forms.Field:
        if isinstance(self.value, bool):
            return field_for(self.schema, label=self.field.metadata["meaning"].removesuffix("."))
        label = self.name.replace(".", " ").capitalize()
        least, most = self.schema["minimum"], self.schema["maximum"]
        message = f"{label}: give a whole number from {least} to {most}."
        return field_for(
            self.schema,
            required=False,
            widget=forms.NumberInput({"aria-label": label}),
            error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), message),
        )


def option_of(task: object) -> str:
    return next(name for name, kind in TASKS.items() if type(task) is kind)


def field_name(task: object, entry: TaskField) -> str:
    return f"{option_of(task)}.{entry.name}"


def entries(task: Any) -> Iterator[TaskField]:
    return iter(()) if task is None else _entries(task, task_schema(option_of(task)), "")


def _entries(part: Any, schema: Json, within: str) -> Iterator[TaskField]:
    for each in fields(part):
        value, inner = getattr(part, each.name), schema["properties"][each.name]
        if is_dataclass(value):
            yield from _entries(value, inner, f"{within}{each.name}.")
        else:
            yield TaskField(within + each.name, value, each, inner)


def task_from(option: str, values: Mapping[str, int]) -> object:
    """Raises ValueError for an option that has no task."""
    if option not in TASKS:
        raise ValueError(f"{option!r} has no task")
    return _filled(TASKS[option](), values, "")


def _filled(blank: Any, values: Mapping[str, int], within: str) -> Any:
    given = {}
    for each in fields(blank):
        value, name = getattr(blank, each.name), within + each.name
        if is_dataclass(value):
            given[each.name] = _filled(value, values, f"{name}.")
        else:
            given[each.name] = type(value)(values.get(name) or value)
    return replace(blank, **given)
