"""Reading a stage's dossiers, in the same few queries however many there are."""

from collections.abc import Sequence
from datetime import datetime

from django.db.models import Min, Prefetch
from django.http import Http404

from campaign import clock
from campaign.models import Stage, Unit
from campaign.seats import Seat
from campaign.situations import known
from combat.dossiers.state import State
from combat.models import Battle, Party, SignUp
from wargame.rulebook import battle as rulebook
from wargame.rulebook.picks import Picks, picks_so_far
from wargame.rulebook.scenario import Scenario
from wargame.rulebook.tactical import is_walkover


class Dossier(State):
    def fresh(self, seat: Seat | None = None) -> "Dossier":
        """The same battle as it stands now."""
        return dossier_of(seat or self.seat, self.stage, self.row.place.name)


def dossiers_of(seat: Seat, stage: Stage) -> list[Dossier]:
    """The battles that are undecided during a stage."""
    moved = known(seat, stage).moved
    if not (moved.battles and stage.battles_stage_id):
        return []
    rows = list(
        Battle.objects.filter(stage_id=stage.battles_stage_id)
        .select_related(
            "place", "stage__week", "builder", "attachment", "confirmed", "ruling__author"
        )
        .annotate(first_mission_at=Min("attachments__attached_at"))
        .order_by("pk")
        .prefetch_related(
            Prefetch("units", Unit.objects.select_related("formation")),
            Prefetch("parties", Party.objects.select_related("leader", "report__author")),
            Prefetch("sign_ups", SignUp.objects.select_related("user")),
        )
    )
    declared = {str(battle.hex): battle for battle in moved.battles}
    picks = _picks(seat.campaign.scenario, rows, declared)
    return [
        Dossier(seat, row, declared[row.place.name], moved.position, picks, row.first_mission_at)
        for row in rows
    ]


def dossier_of(seat: Seat, stage: Stage, place: str) -> Dossier:
    for dossier in dossiers_of(seat, stage):
        if dossier.row.place.name == place:
            return dossier
    raise Http404


def picking_time(stage: Stage) -> datetime:
    """The time as the picks have it, which stands still in a pause."""
    if stage.paused_at:
        return max(stage.paused_at, stage.week.picks_from)
    return stage.closed_at or clock.now()


def _picks(
    scenario: Scenario, rows: Sequence[Battle], declared: dict[str, rulebook.Battle]
) -> Picks:
    stage = rows[0].stage
    assert stage.deadline
    battles = (declared[row.place.name] for row in rows if not row.outside_the_picks)
    picks = picks_so_far(
        [battle for battle in battles if not is_walkover(scenario.rules, battle)],
        stage.week.cap,
        stage.turn,
        {declared[row.place.name].hex: row.picked_at for row in rows if row.picked_at},
        (stage.week.picks_from, stage.deadline),
        picking_time(stage),
        scenario.periods,
    )
    return Picks(picks.live) if stage.closed_at else picks
