"""What every line of an order sheet does with what is stored, and with what was typed."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Generic, NamedTuple, TypeVar

from django.utils.functional import cached_property

from orders.sheets.forms import Posted, SpendingForm, UnitForm
from orders.sheets.merging import Edit

F = TypeVar("F", UnitForm, SpendingForm)
T = TypeVar("T")


class NumberBox(NamedTuple):
    name: str
    value: str
    most: str
    at_fault: bool


class SheetLine(Generic[F, T]):
    """It shows the posted `data` if it has any, and else what is `stored`.

    A form is slow to make, so a line makes its own only when there is something to check.
    """

    required: tuple[str, ...] = ("was",)

    def __init__(self, key: str, prefix: str, stored: T, data: Posted | None) -> None:
        self.key, self.prefix, self.stored, self.data = key, prefix, stored, data

    @cached_property
    def form(self) -> F:
        return self._new_form()

    def _new_form(self) -> F:
        raise NotImplementedError

    def code_of(self, value: T) -> str:
        raise NotImplementedError

    def value_of(self, code: str) -> T:
        """Raises ValueError for junk."""
        raise NotImplementedError

    def values_for(self, value: T) -> dict[str, str]:
        """What the line would post to have this value."""
        raise NotImplementedError

    def in_words(self, value: T | None = None) -> str:
        """By default, what is stored."""
        raise NotImplementedError

    def in_full(self, value: T | None = None) -> str:
        """Like `in_words`, but also says which line it is."""
        return self.in_words(value)

    def name_of(self, field: str) -> str:
        return f"{self.prefix}-{field}"

    @property
    def was_posted(self) -> bool:
        return all(self.name_of(field) in (self.data or ()) for field in self.required)

    def is_valid(self) -> bool:
        return self.was_posted and self.form.is_valid()

    @property
    def errors(self) -> Mapping[str, Any]:
        return self.form.errors if self.was_posted else {}

    def edit(self) -> Edit[T]:
        edit: Edit[Any] = self.form.edit()
        return edit._replace(overrules=self.unsaved is not None)

    @cached_property
    def unsaved(self) -> T | None:
        """The user's side of a conflict, which the page carries until they have chosen."""
        if code := (self.data or {}).get(self.name_of("unsaved")):
            with suppress(ValueError):
                return self.value_of(code)
        return None

    def as_stored(self) -> dict[str, str]:
        """What the line posts if no one changes it."""
        return self.values_for(self.stored) | {self.name_of("was"): self.code_of(self.stored)}

    @property
    def was(self) -> str:
        """What the page showed, for merging."""
        return self._shown("was")

    def _number_box(self, field: str, most: int) -> NumberBox:
        return NumberBox(self.name_of(field), self._shown(field), str(most), field in self.errors)

    def _shown(self, field: str) -> str:
        return str(self._values.get(self.name_of(field), ""))

    @cached_property
    def _values(self) -> Posted:
        return self.as_stored() if self.data is None else self.data


AnyLine = SheetLine[Any, Any]
