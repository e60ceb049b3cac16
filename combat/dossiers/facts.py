"""What a battle is: its rows, and its place in the campaign."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils.functional import cached_property

from campaign.links import link
from campaign.models import Campaign, Formation, Stage
from campaign.seats import Seat
from combat.models import Battle, BattleWeek, Party, Report, Ruling, SignUp
from wargame.rulebook import battle as rulebook
from wargame.rulebook.forces import Side
from wargame.rulebook.narration import counted
from wargame.rulebook.optional.set_up import SetUp
from wargame.rulebook.picks import Picks
from wargame.rulebook.position import Position
from wargame.rulebook.rules import Rules
from wargame.rulebook.tactical import TacticalForce, TacticalForces, tactical_forces


@dataclass(frozen=True)
class Facts:
    """`seat` is the reader's, and the permissions are theirs."""

    seat: Seat
    row: Battle
    battle: rulebook.Battle
    position: Position
    picks: Picks
    parties: dict[Side, Party]
    every_sign_up: list[SignUp]
    """Those of people who have since left their side too."""
    every_formation: dict[str, Formation]
    first_mission_at: datetime | None
    set_up_sent: bool

    def __str__(self) -> str:
        scenario, place = self.campaign.scenario, self.row.place
        landmark = scenario.geography.landmark(scenario.opening.board, self.battle.hex)
        if not landmark:
            return f"Battle in {place}"
        return f"Battle {'' if landmark.startswith('near ') else 'of '}{landmark} ({place})"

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
        option = self.rules.option(SetUp)
        return option.game_turns if option else None

    @property
    def length(self) -> str:
        turns = self.game_turns
        return counted(turns, "game turn") if turns else counted(self.week.minutes, "minute")

    @property
    def url(self) -> str:
        return self.url_of("combat:battle")

    def url_of(self, view: str, *more: object) -> str:
        return link(view, self.campaign.slug, self.row.stage_id, self.row.place, *more)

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

    def _adjusted(
        self, scale: int, fielded: dict[str, int], stand_ins: dict[str, str]
    ) -> TacticalForce:
        in_order = self.campaign.scenario.rules.dearest_first(fielded)
        return TacticalForce(scale, {item: fielded[item] for item in in_order}, stand_ins)
