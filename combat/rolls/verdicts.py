"""Note on a battle's row how it ended, so that a service record need read no situation."""

import json

from django.db.models import Count, Q

from campaign.models import Campaign, Stage, StageKind
from campaign.storage.situations import unedited
from combat.dossiers import Dossier
from combat.models import Battle
from wargame.formats.json_text import Json
from wargame.formats.sections.results import write_results
from wargame.formats.turn.record import read_happenings
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import DELAY, DRAW
from wargame.rulebook.state.events import Events, What, Why


def was_played(dossier: Dossier) -> bool:
    """Whether people fought it. Until its turn ends, this is as its reports and ruling stand."""
    if dossier.row.verdict and dossier.stage.turn < dossier.campaign.current.turn:
        return dossier.row.played
    results = write_results({dossier.battle.hex: dossier.result})
    return _was_played(dossier.row.place, len(dossier.reports), results)


def note_verdicts(stage: Stage, results: Json, events: Events) -> bool:
    """`stage` ended its turn with these inputs and events. True if any battle was played."""
    verdicts = {
        str(event.hex): event.side or (DELAY if event.cause == Why.DELAYED else DRAW)
        for event in events
        if event.what is What.BATTLE_DECIDED
    }
    if not verdicts:
        return False
    rows = Battle.objects.filter(stage=stage.battles_stage_id)
    battles = list(rows.annotate(reported=Count("parties__report")))
    for battle in battles:
        battle.verdict = verdicts.get(battle.place, "")
        battle.played = _was_played(battle.place, battle.reported, results)
    Battle.objects.bulk_update(battles, ["verdict", "played"])
    return any(battle.played for battle in battles)


def note_imported_verdicts(campaign: Campaign) -> None:
    """On every branch, for the turns in which anything was reported or ruled on."""
    battles = Battle.objects.filter(stage__campaign=campaign)
    wanted = battles.filter(Q(reports__isnull=False) | Q(ruling__isnull=False))
    stages = set(wanted.values_list("stage", flat=True))
    starts = campaign.stages.filter(kind__in=[StageKind.ORDERS, StageKind.OVER], ending="")
    for start in starts.select_related("parent").iterator():
        if start.parent and start.parent.battles_stage_id in stages:
            end = unedited(start)
            note_verdicts(start.parent, end.inputs, read_happenings(json.loads(end.record))[1])


def _was_played(place: str, reports: int, results: Json) -> bool:
    """Two reports that name different winners leave it to the dice, but it was still fought."""
    settled = {each["hex"] for each in results.get("results", ())}
    missed = {each["hex"] for each in results.get("no_shows", ())}
    return place in settled or (reports == len(Side) and place not in missed)
