"""A declared battle joined to its rows."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.urls import reverse
from django.utils.functional import cached_property

from accounts.models import User
from campaign import clock
from campaign.models import Campaign, Formation, Stage
from campaign.permissions import Seat
from campaign.storage.situations import Viewpoint
from combat.dossiers.exchange import Exchange, replacements_in
from combat.dossiers.state import Fate, binding_slot, efforts_of, fate_of, settlement_of
from combat.dossiers.teams import Team
from combat.models import Battle, BattleWeek, Party, Report, Ruling, SignUp, TurnFile
from wargame.rulebook.combat.debriefing import result_of
from wargame.rulebook.combat.postures import defender_in
from wargame.rulebook.combat.reports import Settlement
from wargame.rulebook.combat.tactical import TacticalForce, TacticalForces, tactical_forces
from wargame.rulebook.combat.waves import Wave, waves
from wargame.rulebook.map.places import Place
from wargame.rulebook.narration.sentences import counted
from wargame.rulebook.options.battles.delay import DelayingGoal, delaying_goal
from wargame.rulebook.options.konrad.correspondence import Correspondence, game_turns_of
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.schedule.exchanges import MoveClock, attendance_by_file, first_to_move
from wargame.rulebook.schedule.no_shows import Attendance, attendance
from wargame.rulebook.schedule.picks import Picks
from wargame.rulebook.sides import Side
from wargame.rulebook.state import battle as rulebook
from wargame.rulebook.state.position import Position
from wargame.tactical.games.allowed import games_named
from wargame.tactical.games.game import TacticalGame


@dataclass(frozen=True)
class Dossier:
    """`seat` is the reader's. `combat.permissions` says what they may do."""

    seat: Seat
    row: Battle
    battle: rulebook.Battle
    position: Position
    viewpoint: Viewpoint = field(repr=False)
    picks: Picks
    parties: dict[Side, Party]
    teams: dict[Side, Team]
    first_mission_at: datetime | None
    set_up_sent: bool
    turn_files: list[TurnFile] = field(repr=False)
    move_clock: MoveClock = field(repr=False)
    of_the_week: list["Dossier"] = field(repr=False, compare=False)
    """The stage's battles, this one included."""

    def __str__(self) -> str:
        return battle_title(self.campaign.scenario, self.battle.hex)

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
    def duration(self) -> timedelta:
        return timedelta(minutes=self.week.minutes)

    @property
    def undecided(self) -> bool:
        """Until its turn ends, which may be after its reports have closed."""
        return self.campaign.current.battles_stage_id == self.row.stage_id

    @property
    def game_turns(self) -> int | None:
        """Where these end a battle, the minutes are only the time that is set aside for it."""
        return game_turns_of(self.rules)

    @property
    def time_limit(self) -> int:
        """In game turns where these end a battle, and otherwise in minutes."""
        return self.game_turns or self.week.minutes

    @property
    def length(self) -> str:
        return self.span(self.time_limit)

    def span(self, time: int) -> str:
        """So much of the battle's time, in words."""
        return counted(time, "game turn" if self.game_turns else "minute")

    @property
    def url(self) -> str:
        return self.url_of("combat:battle")

    def url_of(self, view: str, *more: object) -> str:
        return reverse(view, args=[self.campaign.slug, self.row.stage_id, self.row.place, *more])

    @cached_property
    def forces(self) -> TacticalForces:
        if self.row.forces is None:
            return self.standard_forces
        return {side: self._adjusted(side, **self.row.forces[side]) for side in Side}

    @cached_property
    def standard_forces(self) -> TacticalForces:
        """Those of rule T1, whatever a webmaster has made of them."""
        return tactical_forces(self.rules, self.position, self.battle, self.row.players)

    @cached_property
    def waves(self) -> dict[Side, tuple[Wave, ...]]:
        return waves(self.rules, self.battle, self.forces, self.row.players, self.time_limit)

    @cached_property
    def delaying_goal(self) -> DelayingGoal | None:
        return delaying_goal(self.rules, self.battle)

    @property
    def game(self) -> TacticalGame:
        return games_named(self.campaign.scenario, [self.row.game])[0]

    @property
    def hand_built(self) -> bool:
        """Whether someone has attached a mission. A generated one follows the battle's changes."""
        return bool(self.row.attachment and self.row.attachment.attached_by_id)

    @property
    def reports(self) -> dict[Side, Report]:
        return {side: party.report for side, party in self.parties.items() if party.report}

    @property
    def ruling(self) -> Ruling | None:
        return self.row.ruling

    # Its people.

    @property
    def side(self) -> Side:
        """Of a reader who is known to have one."""
        assert self.seat.side
        return self.seat.side

    @property
    def own_team(self) -> Team | None:
        return self.teams[self.seat.side] if self.seat.side else None

    @property
    def own_seat(self) -> SignUp | None:
        seated = self.own_team.sign_ups if self.own_team else []
        return next((each for each in seated if each.user == self.seat.user), None)

    @property
    def builder(self) -> User | None:
        """Whoever is assigned to build the mission, for as long as they are in the campaign."""
        builder = self.row.builder
        return builder if builder and any(p.user == builder for p in self.seat.roster) else None

    def formations(self, side: Side) -> list[Formation]:
        return self.teams[side].formations

    def everyone(self) -> list[User]:
        """Both sides' commanders and seated players."""
        commanders = (user for team in self.teams.values() for user in team.commanders)
        seated = (each.user for team in self.teams.values() for each in team.sign_ups)
        return list(dict.fromkeys([*commanders, *seated]))

    # How it stands.

    @property
    def fate(self) -> Fate:
        return fate_of(self.rules, self.battle, self.row, self.teams, self.picks)

    @property
    def live(self) -> bool:
        return self.fate is Fate.LIVE

    @property
    def time(self) -> datetime | None:
        """When it is played: as agreed, or else in the campaign's standing slot."""
        if not self.live or self.row.by_file:
            return None
        return self.row.agreed_at or binding_slot(self.row, self.parties)

    @cached_property
    def exchange(self) -> Exchange | None:
        """Of a live battle that is played by turn file."""
        row, option = self.row, self.rules.option(Correspondence)
        if not (option and self.game_turns and row.by_file and self.live):
            return None
        return Exchange(
            row,
            option,
            self.game_turns,
            first_to_move(defender_in(self.battle), self.stage.turn),
            [each for each in self.turn_files if each.edition == row.edition],
            self.move_clock,
            min((report.filed_at for report in self.reports.values()), default=None),
            clock.now(),
        )

    @cached_property
    def replaced_files(self) -> Collection[int]:
        """The ids of the turn files that their own senders replaced."""
        return replacements_in(self.turn_files)

    @property
    def under_way(self) -> bool:
        """Whether its time has come, or its exchange has begun."""
        if self.exchange:
            return bool(self.exchange.files or self.row.ended_at)
        return bool(self.time and self.time <= clock.now())

    @property
    def awaits_moves(self) -> bool:
        """An exchange is reported only once it is over."""
        return bool(self.exchange and not self.exchange.ending)

    def offers_to_waive(self, side: Side) -> bool:
        """An offer made before the battle's time lapses then, or the loser could take it up."""
        offered, time = self.parties[side].waived_at, self.time
        return bool(offered and not (time and offered < time <= clock.now()))

    @property
    def attendance(self) -> Attendance:
        """W5, if nothing more happens before the stage closes. For an exchange, TF5 so far."""
        return self._attendance(self.stage.closed_at or self.deadline)

    @cached_property
    def settlement(self) -> Settlement:
        """What W4 makes of it so far, with losses as in the debriefing."""
        return settlement_of(self.row, self.parties, self.attendance)

    def settlement_if_closed_now(self) -> Settlement:
        """Silence is judged by how long a side has had, so this may differ from `settlement`."""
        closes = self.stage.closed_at or clock.now()
        return settlement_of(self.row, self.parties, self._attendance(closes))

    @property
    def result(self) -> rulebook.Result | rulebook.Unplayed:
        """The settlement as the rulebook takes it."""
        settled = self.settlement.result
        if isinstance(settled, rulebook.Unplayed):
            return settled
        return result_of(self.rules, self.forces, settled)

    def _attendance(self, closes: datetime) -> Attendance:
        if not self.live:
            return Attendance()
        efforts, periods = efforts_of(self.row, self.parties), self.stage.periods
        if self.exchange:
            conceded = bool(self.row.conceded_by)
            return attendance_by_file(efforts, self.exchange.sitting, conceded=conceded)
        return attendance(efforts, self.first_mission_at, min(self.deadline, closes), periods)

    def _adjusted(
        self, side: Side, scale: int, fielded: dict[str, int], stand_ins: dict[str, str]
    ) -> TacticalForce:
        in_order = self.campaign.scenario.rules.dearest_first(fielded)
        held = self.standard_forces[side].held if self.row.players else {}
        return TacticalForce(scale, {item: fielded[item] for item in in_order}, stand_ins, held)


def battle_title(scenario: Scenario, hex: Place) -> str:
    if not (landmark := scenario.opening.board.landmark(hex)):
        return f"Battle in {hex}"
    title = f"Battle {'' if landmark.startswith('near ') else 'of '}{landmark}"
    return title if landmark == str(hex) else f"{title} ({hex})"
