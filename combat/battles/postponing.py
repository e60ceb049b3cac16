"""Keeping picks, the standing slot, battle times and move clocks right when a deadline moves."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from campaign import clock
from campaign.models import StageKind
from campaign.permissions import Seat
from combat.battles import weeks
from combat.battles.announcing import announce
from combat.dossiers import Dossier, Fate, dossiers_of
from combat.exchanges.stops import restart_clocks, stopped_since
from combat.models import Battle, BattleWeek
from notices.topics import Topic

OF_THE_CLOCK = (Topic.REMINDERS, Topic.BATTLES)
"""The topics of notices that name the deadline, or a pick's time."""


@contextmanager
def keeping_step(seat: Seat) -> Iterator[None]:
    """Move the current stage's deadline inside this, under the lock."""
    stage = seat.campaign.current
    stopped = stage.paused_at or clock.now()
    dossiers = dossiers_of(seat, stage) if stage.kind == StageKind.BATTLES else []
    capped = any(each.fate in (Fate.TO_BE_PICKED, Fate.NOT_PICKED) for each in dossiers)
    moves_stopped = stopped_since(stage) if dossiers else None
    seat.recall(*OF_THE_CLOCK)
    yield
    if not dossiers:
        return
    restart_clocks(seat.campaign, moves_stopped)
    if capped:
        _restart_the_picks(dossiers)
        announce(seat, stage)
    slot = dossiers[0].week.slot
    if not slot or slot > stopped:
        weeks.move_the_slot(seat)
    weeks.cancel_times_that_cannot_fit(seat)


def _restart_the_picks(dossiers: list[Dossier]) -> None:
    """A pick's time depends on the deadline, so those already made are dated again from now."""
    now, rows = clock.now(), {dossier.battle.hex: dossier.row.pk for dossier in dossiers}
    BattleWeek.objects.filter(pk=dossiers[0].week.pk).update(picks_from=now)
    made = dossiers[0].picks.live
    for place, hex in enumerate(made):
        picked_at = now - timedelta(microseconds=len(made) - place)
        Battle.objects.filter(pk=rows[hex]).update(picked_at=picked_at)
