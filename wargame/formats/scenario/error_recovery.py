"""Makes a readable scenario file of a spoiled one, so that one mistake does not hide the others.

Each value of the wrong kind is noted, and then replaced by a harmless one or left out.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from wargame.formats.faults import MOST_FAULTS, BadFile, Fault, nearest
from wargame.formats.fields import S, fault_of
from wargame.formats.json_text import Json
from wargame.formats.limits import DEEPEST, LONGEST_SIDE
from wargame.formats.scenario.scenario_file import ScenarioFile
from wargame.formats.scenario.schema import meaning_at, words_at
from wargame.formats.sections.rules import RulesSection, over_the_standard
from wargame.formats.vocabulary import Vocabulary, words_of

Steps = tuple[str | int, ...]

LEFT_OUT = object()
HARMLESS: dict[str, Any] = {
    "format": 1,
    "id": "untitled",
    "title": "Untitled",
    "map": {},
    "map.columns": LONGEST_SIDE,
    "map.rows": LONGEST_SIDE,
    "victory": {},
    "victory.last_turn": 10**6,
    "victory.objectives": ["A1"],
    "victory.red_needs": 1,
    "formations": [],
    "formations.*.name": "Unnamed",
    "units": [],
    "units.*.name": "Unnamed",
    "units.*.label": "?",
    "units.*.arm": "infantry",
    "units.*.size": "brigade",
    "units.*.hex": None,
    "units.*.arrives": 2,
    "units.*.equipment.*": 1,
    "geography.towns.*.name": "Unnamed",
    "rules.equipment.*": {"price": 1},
    "rules.equipment.*.price": 1,
    "rules.stacking_limit": 10**6,
    "rules.most_works": 10**6,
}
# One item missing from these would make a mistake of its neighbors.
ALL_OR_NOTHING = re.compile(r"(map\.roads\..*|.*\.course|rules\.calculator\..*|.*\.highways)\.\*")
NUMBERED = re.compile(
    r"(units|formations|map\.areas|geography\.(?:towns|regions|rivers|borders))\[(\d+)\]"
)


@dataclass
class RecoveredFile:
    """`faults` are the values of the wrong kind, and `mended` every place that was changed."""

    file: ScenarioFile
    rules: RulesSection
    faults: list[Fault]
    mended: set[str]
    origins: dict[str, list[int]]

    def place_in_original(self, place: str) -> str:
        """Leaving an item out of a list renumbers those after it."""
        return NUMBERED.sub(lambda at: f"{at[1]}[{self.origins[at[1]][int(at[2])]}]", place, 1)


def recover(document: Json) -> RecoveredFile:
    """For a document within the limits, which it leaves as it was.

    Raises `BadFile` only for a key that is not text, since an error cannot say which that is.
    """
    work = _Mending(_copied(document), words_of(document))
    before = {name: list(items) for name, items in _numbered_lists(work.document)}
    file = work.until_valid(ScenarioFile, (), lambda: work.document)
    changes = work.document.setdefault("rules", {})
    rules = work.until_valid(RulesSection, ("rules",), lambda: over_the_standard(changes))
    origins = {}
    for name, items in _numbered_lists(work.document):
        places = {id(item): place for place, item in enumerate(before.get(name, ()))}
        origins[name] = [places.get(id(item), place) for place, item in enumerate(items)]
    return RecoveredFile(file, rules, work.faults, work.mended, origins)


@dataclass
class _Mending:
    document: Json
    words: Vocabulary
    faults: list[Fault] = field(default_factory=list)
    mended: set[str] = field(default_factory=set)
    numbers: Iterator[int] = field(default_factory=count)

    def until_valid(self, section: type[S], within: Steps, source: Callable[[], Json]) -> S:
        """Only the first round's errors are the author's. The later ones come of mending."""
        for round in range(DEEPEST):
            try:
                return section.model_validate(source(), context=self.words)
            except ValidationError as invalid:
                errors = invalid.errors(include_url=False)
            # A misspelled key is put right first, since it also explains the one that is missing.
            errors.sort(key=lambda error: error["type"] != "extra_forbidden")
            for error in errors:
                error["loc"] = (*within, *error["loc"])
                self._mend(error, is_authors=round == 0)
            _sweep(self.document)
        raise BadFile(*self.faults)

    def _mend(self, error: ErrorDetails, is_authors: bool) -> None:
        steps = tuple(step for step in error["loc"] if step != "[key]")
        if not steps:
            raise BadFile(Fault("", "has a key that cannot be read", "Retype its keys."))
        if (holder := self._holder_of(steps)) is None:
            return
        if error["type"] == "missing" and holder.get(steps[-1], LEFT_OUT) is not LEFT_OUT:
            return
        fault, meant = fault_of(error), _meant(error, steps, self.words)
        if is_authors and len(self.faults) <= MOST_FAULTS:
            suggestion = f"Did you mean {meant!r}?" if meant else _advice(error, steps, self.words)
            self.faults.append(fault._replace(suggestion=suggestion))
        if is_authors or not NUMBERED.match(fault.field):
            self.mended.add(fault.field)
        if _is_about_a_key(error):
            if meant and meant not in holder:
                holder[meant] = holder.get(steps[-1])
            holder[steps[-1]] = LEFT_OUT
        elif (harmless := self._harmless(steps, holder, meant)) is not LEFT_OUT:
            holder[steps[-1]] = harmless
        elif error["type"] == "missing" or ALL_OR_NOTHING.fullmatch(_pattern(steps)):
            self._leave_out(steps[:-1])
        else:
            self._leave_out(steps)

    def _harmless(self, steps: Steps, holder: Any, meant: str | None) -> Any:
        pattern = _pattern(steps)
        if meant:
            return meant
        if pattern == "units.*.kind":
            return "recon" if holder.get("equipment") else "hq"
        if pattern not in ("units.*.id", "formations.*.id"):
            return _copied(HARMLESS[pattern]) if pattern in HARMLESS else LEFT_OUT
        given, harmless = holder.get("id"), f"unnamed-{next(self.numbers)}"
        units = self.document.get("units")
        for unit in units if steps[0] == "formations" and isinstance(units, list) else ():
            if given and isinstance(unit, dict) and unit.get("formation") == given:
                unit["formation"] = harmless
        return harmless

    def _leave_out(self, steps: Steps) -> None:
        if (holder := self._holder_of(steps)) is not None:
            holder[steps[-1]] = LEFT_OUT

    def _holder_of(self, steps: Steps) -> Any:
        """None if what held the place has itself been left out."""
        holder: Any = self.document
        with suppress(LookupError, TypeError):
            for step in steps[:-1]:
                holder = holder[step]
            return holder if isinstance(holder, list | dict) else None
        return None


def _is_about_a_key(error: ErrorDetails) -> bool:
    return error["type"] == "extra_forbidden" or error["loc"][-1] == "[key]"


def _meant(error: ErrorDetails, steps: Steps, words: Vocabulary) -> str | None:
    if _is_about_a_key(error):
        return nearest(str(steps[-1]), words_at(steps[:-1], words))
    if error["type"] == "enum" and isinstance(error["input"], str) and error["input"]:
        return nearest(error["input"], words_at(steps, words))
    return None


def _advice(error: ErrorDetails, steps: Steps, words: Vocabulary) -> str:
    if _is_about_a_key(error) and (keys := words_at(steps[:-1], words)):
        return f"Remove it, or use one of these: {', '.join(keys)}."
    return f"{'Add it' if error['type'] == 'missing' else 'Change it'}. {meaning_at(steps)}"


def _pattern(steps: Steps) -> str:
    """A place as `HARMLESS` writes it."""
    pairs = zip((None, *steps), steps, strict=False)
    return ".".join(
        "*" if isinstance(step, int) or above == "equipment" else step for above, step in pairs
    )


def _copied(value: Any) -> Any:
    """Unlike `deepcopy`, this shares nothing between two places, and leaves no tuple."""
    if isinstance(value, dict):
        return {key: _copied(each) for key, each in value.items()}
    return list(map(_copied, value)) if isinstance(value, list | tuple) else value


def _sweep(value: Any) -> None:
    if isinstance(value, list):
        value[:] = [each for each in value if each is not LEFT_OUT]
    elif isinstance(value, dict):
        for key in [key for key, each in value.items() if each is LEFT_OUT]:
            del value[key]
    for each in value.values() if isinstance(value, dict) else value:
        if isinstance(each, list | dict):
            _sweep(each)


def _numbered_lists(document: Json) -> Iterator[tuple[str, list[Any]]]:
    parts = ((name, document.get(name)) for name in ("map", "geography"))
    inner = {
        f"{n}.{key}": each
        for n, part in parts
        if isinstance(part, dict)
        for key, each in part.items()
    }
    return ((name, each) for name, each in (document | inner).items() if isinstance(each, list))
