"""A campaign's own copy of its scenario. A change makes a new copy, and the old one is kept."""

import json
from contextlib import suppress
from hashlib import sha256

from campaign.models import Campaign, FrozenScenario
from campaign.models.campaigns import parsed_scenario
from wargame.formats.faults import BadFile
from wargame.formats.json_text import Json


def freeze(document: Json) -> FrozenScenario:
    """Unsaved, and parsed for this process, which is slow only once. Raises `BadFile`."""
    text = json.dumps(document, separators=(",", ":"))
    digest = sha256(text.encode()).hexdigest()
    parsed_scenario(digest, text)
    return FrozenScenario(digest=digest, text=text)


def prepare(document: Json) -> None:
    """Do the slow part of `amend` before the lock is taken, and leave any fault for it to raise."""
    with suppress(BadFile):
        freeze(document)


def store(frozen: FrozenScenario) -> FrozenScenario:
    FrozenScenario.objects.bulk_create([frozen], ignore_conflicts=True)
    return frozen


def document_of(campaign: Campaign) -> Json:
    document: Json = json.loads(campaign.frozen_scenario.text)
    return document


def amend(campaign: Campaign, document: Json) -> None:
    """For a new length, calendar or unit. Raises `BadFile`. The caller holds the lock."""
    campaign.frozen_scenario = store(freeze(document))
    campaign.save(update_fields=["frozen_scenario"])
