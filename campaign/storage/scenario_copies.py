"""A campaign's own copy of its scenario. A change makes a new copy, and the old one is kept."""

import json
from hashlib import sha256

from campaign.models import Campaign, FrozenScenario
from campaign.models.campaigns import parsed_scenario
from campaign.storage import slow_work
from wargame.formats.json_text import Json


def freeze(document: Json) -> FrozenScenario:
    """Unsaved, and parsed for this process, which is slow only once. Raises `BadFile`."""
    text = json.dumps(document, separators=(",", ":"))
    digest = sha256(text.encode()).hexdigest()
    parsed_scenario(digest, text)
    return FrozenScenario(digest=digest, text=text)


def store(frozen: FrozenScenario) -> FrozenScenario:
    FrozenScenario.objects.bulk_create([frozen], ignore_conflicts=True)
    return frozen


def document_of(campaign: Campaign) -> Json:
    document: Json = json.loads(campaign.frozen_scenario.text)
    return document


def amend(campaign: Campaign, document: Json) -> None:
    """For a new length, calendar or unit. Raises `BadFile`. The caller holds the lock."""
    key = "amend", json.dumps(document)
    frozen = slow_work.if_large(campaign.scenario, key, lambda: freeze(document))
    campaign.frozen_scenario = store(frozen)
    campaign.save(update_fields=["frozen_scenario"])
