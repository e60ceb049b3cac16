"""Writing and reading situations. Pages read them through `known`, which keeps the secrets."""

import json
from functools import lru_cache

from django.db.models import Q

from campaign.models import Campaign, Situation, Stage, StageKind
from campaign.seats import Seat
from wargame.formats.json_text import Json
from wargame.formats.record import read_record, write_record
from wargame.rulebook.battle import Moved
from wargame.rulebook.events import Events
from wargame.rulebook.forces import Side
from wargame.rulebook.rules import VERSION, Rules
from wargame.rulebook.scenario import Scenario
from wargame.rulebook.secrets import Known, known_to, rules_to_show


def known(seat: Seat, stage: Stage) -> Known:
    """The situation during a stage, edits and all, as the user may know it now."""
    opened = as_opened(seat, stage)
    if not stage.situation.amends_id:
        return opened
    return Known(
        _as_known(seat, stage.situation, _is_over(seat.campaign, stage)).moved, opened.events
    )


def as_opened(seat: Seat, stage: Stage) -> Known:
    """The situation as the last resolution left it, before any edit."""
    return _as_known(seat, unedited(stage), _is_over(seat.campaign, stage))


def known_rules(seat: Seat) -> Rules:
    """For a page or a file that lists the options' numbers."""
    rules = seat.campaign.scenario.rules
    if not seat.campaign.under_fog:
        return rules
    return rules_to_show(rules, known(seat, seat.campaign.current).position)


def whole_truth(campaign: Campaign, stage: Stage) -> tuple[Moved, Events]:
    """For resolving a stage, never for showing it. The events are the last resolution's."""
    moved, _ = _read(campaign.scenario, stage.situation.record)
    return moved, as_resolved(campaign, stage)[1]


def as_resolved(campaign: Campaign, stage: Stage) -> tuple[Moved, Events]:
    """The whole truth before any edit."""
    return _read(campaign.scenario, unedited(stage).record)


def unedited(stage: Stage) -> Situation:
    return _versions(stage)[0]


def edits_in(stage: Stage) -> list[Situation]:
    """One for each edit since the last resolution, oldest first."""
    return _versions(stage)[1:]


def events_of_edit(seat: Seat, edit: Situation) -> Events:
    """Only fog of war keeps any of an edit secret."""
    return _as_known(seat, edit, turn_is_over=True).events


def write(campaign: Campaign, moved: Moved, events: Events, inputs: Json) -> Situation:
    situation = _unsaved(campaign, moved, events, inputs)
    situation.save()
    return situation


def write_edit(campaign: Campaign, moved: Moved, events: Events, edit: Json, reason: str) -> None:
    """Make it the current stage's situation. The caller holds the lock."""
    stage, situation = campaign.current, _unsaved(campaign, moved, events, edit)
    situation.amends, situation.reason = stage.situation, reason
    situation.save()
    stage.situation = situation
    stage.save(update_fields=["situation"])


def _unsaved(campaign: Campaign, moved: Moved, events: Events, inputs: Json) -> Situation:
    record = json.dumps(write_record(moved, events), separators=(",", ":"))
    return Situation(campaign=campaign, record=record, inputs=inputs, rules_version=VERSION)


def _versions(stage: Stage) -> list[Situation]:
    versions = [stage.situation]
    while earlier := versions[-1].amends:
        versions.append(earlier)
    return versions[::-1]


def _is_over(campaign: Campaign, stage: Stage) -> bool:
    """A turn that was cut short or undone before its end keeps its secrets, for it may go on."""
    if not stage.undone:
        return stage.turn < campaign.current.turn
    followed = Q(parent=stage) | Q(parent__parent=stage, parent__kind=StageKind.RULING)
    return campaign.stages.filter(followed, turn__gt=stage.turn).exists()


def _as_known(seat: Seat, situation: Situation, turn_is_over: bool) -> Known:
    campaign, lifted = seat.campaign, not seat.campaign.under_fog
    return _known(campaign.scenario, situation.record, seat.side, turn_is_over, lifted)


@lru_cache(maxsize=256)
def _known(scenario: Scenario, record: str, side: Side | None, over: bool, lifted: bool) -> Known:
    truth = _read(scenario, record)
    return known_to(scenario.rules, side, *truth, turn_is_over=over, campaign_is_over=lifted)


@lru_cache(maxsize=128)
def _read(scenario: Scenario, record: str) -> tuple[Moved, Events]:
    return read_record(scenario.opening.board, json.loads(record))
