"""An unfinished scenario, whose values have the right types but may contradict each other."""

from typing import Any

from django.utils.text import slugify

from wargame.formats.faults import BadFile, reject
from wargame.formats.fields import validated
from wargame.formats.json_text import Json
from wargame.formats.limits import oversteps
from wargame.formats.scenario.scenario_file import ScenarioFile
from wargame.formats.sections.rules import read_rules
from wargame.formats.turn.turn_file import FORMAT

ITEMS = object()
LONG_LISTS = {
    "map": {"water": ITEMS, "roads": ITEMS},
    "geography": {"terrain": {"*": ITEMS}} | dict.fromkeys(("towns", "rivers", "borders"), ITEMS),
    "control": {"*": ITEMS},
    "works": ITEMS,
    "formations": ITEMS,
    "units": ITEMS,
}
"""The lists and tables whose items are each of the right kind, or not, on their own."""


def read_unfinished(document: Json) -> ScenarioFile:
    """Raises `BadFile` for a document that the editor could not show."""
    reject(oversteps(document))
    victory = document.get("victory")
    # The format asks for an objective, which is the one thing that a blank map cannot have.
    if isinstance(victory, dict) and victory.get("objectives") == []:
        unfinished = validated(
            ScenarioFile, document | {"victory": victory | {"objectives": ["A1"]}}
        )
        unfinished.victory.objectives = ()
    else:
        unfinished = validated(ScenarioFile, document)
    read_rules(unfinished.rules)
    return unfinished


def check_change(document: Json, before: Json, values: int | None = None) -> None:
    """Raises `BadFile` like `read_unfinished`. Items that are as `before` are not read again."""
    reject(oversteps(document, values))
    try:
        read_unfinished(_without_old_items(document, before, LONG_LISTS))
    except BadFile:
        read_unfinished(document)  # for the faults' true places
        raise


def _without_old_items(new: Any, old: Any, long: Any) -> Any:
    if isinstance(new, dict) and isinstance(old, dict):
        if long is ITEMS:
            return {key: each for key, each in new.items() if key not in old or each != old[key]}
        inner = {key: long.get(key, long.get("*")) for key in new.keys() & old.keys()}
        return new | {k: _without_old_items(new[k], old[k], v) for k, v in inner.items() if v}
    if not (long is ITEMS and isinstance(new, list) and isinstance(old, list)):
        return new
    if new == old:
        return []
    if {*map(type, new), *map(type, old)} == {str}:
        return list(set(new) - set(old))
    return [each for each, had in zip(new, old, strict=False) if each != had] + new[len(old) :]


def id_from(name: str, otherwise: str) -> str:
    return slugify(name.replace("_", " "))[:40].strip("-") or otherwise


def blank(title: str, columns: int = 20, rows: int = 15) -> Json:
    return {
        "format": FORMAT,
        "id": id_from(title, "scenario"),
        "title": title,
        "victory": {"last_turn": 10, "objectives": [], "red_needs": 1},
        "map": {"columns": columns, "rows": rows},
        "formations": [],
        "units": [],
    }
