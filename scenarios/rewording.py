"""The checker speaks of a file's keys and ids. The editor's user knows only labels and names."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import fields

from scenarios.settings.wording import label_of
from wargame.formats.checking import Problem
from wargame.formats.json_text import Json
from wargame.formats.option_sections import SETTINGS
from wargame.formats.position_section import UNKNOWN_TYPE
from wargame.rulebook.rule_option import RuleOption

SUGGESTIONS = {
    "Set rules.standard_equipment to false.": "Press “Remove every type that no unit has”.",
    UNKNOWN_TYPE: "Take it from the unit, or add it under Equipment.",
    "Use a name from map.roads.": "Draw a road of that name.",
    "Use the id of one of the formations.": "Choose its formation.",
    "Add a unit of the kind hq.": "Add a unit of the kind HQ.",
    "Use a unit's id.": "Clear its row.",
    "Switch it on in rules.options, or leave this out.": "Switch it on.",
}
A_RULE = re.compile(r"\brules\.(\w+)")
AN_ID = re.compile(r"(?:^|(?<=Move )|(?<=engineer )|(?<=sides: ))[\w-]+|[\w-]+(?= \(G3\))")
"""Where one may stand. Elsewhere, an id such as "guard" could as well be a word."""
AN_OPTION = re.compile(r"(?:rules\.options|states)\.(\w+)")


def option_at(place: str) -> type[RuleOption] | None:
    found = AN_OPTION.match(place)
    return SETTINGS.get(found[1]) if found else None


def reworded(document: Json, problems: Iterable[Problem]) -> Iterator[Problem]:
    names = {each["id"]: each["name"] for key in ("formations", "units") for each in document[key]}

    def plain(words: str, place: str) -> str:
        if option := option_at(place):
            words = words.replace(f"the option {option.name}", "it")
            for key in (each.name for each in fields(option)):
                label = label_of(("rules", "options", option.name, key))
                words = re.sub(rf"\b{key}\b(?= (?:is|must|needs|gives)\b|,|$)", f"“{label}”", words)
        words = A_RULE.sub(lambda key: f"“{label_of(('rules', key[1]))}” under Rules", words)
        return AN_ID.sub(lambda id: names.get(id[0], id[0]), words)

    for problem in problems:
        place, cause, suggestion = problem[:3]
        if place == "victory.objectives" and not problem.hex:
            cause, suggestion = "there are none yet", "Click the hexes that decide the campaign."
        suggestion = SUGGESTIONS.get(suggestion) or plain(suggestion, "")
        yield problem._replace(cause=plain(cause, place), suggestion=suggestion)
