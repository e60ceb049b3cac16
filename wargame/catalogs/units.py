"""Puts a catalog's units into a scenario file."""

from collections.abc import Iterable

from wargame.catalogs.catalog import ESTIMATES, Army, Catalog, Template
from wargame.formats.json_text import Json
from wargame.formats.spreadsheets.naming import LONGEST_LABEL
from wargame.rulebook.rules.standard import STANDARD

BATTALION = "battalion"


def unit_entry(template: Template, army: Army, number: int) -> Json:
    """A unit as a scenario file lists it, but for its id, formation and place."""
    label = f"{number} {template.label}"
    return {
        "name": named(number, army, template.name),
        "label": label if len(label) <= LONGEST_LABEL else str(number),
        "kind": template.kind,
        "arm": template.arm,
        "size": template.size,
        "equipment": dict(template.equipment),
    }


def named(number: int, army: Army, noun: str) -> str:
    """Such as "2nd Polish Tank Brigade"."""
    ending = (
        "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    )
    return " ".join(filter(None, (f"{number}{ending}", army.adjective, noun)))


def provide_for(document: Json, source: Catalog, units: Iterable[Json]) -> None:
    """Add the prices and the kind that these units need. What the file has already stays."""
    rules = document.setdefault("rules", {})
    listed = {*rules.get("equipment", ())}
    listed |= {*STANDARD.equipment} if rules.get("standard_equipment", True) else set()
    for unit in units:
        for item in unit.get("equipment", ()):
            if item not in listed:
                rules.setdefault("equipment", {})[item] = source.types[item].entry()
        if unit["kind"] == BATTALION:
            rules.setdefault("kinds", {}).setdefault(BATTALION, {"stacking": 1})
    if ESTIMATES not in document.setdefault("credits", []):
        document["credits"].append(ESTIMATES)
