"""The key `medals`, which is laid over the standard medals."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Annotated

from pydantic import Field, StrictStr

from wargame.formats.faults import Fault, unknown
from wargame.formats.fields import Name, Positive, Printable, Section, described
from wargame.rulebook.scenario.medals import (
    OWN_SIDE,
    RIBBON_COLORS,
    STANDARD_MEDALS,
    EarnedBy,
    Medal,
    Metal,
    Shape,
)
from wargame.rulebook.sides import Side

MOST_MEDALS, MOST_STRIPES, LONGEST_NAME = 40, 12, 80
COLOR_WORDS = (OWN_SIDE, *RIBBON_COLORS)

MedalName = Annotated[Name, Field(max_length=LONGEST_NAME)]
Stripe = Annotated[
    StrictStr,
    Field(pattern=f"^(#[0-9a-fA-F]{{6}}|{'|'.join(COLOR_WORDS)})$"),
    described(f"a color such as #b03030, or one of {', '.join(COLOR_WORDS)}"),
]


class MedalSection(Section):
    name: MedalName | None = None
    names: dict[Side, MedalName] = {}
    earned_by: EarnedBy | None = None
    count: Annotated[Positive, Field(le=10_000)] | None = None
    description: Annotated[StrictStr, Field(max_length=300), Printable] | None = None
    shape: Shape | None = None
    metal: Metal | None = None
    ribbon: Annotated[tuple[Stripe, ...], Field(min_length=1, max_length=MOST_STRIPES)] | None = (
        None
    )

    def medal(self, id: str) -> Medal:
        given = {key: value for key, value in self if value is not None}
        return replace(STANDARD_MEDALS.get(id) or Medal(id, name=id), **given)


def medals_with(own: Mapping[str, MedalSection | None]) -> dict[str, Medal]:
    """In order of precedence: those that are awarded, and then those that come by themselves."""
    medals = STANDARD_MEDALS | {id: each and each.medal(id) for id, each in own.items()}
    kept = (medal for medal in medals.values() if medal)
    return {medal.id: medal for medal in sorted(kept, key=lambda medal: medal.automatic)}


def medal_faults(own: Mapping[str, MedalSection | None]) -> Iterator[Fault]:
    """One with no name is most often a standard one's id, misspelled."""
    for id, each in own.items():
        if id not in STANDARD_MEDALS and not (each and each.name):
            cause = unknown("medal", id, STANDARD_MEDALS)
            yield Fault(f"medals.{id}", cause, "A medal of your own needs a name.")
