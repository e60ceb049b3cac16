"""The scenarios from which a campaign or a solo game may start."""

import json
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import ceil

from django.urls import reverse

from accounts.models import User
from scenarios.drafts import drafts_of
from scenarios.models import Draft
from wargame.formats.faults import BadFile
from wargame.formats.json_text import Json
from wargame.formats.library import DEFAULT, shipped_file, shipped_ids, shipped_scenario
from wargame.formats.scenario.scenario_file import read_playable
from wargame.rulebook.scenario.definition import Scenario


@dataclass(frozen=True)
class LibraryItem:
    """A playable scenario. A shipped one has no `draft`."""

    key: str
    scenario: Scenario
    draft: Draft | None = None

    @cached_property
    def document(self) -> Json:
        return self.draft.document if self.draft else shipped_file(self.key)

    @property
    def picture_url(self) -> str:
        if self.draft:
            return reverse("scenarios:thumbnail", args=[self.draft.pk])
        return reverse("scenarios:shipped-thumbnail", args=[self.key])

    @property
    def weeks(self) -> int:
        """How long a campaign of it lasts, at the scenario's own pace."""
        return ceil(self.scenario.victory.last_turn * self.scenario.week.days / 7)


def shipped() -> list[LibraryItem]:
    """The one to try first, and then the smallest first."""
    items = (LibraryItem(id, shipped_scenario(id)) for id in shipped_ids())
    return sorted(items, key=lambda each: (each.key != DEFAULT, len(each.scenario.opening.units)))


def offered_to(user: User) -> list[LibraryItem]:
    """The shipped scenarios, then those of the user's own that pass the check."""
    return [*shipped(), *filter(None, map(item_of, drafts_of(user)))]


def item_of(draft: Draft) -> LibraryItem | None:
    scenario = playable(draft)
    return LibraryItem(draft.key, scenario, draft) if scenario else None


def playable(draft: Draft) -> Scenario | None:
    return _read(draft.current.text)


@lru_cache(maxsize=16)
def _read(text: str) -> Scenario | None:
    try:
        return read_playable(json.loads(text))
    except BadFile:
        return None
