"""Saving a form of blanks. Only what the user changed is written, so two tabs can share a draft."""

import json
from collections.abc import Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, ClassVar

from django import forms
from django.http import QueryDict

from campaign.refusal import Refused
from campaign.storable import parse_storable
from scenarios.drafts import Work
from scenarios.editing.operations import side_names
from scenarios.settings.blanks import Blank, field_name, place_of, value_at
from scenarios.settings.wording import Path
from scenarios.sketches import sketch_of
from wargame.formats.faults import BadFile
from wargame.formats.json_text import Json

ROWS_ON_A_PAGE = 100


@dataclass(frozen=True)
class Group:
    """Blanks under one heading: side by side, or in a table if there are columns."""

    title: str
    rows: dict[str, list[Blank]]
    hint: str = ""
    columns: tuple[str, ...] = ()

    @property
    def switched(self) -> bool:
        return any(blank.switch for row in self.rows.values() for blank in row)


def paged(rows: list[str]) -> dict[str, list[str]]:
    """By the page's number. A request may hold only so many fields."""
    starts = enumerate(range(0, len(rows), ROWS_ON_A_PAGE), 1)
    return {str(number): rows[start : start + ROWS_ON_A_PAGE] for number, start in starts}


class SeenField(forms.JSONField):
    """Django's own fails on JSON that is too deep, or has a number that is too long."""

    widget = forms.HiddenInput

    def to_python(self, value: str | None) -> Any:
        try:
            return parse_storable((value or "").encode())
        except BadFile:
            return None


class Settings(forms.Form):
    heading: ClassVar[str]
    hint: ClassVar[str] = ""
    keys: ClassVar[tuple[str, ...]] = ()
    """The places in the file that it is the page for."""

    seen = SeenField(required=False)
    """Each value as the user's page last knew it."""

    def __init__(self, document: Json, data: QueryDict | None = None, part: str = "") -> None:
        super().__init__(data)
        self.document, self.part = document, part
        self.pages: dict[str, list[str]] = {}
        self.base = self.find()
        self.shown = self.filled_in()
        self.groups = list(self.arrange())
        self.blanks = {
            self.name_for(blank.path): blank
            for group in self.groups
            for row in group.rows.values()
            for blank in row
        }
        for name, blank in self.blanks.items():
            field = self.fields[name] = blank.field
            field.label, field.help_text = map(self.sided, (field.label, field.help_text))
        self.stored = {name: _plain(blank.field.initial) for name, blank in self.blanks.items()}
        self.known = self.initial["seen"] = self.stored

    def find(self) -> Path:
        """Where in the file the `part` is. Fields are named from there, as it may move."""
        return ()

    def filled_in(self) -> Json:
        """The document, with whatever it leaves to a default that the schema does not state."""
        return self.document

    def arrange(self) -> Iterable[Group]:
        raise NotImplementedError

    def write(self, document: Json, values: dict[Path, Any]) -> None:
        for path, value in values.items():
            self._put(document, path, value)

    def name_for(self, path: Path) -> str:
        return field_name(place_of(path[len(self.base) :]))

    def sided(self, words: Any) -> str:
        for side, name in side_names(self.document).items():
            words = words.replace(f"{{{side}}}", name)
        return str(words)

    def laid_out(self) -> Iterator[tuple[Group, dict[str, list[forms.BoundField]]]]:
        for group in self.groups:
            rows = group.rows.items()
            yield group, {label: [self[self.name_for(b.path)] for b in row] for label, row in rows}

    def apply(self, work: Work) -> str:
        """Write each change that is sound. The others are left as errors on their fields."""
        self.is_valid()
        seen = self.cleaned_data.get("seen")
        if seen is None:
            raise Refused("This page is out of date. Reload it.")
        self.known = {name: seen.get(name, stored) for name, stored in self.stored.items()}
        if any(self._was_typed_in(name, seen[name]) for name in seen.keys() - self.stored.keys()):
            raise Refused("Another tab has removed something that you changed. Reload this page.")
        changes = dict(self._changes(seen))
        while changes:
            document = deepcopy(work.document)
            self.write(document, self._values(changes))
            if not (unsound := self._unsound(document, changes)):
                work.document = document
                break
            changes = {name: value for name, value in changes.items() if name not in unsound}
        self.known |= changes
        labels = dict.fromkeys(str(self.fields[name].label).lower() for name in changes)
        return f"{self.heading}: change {', '.join(labels)}"

    def show_again(self) -> None:
        """Keep what was typed, but not the stale memory of what is stored."""
        data = self.data.copy()  # type: ignore[attr-defined]
        data["seen"] = json.dumps(self.known)
        self.data = data

    def _was_typed_in(self, name: str, seen: Any) -> bool:
        untouched = "on" if seen is True else "" if seen is None or seen is False else str(seen)
        return bool(self.data.get(name, "") != untouched)

    def _changes(self, seen: Json) -> Iterator[tuple[str, Any]]:
        for name, stored in self.stored.items():
            if name not in self.cleaned_data or name not in seen:
                continue
            value = _plain(self.cleaned_data[name])
            if value == seen[name]:
                continue
            if stored in (seen[name], value):
                yield name, value
            else:
                self.known[name] = stored
                now = "nothing" if stored is None else stored
                self.add_error(name, f"Another tab changed this to {now}. Save to use yours.")

    def _values(self, changes: Json) -> dict[Path, Any]:
        """A part that is optional goes in whole, or not at all."""
        values = {self.blanks[name].path: value for name, value in changes.items()}
        for name, switch in self.blanks.items():
            depth = len(switch.path)
            if switch.switch and any(path[:depth] == switch.path for path in values):
                inside = {
                    n: b.path for n, b in self.blanks.items() if b.path[:depth] == switch.path
                }
                for path in inside.values():
                    values.pop(path, None)
                on = changes.get(name, self.stored[name])
                values[switch.path] = {} if on else OFF
                for each, path in inside.items() if on else ():
                    if each != name:
                        values[path] = changes.get(each, self.stored[each])
        return values

    def _put(self, document: Json, path: Path, value: Any) -> None:
        holder: Any = document
        for depth, step in enumerate(path[:-1], 1):
            if value_at(holder, (step,)) is None:
                shown = value_at(self.shown, path[:depth])
                holder[step] = list(shown) if isinstance(shown, list | tuple) else {}
            holder = holder[step]
        if value is None and path[0] != "rules" and path[-1] != "hex":
            holder.pop(path[-1], None)
        else:
            # A rule that is left out is the standard one, and a unit must say that it has no hex.
            holder[path[-1]] = None if value is OFF else value

    def _unsound(self, document: Json, changes: Json) -> set[str]:
        """The changes that the format refuses. All of them, if it does not blame any."""
        try:
            sketch_of(document)
        except BadFile as error:
            names = {place_of(blank.path): name for name, blank in self.blanks.items()}
            for fault in error.faults:
                if (name := names.get(fault.field)) not in self.errors:
                    cause = fault.cause[:1].upper() + fault.cause[1:].removesuffix(".")
                    self.add_error(name, cause if cause.endswith("?") else f"{cause}.")
            return changes.keys() & self.errors.keys() or set(changes)
        return set()


OFF = object()
"""Written as a null, which takes away even a part that is there by default."""


def _plain(value: Any) -> Any:
    """As it would come back from a form and through JSON."""
    if isinstance(value, str):
        return str(value).replace("\r\n", "\n").strip() or None
    return list(value) or None if isinstance(value, list | tuple) else value
