"""A campaign's own copy of its scenario. A change makes a new copy, and the old one is kept."""

import json
from dataclasses import asdict
from hashlib import sha256

from campaign.models import Campaign, FrozenScenario
from campaign.models.campaigns import parsed_scenario
from campaign.storage import slow_work
from wargame.formats.json_text import Json
from wargame.rulebook.state.position import Position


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


def enroll(campaign: Campaign, position: Position) -> None:
    """Name any new unit in the scenario too, so that its events can be told without a position.

    It is off the map there, and no situation reads that. Raises `BadFile`.
    """
    if not (new := {unit.id: unit for unit in campaign.scenario.newcomers(position)}):
        return
    document = document_of(campaign)
    entries = (
        {"id": id, "formation": unit.formation, "kind": unit.kind, "hex": None} | asdict(looks)
        for id, unit in new.items()
        if (looks := unit.insignia)
    )
    others = (unit for unit in document["units"] if unit["id"] not in new)
    amend(campaign, document | {"units": [*others, *entries]})
