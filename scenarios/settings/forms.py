"""Save a settings form. Only changed fields are written, so two tabs can share a draft."""

import json
from collections.abc import Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from django import forms
from django.http import QueryDict

from accounts.form_safety.edit_conflicts import SHOWN, ConflictCheckedForm
from campaign.refusal import Refused
from scenarios.drafts import DraftContents
from scenarios.editing.operations import side_names
from scenarios.settings.schema_fields import Blank, field_name, value_at
from scenarios.settings.wording import Path
from scenarios.unfinished import read_unfinished
from wargame.formats.faults import BadFile, place_of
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


class Settings(ConflictCheckedForm, forms.Form):
    """Unlike most forms, it saves its sound fields, and its page stays open afterward."""

    data: QueryDict
    heading: ClassVar[str]
    hint: ClassVar[str] = ""
    keys: ClassVar[tuple[str, ...]] = ()
    """The places in the file that it is the page for."""

    def __init__(self, document: Json, data: QueryDict | None = None, part: str = "") -> None:
        super().__init__(data)
        self.document, self.part = document, part
        self.pages: dict[str, list[str]] = {}
        self.on_page = self._shown()
        """The digest of each value that the posting page showed."""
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
        self.gone = sorted(self.on_page.keys() - self.fields.keys())
        self.unsaved: set[str] = set()
        if data is not None:
            # A row that was added since is not on the page, which did not thereby clear it.
            self.data = self._with_stored(self.fields.keys() - self.on_page.keys(), self)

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

    def was_posted(self, path: Path) -> bool:
        return bool(self.on_page) and self.name_for(path) in self.on_page

    def clean(self) -> None:
        """Mark each conflict at its field. Another spelling of the stored value is none."""
        conflicts, names = [], {f"resolve-{name}": name for name in self.fields}
        rows = {
            self.name_for(blank.path): f"{label}: "
            for group in self.groups
            for label, row in group.rows.items()
            for blank in row
            if label
        }
        for conflict in self.conflicts:
            name = names[conflict.input_name]
            if name in self.errors or _plain(self.cleaned_data[name]) != self.stored[name]:
                conflicts.append(replace(conflict, label=rows.get(name, "") + conflict.label))
                self.add_error(name, f"This is now {conflict.stored}. Choose which to keep.")
        self.conflicts = tuple(conflicts)

    def apply(self, work: DraftContents) -> str:
        """Write each change that is sound, or none while there is a conflict."""
        if self.fields and not self.on_page:
            raise Refused("This page is out of date. Reload it.")
        self.is_valid()
        typed, stored = self._digests(self.data), self._digests(self._stored())
        touched = [name for name in self.blanks if typed[name] != stored[name]]
        changes = {
            name: _plain(self.cleaned_data[name])
            for name in touched
            if name in self.cleaned_data and not self.conflicts
        }
        while changes:
            document = deepcopy(work.document)
            self.write(document, self._values(changes))
            if not (unsound := self._unsound(document, changes)):
                work.document = document
                break
            changes = {name: value for name, value in changes.items() if name not in unsound}
        self.unsaved = set(touched) - changes.keys()
        labels = dict.fromkeys(str(self.fields[name].label).lower() for name in changes)
        return f"{self.heading}: change {', '.join(labels)}"

    def changed_elsewhere(self) -> list[str]:
        stored = self._digests(self._stored())
        return [name for name in stored if self.on_page.get(name, stored[name]) != stored[name]]

    def catch_up(self, saved: "Settings") -> None:
        """Show what is stored now, in all but the unsaved fields. One change can cause others."""
        shown, now = self._shown(), saved._digests(saved._stored())
        settled = (self.fields.keys() & now.keys()) - self.unsaved
        data = self._with_stored(settled, saved)
        data[SHOWN] = json.dumps(shown | {name: now[name] for name in settled})
        self.data = data

    def _with_stored(self, names: Iterable[str], form: "Settings") -> QueryDict:
        data, stored = self.data.copy(), form._stored()
        for name in names:
            data.setlist(name, stored.getlist(name))
        return data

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
            read_unfinished(document)
        except BadFile as error:
            names = {place_of(blank.path): name for name, blank in self.blanks.items()}
            for fault in error.faults:
                # A list of texts is one field, whichever of its lines is at fault.
                name = names.get(fault.field) or names.get(fault.field.rpartition("[")[0])
                if name not in self.errors:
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
