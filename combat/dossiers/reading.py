"""Reading a stage's dossiers, in the same few queries however many there are."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from operator import attrgetter
from typing import Any, TypeVar

from django.db.models import Manager, Model, Q, QuerySet
from django.http import Http404

from accounts.models import User
from campaign import clock
from campaign.models import Formation, Stage
from campaign.permissions import Seat
from campaign.storage.situations import viewpoint
from combat.dossiers.dossier import Dossier
from combat.dossiers.state import outside_the_picks
from combat.dossiers.teams import Team
from combat.models import Attachment, Battle, Party, Report, Ruling, SetUpFile, SignUp, TurnFile
from combat.models.exchanges import ClockStop
from wargame.rulebook.combat.tactical import is_walkover
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.schedule.exchanges import MoveClock
from wargame.rulebook.schedule.picks import Picks, picks_so_far
from wargame.rulebook.sides import Side
from wargame.rulebook.state import battle as rulebook

M = TypeVar("M", bound=Model)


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
    """All that is stored of some stages' battles.

    Each table is read by itself, since the ORM takes longer over wide joins than over more queries.
    """

    def __init__(self, stages: Sequence[Stage]) -> None:
        self.battles: dict[int | None, list[Battle]] = defaultdict(list)
        self.parties: dict[int, dict[str, Party]] = defaultdict(dict)
        self.sign_ups: dict[int, list[SignUp]] = defaultdict(list)
        self.missions: dict[int, dict[int | None, Attachment]] = defaultdict(dict)
        self.with_set_up: set[int] = set()
        self.turn_files: dict[int, list[TurnFile]] = defaultdict(list)
        self.stops: dict[int, list[tuple[datetime, datetime]]] = defaultdict(list)
        self.formations: dict[int, dict[str, Formation]] = defaultdict(dict)
        ids = [id for stage in stages if (id := stage.battles_stage_id)]
        if not (battles := ids and _in_order(Battle.objects.filter(stage__in=ids))):
            return
        fought_in = Stage.objects.select_related("week").in_bulk(ids)
        for battle in battles:
            battle.stage = fought_in[battle.stage_id]
            self.battles[battle.stage_id].append(battle)
        self._read_what_belongs_to(battles, ids)
        fought = [stage.campaign_id for stage in stages if stage.battles_stage_id in self.battles]
        for formation in _in_order(Formation.objects.filter(campaign__in=fought)):
            self.formations[formation.campaign_id][formation.key] = formation

    def _read_what_belongs_to(self, battles: list[Battle], stage_ids: list[int]) -> None:
        by_id, theirs = {battle.pk: battle for battle in battles}, Q(battle__stage__in=stage_ids)
        parties = _in_order(Party.objects.filter(theirs))
        for party in parties:
            party.battle = by_id[party.battle_id]
            self.parties[party.battle_id][party.side] = party
        sign_ups = _in_order(SignUp.objects.filter(theirs))
        for sign_up in sign_ups:
            self.sign_ups[sign_up.battle_id].append(sign_up)
        for mission in _in_order(Attachment.objects.filter(theirs)):
            self.missions[mission.battle_id][mission.pk] = mission
        for battle in battles:
            battle.attachment = self.missions[battle.pk].get(battle.attachment_id)
        self.with_set_up = set(
            SetUpFile.objects.filter(theirs).order_by().values_list("battle", flat=True)
        )
        # A battle that began as an exchange keeps its files if the sides then agree to meet.
        by_file = any(battle.by_file or battle.called_at for battle in battles)
        turn_files = self._read_exchanges(theirs, stage_ids) if by_file else []
        reports = _follow(Report.objects, ("report", parties), ("confirmed", battles))
        rulings = _follow(Ruling.objects, ("ruling", battles))
        _follow(
            User.objects,
            ("builder", battles),
            ("leader", parties),
            ("user", sign_ups),
            ("author", [*reports, *rulings]),
            ("sent_by", turn_files),
        )

    def _read_exchanges(self, theirs: Q, stage_ids: list[int]) -> list[TurnFile]:
        for stop in ClockStop.objects.filter(stage__in=stage_ids):
            self.stops[stop.stage_id].append((stop.began_at, stop.ended_at))
        files = _in_order(TurnFile.objects.filter(theirs))
        for file in files:
            self.turn_files[file.battle_id].append(file)
        return files

    def dossiers(self, seat: Seat, stage: Stage) -> list[Dossier]:
        if not (rows := self.battles[stage.battles_stage_id]):
            return []
        for row in rows:
            row.stage.campaign = seat.campaign
        seen = viewpoint(seat, stage)
        moved = seen.known.moved
        declared = {str(battle.hex): battle for battle in moved.battles}
        parties = {row.pk: {side: self.parties[row.pk][side] for side in Side} for row in rows}
        picks, week = _picks(seat.campaign.scenario, rows, declared, parties), list[Dossier]()
        formations = self.formations[stage.campaign_id]
        move_clock = self._move_clock(rows[0].stage)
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
                first_mission_at=min(
                    (each.attached_at for each in self.missions[row.pk].values()), default=None
                ),
                set_up_sent=row.pk in self.with_set_up,
                turn_files=self.turn_files[row.pk],
                move_clock=move_clock,
                of_the_week=week,
            )
            for row in rows
        )
        return week

    def _move_clock(self, stage: Stage) -> MoveClock:
        """A pause has a row only once it is over."""
        pause = [(stage.paused_at, stage.closed_at or clock.now())] if stage.paused_at else []
        return MoveClock([*self.stops[stage.pk], *pause])


def _in_order(rows: QuerySet[M]) -> list[M]:
    """Sorted here, which takes less than the ORM does to write the query's `ORDER BY`."""
    return sorted(rows.order_by(), key=attrgetter("pk"))


def _follow(manager: Manager[Any], *keys: tuple[str, Sequence[Model]]) -> list[Model]:
    """Fill in some rows' foreign keys to one model, in one query, or in none if all are null."""
    links = [(row, name, getattr(row, f"{name}_id")) for name, rows in keys for row in rows]
    found = manager.in_bulk({id for _, _, id in links if id})
    for row, name, id in links:
        if id:
            setattr(row, name, found[id])
    return list(found.values())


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
