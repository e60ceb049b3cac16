"""All that is known of a battle, in one place: the rulebook's half and the people's."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from functools import cached_property

from django.db.models import Min, Prefetch
from django.http import Http404
from django.urls import reverse

from accounts.models import User
from campaign import clock
from campaign.models import Campaign, Formation, Stage, Unit
from campaign.seats import Seat
from campaign.situations import known
from combat.models import Battle, BattleWeek, Party, Report, Ruling, SignUp
from wargame.rulebook import battle as rulebook
from wargame.rulebook.debriefing import result_of
from wargame.rulebook.forces import Side
from wargame.rulebook.no_shows import Attendance, Effort, attendance
from wargame.rulebook.picks import Picks, picks_so_far
from wargame.rulebook.position import Position
from wargame.rulebook.reports import Settlement, reconcile
from wargame.rulebook.rules import Rules
from wargame.rulebook.tactical import TacticalForce, TacticalForces, is_walkover, tactical_forces


class Fate(StrEnum):
    """Whether people play a battle. All but the first two leave it to the auto-resolver."""

    LIVE = "live"
    TO_BE_PICKED = "to_be_picked"
    NOT_PICKED = "not_picked"
    WAIVED = "waived"
    WALKOVER = "walkover"


@dataclass(frozen=True)
class Dossier:
    """`seat` is the reader's, and the permissions here are theirs."""

    seat: Seat
    row: Battle
    battle: rulebook.Battle
    position: Position
    picks: Picks
    first_mission_at: datetime | None

    def __str__(self) -> str:
        return str(self.row)

    @property
    def campaign(self) -> Campaign:
        return self.seat.campaign

    @property
    def rules(self) -> Rules:
        return self.campaign.scenario.rules

    @property
    def stage(self) -> Stage:
        return self.row.stage

    @property
    def week(self) -> BattleWeek:
        return self.stage.week

    @property
    def deadline(self) -> datetime:
        assert self.stage.deadline
        return self.stage.deadline

    @property
    def url(self) -> str:
        return self.url_of("combat:battle")

    def url_of(self, view: str, *more: object) -> str:
        return reverse(
            view, args=[self.campaign.slug, self.row.stage_id, self.row.place.name, *more]
        )

    def fresh(self, seat: Seat | None = None) -> "Dossier":
        """The same battle as it stands now."""
        return dossier_of(seat or self.seat, self.stage, self.row.place.name)

    # How it stands.

    @cached_property
    def parties(self) -> dict[Side, Party]:
        by_side = {party.side: party for party in self.row.parties.all()}
        return {side: by_side[side] for side in Side}

    @property
    def fate(self) -> Fate:
        if is_walkover(self.rules, self.battle):
            return Fate.WALKOVER
        if all(party.waived_at for party in self.parties.values()):
            return Fate.WAIVED
        if self.battle.hex in self.picks.live:
            return Fate.LIVE
        return Fate.TO_BE_PICKED if self.picks.side else Fate.NOT_PICKED

    @property
    def live(self) -> bool:
        return self.fate is Fate.LIVE

    @property
    def time(self) -> datetime | None:
        """When it is played: as agreed, or else in the campaign's standing slot."""
        return (self.row.agreed_at or self.week.slot) if self.live else None

    def offers_to_waive(self, side: Side) -> bool:
        """An offer lapses at the battle's time, or whoever then lost could still take it up."""
        offered, time = self.parties[side].waived_at, self.time
        return bool(offered and not (time and offered < time <= clock.now()))

    @cached_property
    def forces(self) -> TacticalForces:
        if self.row.forces is None:
            return tactical_forces(self.rules, self.position, self.battle)
        return {side: self._adjusted(**self.row.forces[side]) for side in Side}

    @property
    def reports(self) -> dict[Side, Report]:
        return {side: party.report for side, party in self.parties.items() if party.report}

    @property
    def ruling(self) -> Ruling | None:
        return self.row.ruling

    @property
    def attendance(self) -> Attendance:
        """W5, if nothing more happens before the stage closes."""
        if not self.live:
            return Attendance()
        efforts = {
            side: Effort(
                party.gave_orders,
                None if self.row.agreed_at else party.unanswered_since,
                claims=bool(party.claim),
                contests=bool(party.denial),
                reported=bool(party.report),
                objects=party.says_unplayed,
            )
            for side, party in self.parties.items()
        }
        closes = min(self.deadline, self.stage.closed_at or self.deadline)
        return attendance(efforts, self.first_mission_at, closes)

    @cached_property
    def settlement(self) -> Settlement:
        """What W4 makes of it so far, with losses as in the debriefing."""
        reports = [report.result for report in self.reports.values()]
        ruled = self.ruling.result if self.ruling else None
        agreed = self.row.confirmed.result if self.row.confirmed else None
        return reconcile(reports, ruled, self.attendance, agreed)

    @property
    def result(self) -> rulebook.Result | rulebook.Unplayed:
        """The settlement as the rulebook takes it."""
        settled = self.settlement.result
        if isinstance(settled, rulebook.Unplayed):
            return settled
        return result_of(self.rules, self.forces, settled)

    # Who is in it.

    def formations(self, side: Side) -> list[Formation]:
        """The side's formations in the battle. The first is the strongest, and answers for it."""
        force = self.battle.forces[side]
        strengths: dict[Formation, float] = {}
        for unit in self.row.units.all():
            if unit.key in force.units:
                holdings = self.position.units[unit.key].equipment
                strength = self.rules.strength(holdings, in_column=unit.key in force.in_column)
                strengths[unit.formation] = strengths.get(unit.formation, 0) + strength
        return sorted(strengths, key=lambda formation: -strengths[formation])

    def leader(self, side: Side) -> User | None:
        """The player named to lead, for as long as they are on the side."""
        leader = self.parties[side].leader
        return leader if leader in self.seat.people_of(side) else None

    def answers_for(self, side: Side) -> User | None:
        commander = self.seat.in_command(self.formations(side)[0])
        return self.leader(side) or (commander.user if commander else None)

    def commanders(self, side: Side) -> list[User]:
        """Who is told of what needs the side's answer."""
        posts = (self.seat.in_command(formation) for formation in self.formations(side))
        people = [self.leader(side), *(post.user for post in posts if post)]
        return list(dict.fromkeys(filter(None, people)))

    def sign_ups(self, side: Side) -> list[SignUp]:
        people = self.seat.people_of(side)
        return [
            each for each in self.row.sign_ups.all() if each.side == side and each.user in people
        ]

    @property
    def own_seat(self) -> SignUp | None:
        seated = self.sign_ups(self.seat.side) if self.seat.side else []
        return next((each for each in seated if each.user == self.seat.user), None)

    def everyone(self) -> list[User]:
        """Both sides' commanders and seated players."""
        seated = (each.user for side in Side for each in self.sign_ups(side))
        return list(dict.fromkeys([*(u for side in Side for u in self.commanders(side)), *seated]))

    # The reader's permissions.

    @property
    def side(self) -> Side:
        """Of a reader who is known to have one."""
        assert self.seat.side
        return self.seat.side

    def may_name_leader(self) -> bool:
        side = self.seat.side
        return bool(side and any(map(self.seat.may_submit, self.formations(side))))

    def may_lead(self) -> bool:
        """To schedule the battle, claim a no-show and report."""
        side = self.seat.side
        return self.may_name_leader() or bool(side and self.leader(side) == self.seat.user)

    def takes_part(self) -> bool:
        """Only these see the server's address and the voice channel."""
        side = self.seat.side
        commands = side and any(map(self.seat.may_draft, self.formations(side)))
        return bool(commands) or self.seat.user in self.everyone()

    def may_build(self) -> bool:
        """To attach the mission."""
        return self.seat.may_umpire() or bool(
            self.seat.posts and self.row.builder == self.seat.user
        )

    def may_look_inside(self) -> bool:
        """The mission file and the thread."""
        return self.takes_part() or self.may_build()

    def _adjusted(
        self, scale: int, fielded: dict[str, int], stand_ins: dict[str, str]
    ) -> TacticalForce:
        in_order = self.campaign.scenario.rules.dearest_first(fielded)
        return TacticalForce(scale, {item: fielded[item] for item in in_order}, stand_ins)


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
    picks = _picks(seat.campaign.scenario.rules, rows, declared)
    return [
        Dossier(seat, row, declared[row.place.name], moved.position, picks, row.first_mission_at)
        for row in rows
    ]


def dossier_of(seat: Seat, stage: Stage, place: str) -> Dossier:
    for dossier in dossiers_of(seat, stage):
        if dossier.row.place.name == place:
            return dossier
    raise Http404


def _picks(rules: Rules, rows: Sequence[Battle], declared: dict[str, rulebook.Battle]) -> Picks:
    stage = rows[0].stage
    assert stage.deadline
    picks = picks_so_far(
        [battle for battle in declared.values() if not is_walkover(rules, battle)],
        stage.week.cap,
        stage.turn,
        {declared[row.place.name].hex: row.picked_at for row in rows if row.picked_at},
        (stage.week.picks_from, stage.deadline),
        stage.closed_at or clock.now(),
    )
    return Picks(picks.live) if stage.closed_at else picks
