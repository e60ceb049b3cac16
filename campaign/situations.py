"""Writing and reading situations. Pages read them through `known`, which keeps the secrets."""

import json
from functools import lru_cache

from campaign.models import Campaign, Situation, Stage, StageKind
from campaign.seats import Seat
from wargame.formats.json_text import Json
from wargame.formats.record import read_record, write_record
from wargame.rulebook.battle import Moved
from wargame.rulebook.events import Events
from wargame.rulebook.rules import VERSION
from wargame.rulebook.scenario import Scenario
from wargame.rulebook.secrets import Known, known_to


def known(seat: Seat, stage: Stage) -> Known:
    """The situation during a stage, as the user may know it now."""
    current = seat.campaign.current
    over = stage.turn < current.turn or current.kind == StageKind.OVER
    return known_to(seat.side, *whole_truth(seat.campaign, stage), turn_is_over=over)


def whole_truth(campaign: Campaign, stage: Stage) -> tuple[Moved, Events]:
    """For resolving a stage, never for showing it."""
    return _read(campaign.scenario, stage.situation.record)


def write(campaign: Campaign, moved: Moved, events: Events, inputs: Json) -> Situation:
    record = json.dumps(write_record(moved, events), separators=(",", ":"))
    return campaign.situations.create(record=record, inputs=inputs, rules_version=VERSION)


@lru_cache(maxsize=128)
def _read(scenario: Scenario, record: str) -> tuple[Moved, Events]:
    return read_record(scenario.opening.board, json.loads(record))
