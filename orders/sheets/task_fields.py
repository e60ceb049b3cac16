"""A task order as the flat values of a form or a code, worked out from its dataclass's fields."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import Field, fields, is_dataclass, replace
from typing import Any, NamedTuple

from django import forms

from campaign.fields.schema import field_for
from wargame.formats.json_text import Json
from wargame.formats.scenario.schema import task_schema
from wargame.formats.sections.options import TASKS
from wargame.rulebook.forces.tasks import AIMS
from wargame.rulebook.map.places import place_named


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


def key_of(task: object) -> str:
    return next(key for key, kind in TASKS.items() if type(task) is kind)


def aims_of(task: object) -> list[str]:
    """Its target and its unit, as far as it has such fields."""
    return [str(getattr(task, name) or "") for name in AIMS if hasattr(task, name)]


def field_name(task: object, entry: TaskField) -> str:
    return f"{key_of(task)}.{entry.name}"


def entries(task: Any) -> Iterator[TaskField]:
    return iter(()) if task is None else _entries(task, task_schema(key_of(task)), "")


def _entries(part: Any, schema: Json, within: str) -> Iterator[TaskField]:
    for each in (each for each in fields(part) if each.name not in AIMS):
        value, inner = getattr(part, each.name), schema["properties"][each.name]
        if is_dataclass(value):
            yield from _entries(value, inner, f"{within}{each.name}.")
        else:
            yield TaskField(within + each.name, value, each, inner)


def task_from(key: str, aims: Sequence[str]) -> object:
    """With its other fields blank. Raises ValueError for junk."""
    if key not in TASKS:
        raise ValueError(f"{key!r} has no task")
    names = [name for name in AIMS if name in {each.name for each in fields(TASKS[key])}]
    given = {name: aim for name, aim in zip(names, aims, strict=True) if aim}
    try:
        return TASKS[key](**{n: place_named(a) if n == "target" else a for n, a in given.items()})
    except TypeError:
        raise ValueError(f"{key!r} lacks its target or its unit") from None


def filled(blank: Any, values: Mapping[str, int], within: str = "") -> Any:
    given = {}
    for each in (each for each in fields(blank) if each.name not in AIMS):
        value, name = getattr(blank, each.name), within + each.name
        if is_dataclass(value):
            given[each.name] = filled(value, values, f"{name}.")
        else:
            given[each.name] = type(value)(values.get(name) or value)
    return replace(blank, **given)
