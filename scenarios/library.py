"""The scenarios that a webmaster may start a campaign from."""

import json
from dataclasses import dataclass
from functools import lru_cache

from accounts.models import User
from scenarios.drafts import drafts_of
from scenarios.models import Draft
from wargame.formats.faults import BadFile
from wargame.formats.json_text import Json
from wargame.formats.library import shipped_file, shipped_ids, shipped_scenario
from wargame.formats.scenario.scenario_file import read_playable
from wargame.rulebook.scenario.definition import Scenario


@dataclass(frozen=True)
class LibraryItem:
    key: str
    scenario: Scenario
    document: Json


def offered_to(user: User) -> list[LibraryItem]:
    """The shipped scenarios, then those of the user's own that pass the check."""
    own = ((draft, playable(draft)) for draft in drafts_of(user))
    return [
        *(LibraryItem(id, shipped_scenario(id), shipped_file(id)) for id in shipped_ids()),
        *(LibraryItem(draft.key, scenario, draft.document) for draft, scenario in own if scenario),
    ]


def playable(draft: Draft) -> Scenario | None:
    return _read(draft.current.text)


@lru_cache(maxsize=16)
def _read(text: str) -> Scenario | None:
    try:
        return read_playable(json.loads(text))
    except BadFile:
        return None
