"""The schema of campaign.json. Its keys are public and never change, even if the models do.

A key added later needs a default, so that older archives still read. docs/archive-file.md says what
each key means. A key that names a row holds its number in that row's list, counted from 1.
"""

from datetime import UTC, datetime, time
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, StrictBool, StrictInt, StrictStr

from campaign.maps.annotations.figures import KEY
from personnel.models import LONGEST_CITATION
from wargame.cartography.overlays.annotations import Color, Kind
from wargame.computer.levels import Level
from wargame.formats.fields import Name, Section, TerrainName
from wargame.formats.json_text import Json
from wargame.formats.sections.results import Verdict
from wargame.rulebook.combat.tactical import MOST_PLAYERS
from wargame.rulebook.rules.numbers import Posture
from wargame.rulebook.sides import Side

FORMAT = 1
YEARS = range(2000, 2200)


def _read_moment(value: object) -> datetime:
    try:
        moment = datetime.fromisoformat(value) if isinstance(value, str) else None
    except ValueError:
        moment = None
    if not (moment and moment.tzinfo and moment.year in YEARS):
        raise ValueError('should be a time such as "2027-01-06T06:00:00+00:00", from 2000 to 2199')
    return moment.astimezone(UTC)


def _read_time_of_day(value: object) -> time:
    if not isinstance(value, str) or (read := time.fromisoformat(value)).tzinfo:
        raise ValueError('should be a time of day such as "20:00:00"')
    return read


Moment = Annotated[datetime, BeforeValidator(_read_moment)]
MomentText = Annotated[StrictStr, AfterValidator(lambda text: _read_moment(text).isoformat())]
TimeOfDay = Annotated[time, BeforeValidator(_read_time_of_day)]
Row = Annotated[StrictInt, Field(ge=1)]
Tally = Annotated[StrictInt, Field(ge=0, le=10**9)]
Text = Annotated[StrictStr, Field(max_length=100_000)]
Title = Annotated[StrictStr, Field(min_length=1, max_length=100)]
FileName = Annotated[StrictStr, Field(min_length=1, max_length=120)]
Digest = Annotated[StrictStr, Field(pattern="^[0-9a-f]{64}$")]
SideOrNone = Literal["red", "blue", ""]
Cap = Annotated[StrictInt, Field(ge=0, le=99)]
Players = Annotated[StrictInt, Field(ge=1, le=MOST_PLAYERS)]
Minutes = Annotated[StrictInt, Field(ge=1, le=600)]
GameKey = Annotated[StrictStr, Field(max_length=40)]
Hours = Annotated[Tally, Field(le=10_000)]
Fielded = Annotated[dict[Name, Annotated[Tally, Field(ge=1)]], Field(min_length=1)]


class Campaign(Section):
    title: Title
    public: StrictBool
    began_at: Moment
    stage: Row
    resolves_early: StrictBool
    computer_covers: StrictBool
    computer_level: Level = Level.NORMAL
    holiday_until: Moment | None = None


class Person(Section):
    name: Annotated[StrictStr, Field(min_length=1, max_length=80)]


class Post(Section):
    user: Row
    role: Literal["co", "xo", "deputy", "player", "webmaster"]
    side: SideOrNone
    formation: Name | None
    absent: StrictBool
    began_at: Moment
    ended_at: Moment | None


class Situation(Section):
    """Its record is a member of its own."""

    inputs: Json
    rules_version: Annotated[StrictInt, Field(ge=1, le=30_000)]
    amends: Row | None
    reason: Text


class Periods(Section):
    proposal_hours: Hours
    mission_hours: Hours
    answer_hours: Hours
    slot_hours: Hours
    claim_from_minutes: Annotated[Tally, Field(le=60)]
    claim_until_hours: Annotated[Hours, Field(ge=2)]
    contest_hours: Hours
    post_hours: Hours
    pick_hours: Annotated[Hours, Field(ge=1)]
    picking_percent: Annotated[float, Field(ge=1, le=90)]


