"""Reading a stage's dossiers, in the same few queries however many there are."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.http import Http404

from accounts.models import sign_in_fields
from accounts.prepared import Blank, prepared
from campaign import clock
from campaign.models import Formation, Stage
from campaign.models.campaigns import formations_in
from campaign.seats import Seat
from campaign.situations import viewpoint
from combat.dossiers.state import State, outside_the_picks
from combat.models import Attachment, Battle, Party, SetUpFile, SignUp
from wargame.rulebook import battle as rulebook
from wargame.rulebook.forces import Side
from wargame.rulebook.picks import Picks, picks_so_far
from wargame.rulebook.scenario import Scenario
from wargame.rulebook.tactical import is_walkover


@dataclass(frozen=True)
class Dossier(State):
    of_the_week: list["Dossier"] = field(repr=False, compare=False)
    """The stage's battles, this one included."""

    def fresh(self, seat: Seat | None = None) -> "Dossier":
        """The same battle as it stands now."""
        return dossier_of(seat or self.seat, self.stage, self.row.place)


def dossiers_of(seat: Seat, stage: Stage) -> list[Dossier]:
    """The battles that are undecided during a stage."""
    return _read([(seat, stage)])[0]


def current_dossiers(seats: Sequence[Seat]) -> list[list[Dossier]]:
    """Each seat's, in as few queries as one's."""
    return _read([(seat, seat.campaign.current) for seat in seats])


def dossier_of(seat: Seat, stage: Stage, place: str) -> Dossier:
    for dossier in dossiers_of(seat, stage):
        if dossier.row.place == place:
            return dossier
    raise Http404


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
        self.battles: dict[int | None, dict[int, Battle]] = defaultdict(dict)
        self.parties: dict[int, dict[str, Any]] = defaultdict(dict)
        parties = _parties([id for stage in stages if (id := stage.battles_stage_id)])
        for party in sorted(parties, key=lambda party: party.battle_id):
            self.battles[party.battle.stage_id][party.battle_id] = party.battle
            self.parties[party.battle_id][party.side] = party

        fought = [stage for stage in stages if stage.battles_stage_id in self.battles]
        self.sign_ups: dict[int, list[SignUp]] = defaultdict(list)
        for sign_up in _sign_ups([stage.battles_stage_id for stage in fought]):
            self.sign_ups[sign_up.battle_id].append(sign_up)
        self.formations: dict[int, dict[str, Formation]] = defaultdict(dict)
        for formation in formations_in([stage.campaign_id for stage in fought]):
            self.formations[formation.campaign_id][formation.key] = formation

    def dossiers(self, seat: Seat, stage: Stage) -> list[Dossier]:
        if not (rows := list(self.battles[stage.battles_stage_id].values())):
            return []
        moved = viewpoint(seat, stage).known.moved
        declared = {str(battle.hex): battle for battle in moved.battles}
        parties = {row.pk: {side: self.parties[row.pk][side] for side in Side} for row in rows}
        picks, week = _picks(seat.campaign.scenario, rows, declared, parties), list[Dossier]()
        week += (
            Dossier(
                seat=seat,
                row=row,
                battle=declared[row.place],
                position=moved.position,
                picks=picks,
                parties=parties[row.pk],
                every_sign_up=self.sign_ups[row.pk],
                every_formation=self.formations[stage.campaign_id],
                first_mission_at=parties[row.pk][Side.RED].first_mission_at,
                set_up_sent=parties[row.pk][Side.RED].set_up_sent,
                of_the_week=week,
            )
            for row in rows
        )
        return week


@prepared
def _parties(stages: Blank) -> QuerySet[Party]:
    """Each brings its battle, which saves a query."""
    of_battle = ("stage__week", "builder", "attachment", "confirmed", "ruling__author")
    people = ("leader", "report__author", "battle__builder", "battle__ruling__author")
    missions = Attachment.objects.filter(battle=OuterRef("battle")).order_by("attached_at")
    return (
        Party.objects.filter(battle__stage__in=stages)
        .select_related("leader", "report__author", *(f"battle__{each}" for each in of_battle))
        .defer(*sign_in_fields(*people))
        .annotate(
            first_mission_at=Subquery(missions.values("attached_at")[:1]),
            set_up_sent=Exists(SetUpFile.objects.filter(battle=OuterRef("battle"))),
        )
    )


@prepared
def _sign_ups(stages: Blank) -> QuerySet[SignUp]:
    seats = SignUp.objects.filter(battle__stage__in=stages).select_related("user")
    return seats.defer(*sign_in_fields("user"))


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
        scenario.periods,
    )
    return Picks(picks.live) if stage.closed_at else picks
