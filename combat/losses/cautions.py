"""Signs that a log is of another battle, or was used before."""

from collections.abc import Iterator
from datetime import timedelta
from pathlib import PurePath

from django.db.models import Min, Q

from campaign.models import StageKind
from combat.dossiers import Dossier
from combat.models import GameLog
from wargame.formats.spreadsheets.sheets import folded
from wargame.tactical.losses.debriefing import Debriefing

UNNAMED = ("tacview", "tempmission", "track", "server")
"""How the title begins where a player's machine was not told the mission's name."""
CLOCK_ERROR = timedelta(hours=1)


def cautions(dossier: Dossier, log: GameLog, found: Debriefing) -> Iterator[str]:
    if earlier := _used_before(dossier, log, found):
        place, turn = earlier.battle.place, earlier.battle.stage.turn
        yield f"This file was used before, for the battle in {place} on turn {turn}."
    if log.edition != dossier.row.edition:
        yield "This file was first sent before the battle’s mission or its forces changed."
    if found.recorded_at:
        # A rollback opens the same turn's battles again, and what was played still counts.
        stages = dossier.campaign.stages.filter(turn=dossier.stage.turn, kind=StageKind.BATTLES)
        if found.recorded_at < stages.aggregate(first=Min("opened_at"))["first"] - CLOCK_ERROR:
            day = f"{found.recorded_at:%B} {found.recorded_at.day}, {found.recorded_at.year}"
            yield f"It was recorded on {day}, before this battle was declared. Is it of another?"
    played, attached = folded(found.mission), dossier.row.attachment
    if played and attached and not played.startswith(UNNAMED):
        meant = [folded(PurePath(attached.filename).stem), folded(str(dossier))]
        if not any(each in played for each in meant):
            yield f"It is of the mission “{found.mission}”. Is that this battle’s, renamed?"


def _used_before(dossier: Dossier, log: GameLog, found: Debriefing) -> GameLog | None:
    same = Q(upload=log.upload_id)
    if found.destroyed:
        same |= Q(fingerprint=found.fingerprint)
    used = GameLog.objects.filter(same, battle__stage__campaign=dossier.campaign)
    elsewhere = used.exclude(
        battle__stage__turn=dossier.stage.turn, battle__place=dossier.row.place
    )
    return elsewhere.filter(reports__isnull=False).select_related("battle__stage").first()
