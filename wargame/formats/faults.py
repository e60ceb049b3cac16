"""What is wrong with a user's file, and where."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple


class Fault(NamedTuple):
    """`field` is a path such as `units[2].hex`, or empty for the file as a whole."""

    field: str
    cause: str

    def __str__(self) -> str:
        return f"{self.field}: {self.cause}" if self.field else self.cause


class BadFile(Exception):
    def __init__(self, *faults: Fault) -> None:
        super().__init__("\n".join(map(str, faults)))
        self.faults = faults


def reject(faults: Iterable[Fault]) -> None:
    """Raise all the faults at once, if there are any."""
    if found := list(faults):
        raise BadFile(*found)


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """A cause for a name that is not known, with the nearest that is."""
    by_folded = {each.casefold(): each for each in known}
    begun = [each for each in by_folded if each.startswith(name.casefold())]
    near = get_close_matches(name.casefold(), begun or by_folded, n=1, cutoff=0 if begun else 0.7)
    return f"unknown {what} {name!r}" + (f"; did you mean {by_folded[near[0]]!r}?" if near else "")
