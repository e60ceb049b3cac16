"""Everything that is wrong with a scenario, or merely odd, all at once."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any, NamedTuple

from wargame.formats.faults import MOST_FAULTS, UNKNOWN, BadFile, Fault, reject
from wargame.formats.fields import read_place
from wargame.formats.json_text import Json
from wargame.formats.limits import oversteps, value_at
from wargame.formats.scenario.error_recovery import NUMBERED, RecoveredFile, recover
from wargame.formats.scenario.likely_mistakes import likely_mistakes
from wargame.formats.scenario.scenario_file import missing_forces
from wargame.rulebook.map.places import Place
from wargame.rulebook.rules.phrases import Phrase

DEPENDING_ON = {
    "map.hexes": ("map.roads", "geography.rivers", "geography.borders"),
    "map.roads": ("geography.highways",),
    "victory.objectives": ("victory.red_needs",),
    "week.days": ("week",),
    "week.orders_day": ("week",),
    "week.results_day": ("week",),
    "rules.calculator": ("rules.calculator",),
}
"""With a key spoiled, what is found about those that depend on it cannot be trusted."""
GROUNDWORK = re.compile(r"(map|control|units|formations)$|map\.(col|rows|hexes|water|sou)|control")
"""With any of these spoiled, nearly everything would look odd."""


class Problem(NamedTuple):
    """`place` is a path such as `units[2].hex`. A scenario with only warnings can be played."""

    place: str
    cause: str
    suggestion: str
    warning: bool = False
    hex: Place | None = None
    unit: str | None = None

    def __str__(self) -> str:
        words = f"{self.cause}. {self.suggestion}".rstrip()
        return f"{self.place}: {words}" if self.place else words


def check(document: Json) -> list[Problem]:
    """The problems, then the warnings. There is no problem exactly if `read_playable` succeeds."""
    try:
        reject(oversteps(document))
        recovered = recover(document)
    except BadFile as error:
        return _listed(document, error.faults, warning=False)
    file, rules, board = recovered.file, recovered.rules.rules(), recovered.file.map.board()
    of_meaning = _trusted(
        document, recovered, chain(recovered.rules.faults(), file.faults(rules, board))
    )
    problems = _listed(document, chain(recovered.faults, of_meaning), warning=False)
    if any(map(GROUNDWORK.match, recovered.mended)):
        return problems
    scenario = file.scenario(rules, file.board())
    if not any(place.startswith(("units", "formations")) for place in recovered.mended):
        problems += _listed(document, missing_forces(scenario), warning=False)
    at_fault = {problem.place for problem in problems}
    odd = _trusted(document, recovered, likely_mistakes(file, scenario))
    return problems + _listed(document, (f for f in odd if f.field not in at_fault), warning=True)


def problem_from(fault: Fault) -> Problem:
    if isinstance(cause := fault.cause, Phrase) and (near := cause.params.get("near")):
        alone = Phrase(UNKNOWN, cause.code, **cause.params)
        return Problem(fault.field, alone, f"Did you mean {near!r}?", hex=fault.hex)
    return Problem(fault.field, fault.cause, fault.suggestion, hex=fault.hex)


def _trusted(document: Json, recovered: RecoveredFile, faults: Iterable[Fault]) -> Iterator[Fault]:
    """Leaves out what is only true of the mended file, and puts the rest in the author's terms."""
    doubtful = recovered.mended | {
        dependent
        for spoiled, dependents in DEPENDING_ON.items()
        if any(place.startswith(spoiled) for place in recovered.mended)
        for dependent in dependents
    }
    given = [each.get("id") for each in _list(document, "formations") if isinstance(each, dict)]
    lost = {id for id in given if isinstance(id, str)} - {f.id for f in recovered.file.formations}
    for fault in faults:
        place = recovered.place_in_original(fault.field)
        above = (place[: end.start()] for end in re.finditer(r"[.[]|$", place))
        orphan = (
            place.endswith("].formation") and _item_at(document, place).get("formation") in lost
        )
        if doubtful.isdisjoint(above) and not orphan:
            yield fault._replace(field=place)


def _listed(document: Json, faults: Iterable[Fault], *, warning: bool) -> list[Problem]:
    found = list(islice(faults, MOST_FAULTS + 1))
    if len(found) > MOST_FAULTS:
        cause = f"there are more than these {MOST_FAULTS:,}"
        found[-1] = Fault("", cause, "Put these right, and check again.")
    problems = (_located(document, problem_from(fault)) for fault in found)
    return [problem._replace(warning=warning) for problem in problems]


def _located(document: Json, problem: Problem) -> Problem:
    item, hex = _item_at(document, problem.place), problem.hex
    if not hex:
        with suppress(ValueError):
            hex = read_place(item.get("hex"))
    id = item.get("id") if problem.place.startswith("units") else None
    return problem._replace(hex=hex, unit=id if isinstance(id, str) else None)


def _item_at(document: Json, place: str) -> Json:
    """The unit, formation or town that a place lies in, if any."""
    if not (at := NUMBERED.match(place)):
        return {}
    items, number = _list(document, at[1]), int(at[2])
    return items[number] if number < len(items) and isinstance(items[number], dict) else {}


def _list(document: Json, place: str) -> list[Any]:
    found = value_at(document, place)
    return found if isinstance(found, list) else []
