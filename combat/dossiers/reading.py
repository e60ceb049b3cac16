"""Reading a stage's dossiers, in the same few queries however many there are."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.http import Http404

from campaign import clock
from campaign.models import Formation, Stage
from campaign.permissions import Seat
from campaign.storage.situations import viewpoint
from combat.dossiers.dossier import Dossier
from combat.dossiers.state import outside_the_picks
from combat.dossiers.teams import Team
from combat.models import Attachment, Battle, Party, SetUpFile, SignUp
from wargame.rulebook.combat.tactical import is_walkover
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.schedule.picks import Picks, picks_so_far
from wargame.rulebook.sides import Side
from wargame.rulebook.state import battle as rulebook


def dossiers_of(seat: Seat, stage: Stage) -> list[Dossier]:
    """The battles that are undecided during a stage."""
    return _read([(seat, stage)])[0]


def dossiers_in(seat: Seat, stages: Iterable[Stage]) -> list[Dossier]:
    """Several stages', in as few queries as one's."""
    return [dossier for week in _read([(seat, stage) for stage in stages]) for dossier in week]


def current_dossiers(seats: Sequence[Seat]) -> list[list[Dossier]]:
    """Each seat's, in as few queries as one's."""
    return _read([(seat, seat.campaign.current) for seat in seats])


def dossier_of(seat: Seat, stage: Stage, place: str) -> Dossier:
    for dossier in dossiers_of(seat, stage):
        if dossier.row.place == place:
            return dossier
    raise Http404


def read_again(dossier: Dossier, seat: Seat | None = None) -> Dossier:
    """The same battle as it stands now."""
    return dossier_of(seat or dossier.seat, dossier.stage, dossier.row.place)


def picking_time(stage: Stage) -> datetime:
    """The time as the picks have it, which stands still in a pause."""
    if stage.paused_at:
        return max(stage.paused_at, stage.week.picks_from)
    return stage.closed_at or clock.now()


def _read(wanted: Sequence[tuple[Seat, Stage]]) -> list[list[Dossier]]:
    rows = _Rows([stage for _, stage in wanted])
    return [rows.dossiers(seat, stage) for seat, stage in wanted]


class _Rows:
    """All that is stored of some stages' battles."""

    def __init__(self, stages: Sequence[Stage]) -> None:
        self.battles: dict[int | None, dict[int, Any]] = defaultdict(dict)
        self.parties: dict[int, dict[str, Any]] = defaultdict(dict)
        self.sign_ups: dict[int, list[SignUp]] = defaultdict(list)
        self.formations: dict[int, dict[str, Formation]] = defaultdict(dict)
        if not (ids := [id for stage in stages if (id := stage.battles_stage_id)]):
            return
        if not (battles := {battle.pk: battle for battle in _battles(ids)}):
            return
        fought_in = Stage.objects.select_related("week").in_bulk(ids)
        for battle in battles.values():
            battle.stage = fought_in[battle.stage_id]
            self.battles[battle.stage_id][battle.pk] = battle
        for party in _parties(ids):
            party.battle = battles[party.battle_id]
            self.parties[party.battle_id][party.side] = party
        for sign_up in _sign_ups(ids):
            self.sign_ups[sign_up.battle_id].append(sign_up)
        fought = [stage.campaign_id for stage in stages if stage.battles_stage_id in self.battles]
        for formation in Formation.objects.filter(campaign__in=fought):
            self.formations[formation.campaign_id][formation.key] = formation

    def dossiers(self, seat: Seat, stage: Stage) -> list[Dossier]:
        if not (rows := list(self.battles[stage.battles_stage_id].values())):
            return []
        for row in rows:
            row.stage.campaign = seat.campaign
        seen = viewpoint(seat, stage)
        moved = seen.known.moved
        declared = {str(battle.hex): battle for battle in moved.battles}
        parties = {row.pk: {side: self.parties[row.pk][side] for side in Side} for row in rows}
        picks, week = _picks(seat.campaign.scenario, rows, declared, parties), list[Dossier]()
        formations = self.formations[stage.campaign_id]
        week += (
            Dossier(
                seat=seat,
                row=row,
                battle=declared[row.place],
                position=moved.position,
                viewpoint=seen,
                picks=picks,
                parties=parties[row.pk],
                teams={
                    side: Team(
                        seat,
                        side,
                        parties[row.pk],
                        declared[row.place].forces[side],
                        moved.position,
                        formations,
                        self.sign_ups[row.pk],
                    )
                    for side in Side
                },
                first_mission_at=row.first_mission_at,
                set_up_sent=row.set_up_sent,
                of_the_week=week,
            )
            for row in rows
        )
        return week


def _battles(stages: list[int]) -> QuerySet[Battle]:
    missions = Attachment.objects.filter(battle=OuterRef("pk")).order_by("attached_at")
    return (
        Battle.objects.filter(stage__in=stages)
        .select_related("builder", "attachment", "confirmed", "ruling__author")
        .annotate(
            first_mission_at=Subquery(missions.values("attached_at")[:1]),
            set_up_sent=Exists(SetUpFile.objects.filter(battle=OuterRef("pk"))),
        )
        .order_by("pk")
    )


def _parties(stages: list[int]) -> QuerySet[Party]:
    return Party.objects.filter(battle__stage__in=stages).select_related("leader", "report__author")


def _sign_ups(stages: list[int]) -> QuerySet[SignUp]:
    return SignUp.objects.filter(battle__stage__in=stages).select_related("user")


def _picks(
    scenario: Scenario,
    rows: Sequence[Battle],
    declared: dict[str, rulebook.Battle],
    parties: dict[int, dict[Side, Party]],
) -> Picks:
    stage = rows[0].stage
    assert stage.deadline
    wanted = (row for row in rows if not (row.out_of_picks or outside_the_picks(parties[row.pk])))
    battles = (declared[row.place] for row in wanted)
    picks = picks_so_far(
        [battle for battle in battles if not is_walkover(scenario.rules, battle)],
        stage.week.cap,
        stage.turn,
        {declared[row.place].hex: row.picked_at for row in rows if row.picked_at},
        (stage.week.picks_from, stage.deadline),
        picking_time(stage),
        stage.periods,
    )
    return Picks(picks.live) if stage.closed_at else picks
