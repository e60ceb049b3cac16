"""An archive's rows for battles: their settings, missions, reports and files."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt, StrictStr

from umpire.archives.format.values import (
    Cap,
    Digest,
    Fielded,
    FileName,
    GameKey,
    Hours,
    Minutes,
    Moment,
    MomentText,
    Players,
    Row,
    SideOrNone,
    Tally,
    Text,
    TimeOfDay,
    Title,
)
from wargame.formats.fields import Name, Section, TerrainName
from wargame.formats.sections.results import Verdict
from wargame.rulebook.rules.numbers import Posture
from wargame.rulebook.sides import Side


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
