"""A campaign's own copy of its scenario. A change makes a new copy, and the old one is kept."""

import json
from hashlib import sha256

from campaign.models import Campaign, FrozenScenario
from wargame.formats.json_text import Json
from wargame.formats.scenario_file import read_scenario


def store(document: Json) -> FrozenScenario:
    text = json.dumps(document, separators=(",", ":"))
    digest = sha256(text.encode()).hexdigest()
    return FrozenScenario.objects.get_or_create(digest=digest, defaults={"text": text})[0]


def document_of(campaign: Campaign) -> Json:
    document: Json = json.loads(campaign.frozen_scenario.text)
    return document


def amend(campaign: Campaign, document: Json) -> None:
    """For a longer campaign or a new unit. Raises `BadFile`. The caller holds the lock."""
    read_scenario(document)
    campaign.frozen_scenario = store(document)
    campaign.save(update_fields=["frozen_scenario"])
