"""A medal as one person holds it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from campaign.models import Campaign
from personnel.models import Award
from wargame.cartography.medals import draw_medal, draw_ribbon
from wargame.rulebook.scenario.medals import Medal
from wargame.rulebook.sides import Side


@dataclass(frozen=True)
class Decoration:
    """One that came by itself has no `award`. Its `turn` is None if the campaign's end gave it."""

    campaign: Campaign
    medal: Medal
    side: Side
    award: Award | None = None
    turn: int | None = None

    @property
    def name(self) -> str:
        return self.medal.name_for(self.side)

    @property
    def citation(self) -> str:
        return self.award.citation if self.award else self.medal.purpose

    @property
    def drawing(self) -> SafeString:
        return mark_safe(draw_medal(self.medal, self.side, self.campaign.scenario.colors))

    @property
    def precedence(self) -> tuple[bool, int]:
        return self.medal.automatic, list(self.campaign.scenario.medals).index(self.medal.id)


class Ribbon(NamedTuple):
    label: str
    drawing: SafeString


def ribbons_of(decorations: Iterable[Decoration]) -> list[Ribbon]:
    """The highest first. Medals of one name and look share a ribbon, whatever their campaigns."""
    first, times = dict[object, Decoration](), Counter[object]()
    for each in sorted(decorations, key=lambda each: each.precedence):
        look = each.name, each.medal.ribbon, each.side, each.campaign.scenario.colors.get(each.side)
        first.setdefault(look, each)
        times[look] += 1
    return [_ribbon(each, times[look]) for look, each in first.items()]


def _ribbon(held: Decoration, times: int) -> Ribbon:
    drawing = draw_ribbon(held.medal, held.side, held.campaign.scenario.colors, times)
    return Ribbon(held.name + (f", {times} times" if times > 1 else ""), mark_safe(drawing))
