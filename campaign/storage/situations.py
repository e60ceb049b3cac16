"""Writing and reading situations. Pages use `known` or `viewpoint`, which keep the secrets."""

import json
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Q

from campaign.cache import memoized
from campaign.models import Campaign, Situation, Stage, StageKind
from campaign.permissions import Seat
from wargame.formats.json_text import Json
from wargame.formats.turn.record import parse_record, read_record, write_record
from wargame.rulebook.options.fog.option import Fog
from wargame.rulebook.rules.numbers import VERSION, Rules
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.events import Events
from wargame.rulebook.visibility.secrets import Known, known_to, rules_to_show

VIEWPOINT = 100_000
"""Bytes to count in a cache for a viewpoint, which holds on to its record."""
EDITED_FROM = """
    WITH RECURSIVE versions AS (
        SELECT * FROM campaign_situation WHERE id = %s
        UNION ALL
        SELECT earlier.* FROM campaign_situation earlier
        JOIN versions ON earlier.id = versions.amends_id
    )
    SELECT * FROM versions
"""


class Viewpoint(NamedTuple):
    """All that decides what someone knows of a situation, and so the key to what is made of it."""

    scenario: Scenario
    record: str
    side: Side | None
    turn_is_over: bool
    fog_is_lifted: bool
    """And with it, the secrets of nations."""

    @property
    def known(self) -> Known:
        return _read(self.scenario, self.record).known_from(self)


def known(seat: Seat, stage: Stage) -> Known:
    """The situation during a stage, edits and all, as the user may know it now."""
    opened = as_opened(seat, stage)
    if not stage.situation.amends_id:
        return opened
    return Known(viewpoint(seat, stage).known.moved, opened.events)


def as_opened(seat: Seat, stage: Stage) -> Known:
    """The situation as the last resolution left it, before any edit."""
    return viewpoint(seat, stage, unedited(stage)).known


def viewpoint(seat: Seat, stage: Stage, version: Situation | None = None) -> Viewpoint:
    """By default on the stage's latest situation, whose events may be only an edit's."""
    return _viewpoint(seat, version or stage.situation, is_over(seat.campaign, stage))


def known_uncached(seat: Seat, stage: Stage, version: Situation) -> Known:
    """For going through a whole campaign, which would push all else out of the cache."""
    campaign, scenario = seat.campaign, seat.campaign.scenario
    record = campaign.situations.values_list("record", flat=True).get(pk=version.pk)
    point = Viewpoint(
        scenario, record, seat.side, is_over(campaign, stage), not campaign.keeps_secrets
    )
    return _parsed(scenario, record).known_from(point)


def is_over(campaign: Campaign, stage: Stage) -> bool:
    """A turn that was cut short or undone before its end keeps its secrets, for it may go on."""
    if not stage.undone:
        return stage.turn < campaign.current.turn
    followed = Q(parent=stage) | Q(parent__parent=stage, parent__kind=StageKind.RULING)
    return campaign.stages.filter(followed, turn__gt=stage.turn).exists()


def known_rules(seat: Seat) -> Rules:
    """For a page or a file that lists the options' numbers."""
    rules = seat.campaign.scenario.rules
    if not seat.campaign.under_fog:
        return rules
    return rules_to_show(rules, known(seat, seat.campaign.current).position)


def whole_truth(campaign: Campaign, stage: Stage) -> tuple[Moved, Events]:
    """For resolving a stage, never for showing it. The events are the last resolution's."""
    moved, _ = _read(campaign.scenario, stage.situation.record).truth
    return moved, as_resolved(campaign, stage)[1]


def as_resolved(campaign: Campaign, stage: Stage) -> tuple[Moved, Events]:
    """The whole truth before any edit."""
    return _read(campaign.scenario, unedited(stage).record).truth


def unedited(stage: Stage) -> Situation:
    return _versions(stage)[0]


def edits_in(stage: Stage) -> list[Situation]:
    """One for each edit since the last resolution, oldest first."""
    return _versions(stage)[1:]


def events_of_edit(seat: Seat, edit: Situation) -> Events:
    """Only fog of war keeps any of an edit secret."""
    return _viewpoint(seat, edit, turn_is_over=True).known.events


def read_stage_ahead(campaign: Campaign, stage: Stage) -> None:
    for version in {stage.situation, unedited(stage)}:
        read_ahead(campaign.scenario, version.record)


def read_ahead(scenario: Scenario, record: str) -> None:
    """Before the lock is taken, so that this process has the record ready under it."""
    has_secrets = scenario.rules.option(Fog) or scenario.rules.governments
    _ = Viewpoint(scenario, record, None, False, not has_secrets).known


def record_of(moved: Moved, events: Events) -> str:
    """The text that is stored. It is slow to make for a large war, so make it before the lock."""
    return json.dumps(write_record(moved, events), separators=(",", ":"))


def write(campaign: Campaign, record: str, inputs: Json) -> Situation:
    return campaign.situations.create(record=record, inputs=inputs, rules_version=VERSION)


def write_edit(campaign: Campaign, record: str, edit: Json, reason: str) -> None:
    """Make it the current stage's situation. The caller holds the lock."""
    stage = campaign.current
    stage.situation = campaign.situations.create(
        record=record, inputs=edit, rules_version=VERSION, amends=stage.situation, reason=reason
    )
    stage.save(update_fields=["situation"])


def _versions(stage: Stage) -> list[Situation]:
    """However many edits there are, they are read in one query, and only once."""
    latest = stage.situation
    if latest.amends_id and not Situation.amends.is_cached(latest):
        earlier = {each.pk: each for each in Situation.objects.raw(EDITED_FROM, [latest.amends_id])}
        for version in (latest, *earlier.values()):
            version.amends = earlier[version.amends_id] if version.amends_id else None
    versions = [latest]
    while before := versions[-1].amends:
        versions.append(before)
    return versions[::-1]


def _viewpoint(seat: Seat, situation: Situation, turn_is_over: bool) -> Viewpoint:
    campaign, lifted = seat.campaign, not seat.campaign.keeps_secrets
    # The copy that is already kept, so that the row and the keys of other caches share it.
    situation.record = _read(campaign.scenario, situation.record).record
    return Viewpoint(campaign.scenario, situation.record, seat.side, turn_is_over, lifted)


@dataclass
class _Reading:
    """A record, and what has been worked out so far of who knows what."""

    record: str
    truth: tuple[Moved, Events]
    views: dict[tuple[Side | None, bool, bool], Known] = field(default_factory=dict)

    def known_from(self, point: Viewpoint) -> Known:
        side, over, lifted = key = point.side, point.turn_is_over, point.fog_is_lifted
        return self.views.get(key) or self.views.setdefault(
            key,
            known_to(
                point.scenario.rules, side, *self.truth, turn_is_over=over, campaign_is_over=lifted
            ),
        )


def _parsed(scenario: Scenario, record: str) -> _Reading:
    return _Reading(
        record, read_record(scenario.opening.board, parse_record(record), scenario.rules)
    )


@memoized(lambda reading: 6 * len(reading.record) + 100 * len(reading.truth[0].position.control))
def _read(scenario: Scenario, record: str) -> _Reading:
    return _parsed(scenario, record)