class Stage(Section):
    parent: Row | None
    turn: Tally
    kind: Literal["recruiting", "orders", "battles", "ruling", "over"]
    situation: Row
    seed: Annotated[StrictStr, Field(max_length=64)]
    opened_at: Moment
    deadline: Moment | None
    closed_at: Moment | None
    paused_at: Moment | None
    moved_for_outage: StrictBool
    ending: Literal["", "called", "conceded"]
    winner: SideOrNone
    undone: StrictBool
    reopened: StrictBool
    skipped_deadline: Moment | None = None
    fixed_periods: Periods | None = None


class LogEntry(Section):
    stage: Row
    at: Moment
    author: Row | None
    text: Text


class Mark(Section):
    stage: Row
    user: Row
    kind: Literal[
        "orders_in_time",
        "missed_orders",
        "report_in_time",
        "missed_report",
        "wrong_report",
        "no_show",
        "warned",
    ]
    subject: Text


class Decision(Section):
    stage: Row
    act: Annotated[StrictStr, Field(max_length=30)]
    wording: Text
    reason: Text
    author: Row
    at: Moment
    verdict: Literal["waiting", "done", "declined", "withdrawn", "lapsed"]
    second: Row | None
    announced_at: Moment | None = None
    due_at: Moment | None = None
    opposed_by: Row | None = None


class ComputerSheet(Section):
    stage: Row
    formation: Name
    lines: Json


class Sheet(ComputerSheet):
    revision: Tally
    advised_revision: Tally | None
    edited_by: Row | None
    edited_at: Moment | None
    submitted_by: Row | None
    submitted_at: Moment | None
    standing: Json = {}
    at_deadline_by: Row | None = None


class Message(Section):
    stage: Row
    side: Side
    author: Row
    text: Text
    at: Moment


class BattleSettings(Section):
    cap: Cap | None
    slot_day: Annotated[StrictInt, Field(ge=0, le=6)] | None
    slot_time: TimeOfDay | None
    minutes: Minutes
    players: Players | None = None
    games: Annotated[list[GameKey], Field(max_length=20)] = []


class Week(Section):
    stage: Row
    cap: Cap | None
    picks_from: Moment
    pick_due: Moment | None
    slot: Moment | None
    minutes: Minutes


class TacticalForce(Section):
    scale: Annotated[Tally, Field(ge=1)]
    fielded: Fielded
    stand_ins: dict[Name, Name]


class Battle(Section):
    stage: Row
    place: Name
    picked_at: Moment | None
    announced: StrictBool
    forces: Annotated[dict[Side, TacticalForce], Field(min_length=2)] | None
    builder: Row | None
    attachment: Row | None
    edition: Tally
    agreed_at: Moment | None
    confirmed: Row | None
    ruling: Row | None
    time_canceled_at: Moment | None = None
    out_of_picks: StrictBool = False
    players: Players | None = None
    game: GameKey = ""
    game_map: GameKey = ""
    written_edition: Tally = 0
    written_minutes: Minutes | Literal[0] = 0
    by_file: StrictBool = False
    called_at: Moment | None = None
    ended_at: Moment | None = None
    conceded_by: SideOrNone = ""


class Outcome(Section):
    winner: Verdict
    losses: dict[Side, dict[Name, Tally]]


class Report(Section):
    battle: Row
    side: Side
    author: Row
    outcome: Outcome
    left_early: SideOrNone
    edition: Tally
    narrative: Text
    filed_at: Moment
    log: Row | None = None


class Ruling(Section):
    battle: Row
    author: Row
    outcome: Outcome | None
    no_show: SideOrNone
    wrong: Annotated[list[Side], Field(max_length=2)]
    reason: Text
    made_at: Moment


class Party(Section):
    battle: Row
    side: Side
    gave_orders: StrictBool
    computer: StrictBool
    abandoned: StrictBool
    leader: Row | None
    led_since: Moment | None
    waived_at: Moment | None
    proposed: Annotated[list[MomentText], Field(max_length=100)]
    unanswered_since: Moment | None
    claim: Text
    denial: Text
    gave_way_on: Moment | None
    says_unplayed: StrictBool
    report: Row | None
    players_offered: Players | None = None
    game_offered: Annotated[StrictStr, Field(max_length=81)] = ""
    offers: Literal["", "end", "meet", "files"] = ""


