"""Forms that merge a post with whatever was saved since their page was opened."""

import hashlib
import json
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict

SHOWN, KEEP = "shown", "keep"
UNSETTLED = (
    "Nothing was saved: something that you changed was also changed after you opened this page. "
    "Choose which to keep, and save again."
)


@dataclass(frozen=True)
class Conflict:
    """A field that the user and someone else both changed. The values are in words."""

    label: str
    stored: str
    typed: str
    input_name: str
    overwrite: str
    """The choice of the typed value. It names the stored one, so it cannot cover a later one."""


class ConflictCheckedForm(forms.BaseForm):
    """A mixin for a form whose `initial` is what is stored now. Validate it under the write's lock.

    Its page carries a digest of each value that it showed. On a post, a field that the user left
    alone takes the stored value. One that both changed is an error until the user chooses between
    them. `_form_errors.html` renders the digests and the choices.
    """

    unchecked: tuple[str, ...] = ()
    """Fields that hold nothing stored, such as a reason. Hidden and file inputs never do."""
    conflicts: tuple[Conflict, ...] = ()

    def __getitem__(self, name: str) -> forms.BoundField:
        bound = super().__getitem__(name)
        if self._is_checked(name):
            # Or Back would put old inputs into a page with fresh digests.
            bound.field.widget.attrs["autocomplete"] = "off"
        return bound

    def full_clean(self) -> None:
        if self.is_bound:
            self._merge()
        super().full_clean()
        if self.conflicts:
            self.add_error(None, forms.ValidationError(UNSETTLED, code="conflict"))

    def shown_input(self) -> tuple[str, str]:
        """The name and value of the page's hidden input."""
        name = self.add_prefix(SHOWN)
        if not self.is_bound:
            return name, json.dumps(self._digests(self._stored()))
        self.is_valid()  # which merges, if nothing has yet
        return name, self.data[name]

    def _merge(self) -> None:
        stored, data = self._stored(), _mutable(self.data)
        now, typed, shown = self._digests(stored), self._digests(data), self._shown()
        conflicts, unsettled = [], {}
        for name, digest in now.items():
            bound, was = self[name], shown.get(name, digest)
            if digest in (was, typed[name]):
                continue
            choice, overwrite = f"resolve-{bound.html_name}", f"overwrite-{digest}"
            if typed[name] == was or data.get(choice) == KEEP:
                data.setlist(bound.html_name, stored.getlist(bound.html_name))
            elif data.get(choice) != overwrite:
                words = _in_words(bound, stored), _in_words(bound, data)
                conflicts.append(Conflict(str(bound.label), *words, choice, overwrite))
                unsettled[name] = was
        data[self.add_prefix(SHOWN)] = json.dumps(now | unsettled)
        self.data, self.conflicts = data, tuple(conflicts)

    def _is_checked(self, name: str) -> bool:
        field = self.fields[name]
        skipped = field.disabled or field.widget.is_hidden or field.widget.needs_multipart_form
        return not skipped and name not in self.unchecked

    def _shown(self) -> dict[str, Any]:
        try:
            return dict(json.loads(self.data.get(self.add_prefix(SHOWN), "{}")))
        except (ValueError, TypeError, RecursionError):
            return {}

    def _stored(self) -> QueryDict:
        """What a fresh page would post if its user changed nothing."""
        data = QueryDict(mutable=True)
        for name in filter(self._is_checked, self.fields):
            bound = self[name]
            widget, value = bound.field.widget, bound.field.prepare_value(bound.initial)
            if isinstance(widget, forms.CheckboxInput):
                data.setlist(bound.html_name, ["on"] if value else [])
            else:
                text = widget.format_value(value) or []
                data.setlist(bound.html_name, text if isinstance(text, list) else [text])
        return data

    def _digests(self, data: QueryDict) -> dict[str, str]:
        return {name: _digest(self[name], data) for name in filter(self._is_checked, self.fields)}


def _mutable(data: Any) -> QueryDict:
    copy = QueryDict(mutable=True)
    for name, value in data.lists() if isinstance(data, MultiValueDict) else data.items():
        copy.setlist(name, value if isinstance(value, list) else [value])
    return copy


def _posted(bound: forms.BoundField, data: QueryDict) -> Any:
    return bound.field.widget.value_from_datadict(data, MultiValueDict(), bound.html_name)


def _digest(bound: forms.BoundField, data: QueryDict) -> str:
    """Two spellings of one value, such as 19:00 and 19:00:00, have the same."""
    value = _posted(bound, data)
    try:
        value = bound.field.to_python(value)
    except forms.ValidationError:
        value = f"invalid {value}"
    parts = sorted(map(str, value)) if isinstance(value, list) else str(value).splitlines()
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:12]


def _in_words(bound: forms.BoundField, data: QueryDict) -> str:
    widget, value = bound.field.widget, _posted(bound, data)
    if isinstance(widget, forms.CheckboxInput):
        return "on" if value else "off"
    if isinstance(widget, forms.widgets.ChoiceWidget):
        options = widget.subwidgets(bound.html_name, value)
        return ", ".join(str(each["label"]) for each in options if each["selected"]) or "nothing"
    return str(value or "nothing")
