"""What is wrong with a user's file, and where."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from wargame.rulebook.map.places import Place
from wargame.rulebook.rules.phrases import Phrase

UNKNOWN = "unknown {what} {name!r}"
MOST_FAULTS = 1_000
"""Past this, the rest are most likely the same mistake again."""


class Fault(NamedTuple):
    """`field` is a path such as `units[2].hex`, or empty for the file as a whole.

    Words that name a file's keys or ids are a `Phrase`, whose code lets the editor use its labels.
    """

    field: str
    cause: str
    suggestion: str = ""
    hex: Place | None = None

    def __str__(self) -> str:
        return f"{self.field}: {self.cause}" if self.field else self.cause


def place_of(path: Iterable[str | int]) -> str:
    """A path through a file as a fault names it, such as `units[2].hex`."""
    return "".join(f"[{s}]" if isinstance(s, int) else f".{s}" for s in path).removeprefix(".")


class BadFile(Exception):
    def __init__(self, *faults: Fault) -> None:
        super().__init__("\n".join(map(str, faults)))
        self.faults = faults


def reject(faults: Iterable[Fault]) -> None:
    """Raise all the faults at once, if there are any."""
    if found := list(islice(faults, MOST_FAULTS)):
        raise BadFile(*found)


def unknown(what: str, name: str, known: Iterable[str]) -> Phrase:
    """A cause for a name that is not known, with the nearest that is."""
    near = nearest(name, known)
    words = UNKNOWN + ("; did you mean {near!r}?" if near else "")
    return Phrase(words, f"unknown_{what}", what=what, name=name, near=near)


def nearest(name: str, known: Iterable[str]) -> str | None:
    # Imported late, so that a server starts without it.
    from rapidfuzz import fuzz, process

    folded, by_folded = name[:200].casefold(), {each.casefold(): each for each in sorted(known)}
    begun = [each for each in by_folded if each.startswith(folded)]
    cutoff = 0 if begun else 70
    near = process.extractOne(
        folded, begun or list(by_folded), scorer=fuzz.ratio, score_cutoff=cutoff
    )
    return by_folded[near[0]] if near else None
