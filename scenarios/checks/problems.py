"""What the checker finds in a draft, each with the page where it can be put right."""

import json
import re
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import urlencode

from django.urls import reverse

from scenarios.checks.fault_wording import worded
from scenarios.editing.catalog import OPERATIONS
from scenarios.models import Draft
from scenarios.settings.options import switched_on
from scenarios.settings.schema_fields import field_name
from scenarios.settings.sections import SECTIONS
from wargame.formats.json_text import Json
from wargame.formats.scenario.checking import Problem, check
from wargame.formats.sections.options import SETTINGS

MOST_SHOWN = 50
ENTRY = re.compile(r"(unit|formation)s\[(\d+)\]\.?(\w*)")
OPTION = re.compile(r"(?:rules\.options|states)\.(\w+)")
TOOLS = {
    "victory.objectives": "objective",
    "map.roads": "road",
    "geography.highways": "road",
    "map.sources": "source",
    "map.water": "terrain",
    "geography.terrain": "terrain",
    "geography.towns": "town",
    "geography.regions": "town",
    "geography.rivers": "river",
    "geography.borders": "river",
    "control": "control",
    "works": "works",
    "map": "resize",
}


@dataclass(frozen=True)
class Lead:
    problem: Problem
    where: str
    url: str


@dataclass(frozen=True)
class Findings:
    errors: int
    warnings: int
    leads: list[Lead]
    """The first of them, errors before warnings."""

    @property
    def more(self) -> int:
        return self.errors + self.warnings - len(self.leads)


def findings_in(draft: Draft) -> Findings:
    return _findings(draft.pk, draft.current.text)


@lru_cache(maxsize=16)
def _findings(id: int, text: str) -> Findings:
    return findings_of(json.loads(text), id)


def findings_of(document: Json, id: int = 0) -> Findings:
    """With no draft's id, the links lead nowhere."""
    problems = sorted(check(document), key=lambda problem: problem.warning)
    warnings = sum(problem.warning for problem in problems)
    shown = (_worded(document, problem) for problem in problems[:MOST_SHOWN])
    leads = [Lead(each, *_whereabouts(id, document, each)) for each in shown]
    return Findings(len(problems) - warnings, warnings, leads)


def _worded(document: Json, problem: Problem) -> Problem:
    cause, suggestion = worded(problem.cause, document), worded(problem.suggestion, document)
    if problem.place == "victory.objectives" and not document["victory"]["objectives"]:
        cause, suggestion = "there are none yet", "Click the hexes that decide the campaign."
    return problem._replace(cause=cause, suggestion=suggestion)


def _whereabouts(id: int, document: Json, problem: Problem) -> tuple[str, str]:
    def on_the_map(**query: object) -> str:
        given = {key: value for key, value in (query | {"at": problem.hex}).items() if value}
        return f"{reverse('scenarios:map', args=[id])}?{urlencode(given)}"

    place = problem.place
    if found := ENTRY.match(place):
        kind, index, key = found.groups()
        entry = document[f"{kind}s"][int(index)]
        if key == "hex":
            return entry["name"], on_the_map(tool="unit", unit=entry["id"])
        url = reverse(f"scenarios:{kind}", args=[id, entry["id"]])
        return entry["name"], f"{url}#id_{key}" if key else url
    if (found := OPTION.match(place)) and (option := SETTINGS.get(found[1])):
        on = option.name in switched_on(document)
        route, *parts = ("option", option.name) if on else ("options",)
        return option.title, reverse(f"scenarios:{route}", args=[id, *parts])
    if place in ("units", "formations"):
        return "Forces", reverse("scenarios:forces", args=[id])
    for start, tool in TOOLS.items():
        if place.startswith(start):
            return OPERATIONS[tool].title, on_the_map(tool=tool)
    route = next((r for r, page in SECTIONS.items() if place.startswith(page.keys)), "basics")
    url = reverse(f"scenarios:{route}", args=[id])
    return SECTIONS[route].heading, f"{url}#id_{field_name(place)}"
