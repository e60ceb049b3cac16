"""The scenario file's JSON Schema, made from the models that read it."""

import json
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from wargame.formats import limits
from wargame.formats.json_text import Json
from wargame.formats.scenario.descriptions import MEANINGS
from wargame.formats.scenario.scenario_file import ScenarioFile
from wargame.formats.sections.options import TaskSection
from wargame.formats.sections.rules import RulesSection, write_rules
from wargame.formats.turn.turn_file import FORMAT
from wargame.formats.vocabulary import TABLE, Vocabulary
from wargame.rulebook.map.places import NAME
from wargame.rulebook.rules.standard import STANDARD

# Pydantic leaves a bound under its own name when the number has a validator of ours.
BOUNDS = {"ge": "minimum", "le": "maximum", "gt": "exclusiveMinimum"}
Steps = Iterable[str | int]


@cache
def scenario_schema() -> Json:
    """Shared between callers, so not to be changed. It has no references to follow."""
    schema, rules = (_flat(model.model_json_schema()) for model in (ScenarioFile, RulesSection))
    _make_optional(rules, json.loads(json.dumps(write_rules(STANDARD))))
    keys = schema["properties"]
    keys |= {"format": {"const": FORMAT, "type": "integer"}, "rules": rules}
    _offer_both_kinds_of_map(schema)
    keys["units"]["maxItems"] = limits.MOST_UNITS
    keys["formations"]["maxItems"] = limits.MOST_FORMATIONS
    rules["properties"]["equipment"]["maxProperties"] = limits.MOST_EQUIPMENT_TYPES
    schema["properties"] = {key: keys[key] for key in MEANINGS if key in keys}
    for place, part in keys_of(schema):
        part["description"] = MEANINGS[place]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Fulda scenario, format {FORMAT}",
        "description": "A campaign's map, forces and rules.",
    } | schema


@cache
def task_schema(option: str) -> Json:
    """Of the task that an option lets a unit's order carry."""
    return not_null(_flat(TaskSection.model_json_schema())["properties"][option])


def keys_of(schema: Json, within: str = "") -> Iterator[tuple[str, Json]]:
    """Every named key at any depth, with its place as `MEANINGS` writes it."""
    schema = not_null(schema)
    for key, part in schema.get("properties", {}).items():
        yield within + key, part
        yield from keys_of(part, f"{within}{key}.")
    if inner := each_in(schema):
        yield from keys_of(inner, f"{within}*.")


def words_at(steps: Steps, words: Vocabulary) -> list[str]:
    """The keys that the object at a place may have, or the values that a word there may be."""
    part = with_words(not_null(_along(steps)[-1]), words)
    return [*part.get("properties", ()), *part.get("propertyNames", part).get("enum", ())]


def with_words(schema: Any, words: Vocabulary) -> Any:
    """A part of the schema as it is for one file, whose own kinds and so on are its only ones."""
    if isinstance(schema, list):
        return [with_words(each, words) for each in schema]
    if not isinstance(schema, dict):
        return schema
    if TABLE in schema:
        kept = {key: each for key, each in schema.items() if key not in (TABLE, "pattern")}
        return kept | {"enum": list(words.tables[schema[TABLE]])}
    return {key: with_words(each, words) for key, each in schema.items()}


def meaning_at(steps: Steps) -> str:
    """The description of a place, or of the nearest above it that has one."""
    return str([part["description"] for part in _along(steps) if "description" in part][-1])


def _along(steps: Steps) -> list[Json]:
    parts = [scenario_schema()]
    for step in steps:
        holder = not_null(parts[-1])
        parts.append(holder.get("properties", {}).get(step) or each_in(holder))
    return parts


def each_in(schema: Json) -> Json:
    """What every item of a list, or value of a table, is. It is empty for anything else."""
    by_hex = next(iter(schema.get("patternProperties", {}).values()), None)
    inner = schema.get("items") or by_hex or schema.get("additionalProperties")
    return inner if isinstance(inner, dict) else {}


def not_null(schema: Json) -> Json:
    """What a value is when it is given."""
    first: Json = schema.get("anyOf", [{}])[0]
    return first | schema


def _flat(schema: Json) -> Json:
    """With references written out, and without the names and docstrings of our classes."""
    definitions = schema.pop("$defs", {})

    def flat(part: Any) -> Any:
        if isinstance(part, list):
            return list(map(flat, part))
        if not isinstance(part, dict):
            return part
        part = definitions.get(part.get("$ref", "").rpartition("/")[2], {}) | part
        kept = {
            BOUNDS.get(key, key): value
            for key, value in part.items()
            if key not in ("$ref", "title", "description")
        }
        return {
            key: {k: flat(v) for k, v in value.items()} if key == "properties" else flat(value)
            for key, value in kept.items()
        }

    return dict(flat(schema))


def _offer_both_kinds_of_map(schema: Json) -> None:
    ground = schema["properties"]["map"]
    ground["properties"]["areas"]["maxItems"] = limits.MOST_AREAS
    ground["oneOf"] = [{"required": ["columns", "rows"]}, {"required": ["areas"]}]
    for key in ("columns", "rows"):
        del ground["properties"][key]["default"]
    on_a_hex = {"properties": {"hex": {"pattern": f"^{NAME.pattern}$"}}}
    schema["if"] = {"properties": {"map": {"required": ["columns"]}}}
    schema["then"] = {"properties": {"units": {"items": on_a_hex}}}


def _make_optional(schema: Json, standard: Json) -> None:
    """Every rule may be left out, and then has its standard value."""
    schema.pop("required", None)
    for key, part in schema.get("properties", {}).items():
        value = standard.get(key)
        if isinstance(value, dict):
            _make_optional(part, value)
        if key in standard and "properties" not in part and key != "equipment":
            part["default"] = value
    each_in(schema).pop("required", None)