class SignUp(Section):
    battle: Row
    user: Row
    side: Side
    seat: Annotated[StrictStr, Field(max_length=220)]


class Remark(Section):
    battle: Row
    author: Row
    side: SideOrNone
    text: Text
    times: Annotated[list[MomentText], Field(max_length=100)]
    at: Moment


class Mission(Section):
    title: Title
    file: Digest
    filename: FileName
    terrain: TerrainName
    red_posture: Posture
    blue_posture: Posture
    forces: Annotated[dict[Side, Fielded], Field(min_length=2)]


class Attachment(Section):
    battle: Row
    file: Digest
    filename: FileName
    reason: Text
    attached_by: Row | None
    attached_at: Moment
    notes: Annotated[list[Text], Field(max_length=500)] = []


class SetUpFile(Section):
    battle: Row
    file: Digest
    filename: FileName
    sent_by: Row
    sent_at: Moment


class TurnFile(Section):
    battle: Row
    edition: Tally
    move: Annotated[Tally, Field(ge=1, le=2000)]
    side: Side
    file: Digest
    filename: FileName
    note: Text
    sent_by: Row
    sent_at: Moment
    owed_since: Moment | None
    hours: Hours
    fetched_at: Moment | None
    returned_at: Moment | None
    fault: Text


class ClockStop(Section):
    stage: Row
    began_at: Moment
    ended_at: Moment


class Screenshot(Section):
    battle: Row
    side: Side
    file: Digest
    filename: FileName
    media_type: Literal["image/png", "image/jpeg", "image/webp"]
    withdrawn: StrictBool


class GameLog(Section):
    battle: Row
    side: Side
    file: Digest
    filename: FileName
    edition: Tally
    sent_by: Row
    answers: dict[Text, Text]
    read_at: Moment
    fingerprint: Digest
    losses: dict[Side, dict[Name, Tally]]
    warnings: list[Text]


class Score(Section):
    log: Row
    name: Title
    side: SideOrNone
    user: Row | None
    kills: Tally
    losses: Tally


class Replay(Section):
    battle: Row
    side: Side
    file: Digest
    filename: FileName
    withdrawn: StrictBool


class RollCorrection(Section):
    battle: Row
    user: Row
    fought: StrictBool


class Award(Section):
    user: Row
    medal: Name
    citation: Annotated[StrictStr, Field(min_length=1, max_length=LONGEST_CITATION)]
    status: Literal["recommended", "withdrawn", "declined", "awarded", "revoked"]
    recommended_by: Row | None
    decided_by: Row | None
    at: Moment
    reason: Text


class Annotation(Section):
    side: Side
    key: Annotated[StrictStr, Field(pattern=f"^{KEY}$")]
    revision: Annotated[Tally, Field(ge=1)]
    stage: Row
    until: Row | None
    kind: Kind
    points: list[Annotated[list[Tally], Field(min_length=2, max_length=2)]]
    text: Text
    color: Color
    author: Row
    drawn_at: Moment
    edited_by: Row | None
    erased_by: Row | None
    erased_at: Moment | None


class Contents(Section):
    format: Literal[1]
    made_at: Moment
    campaign: Campaign
    people: list[Person]
    posts: list[Post]
    situations: list[Situation]
    stages: list[Stage]
    log: list[LogEntry]
    marks: list[Mark]
    decisions: list[Decision]
    sheets: list[Sheet]
    computer_sheets: list[ComputerSheet]
    messages: list[Message]
    battle_settings: Annotated[list[BattleSettings], Field(max_length=1)]
    weeks: list[Week]
    battles: list[Battle]
    reports: list[Report]
    rulings: list[Ruling]
    parties: list[Party]
    sign_ups: list[SignUp]
    remarks: list[Remark]
    missions: list[Mission]
    attachments: list[Attachment]
    screenshots: list[Screenshot]
    set_up_files: list[SetUpFile] = []
    turn_files: list[TurnFile] = []
    clock_stops: list[ClockStop] = []
    game_logs: list[GameLog] = []
    scores: list[Score] = []
    replays: list[Replay] = []
    roll_corrections: list[RollCorrection] = []
    awards: list[Award] = []
    annotations: list[Annotation] = []
