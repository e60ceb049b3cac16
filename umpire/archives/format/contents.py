"""The whole of campaign.json: a list of rows for each table."""

from typing import Annotated, Literal

from pydantic import Field

from umpire.archives.format.battles import (
    Attachment,
    Battle,
    BattleSettings,
    ClockStop,
    GameLog,
    Mission,
    Party,
    Remark,
    Replay,
    Report,
    RollCorrection,
    Ruling,
    Score,
    Screenshot,
    SetUpFile,
    SignUp,
    TurnFile,
    Week,
)
from umpire.archives.format.campaigns import (
    Annotation,
    Award,
    Campaign,
    ComputerSheet,
    Decision,
    LogEntry,
    Mark,
    Message,
    Person,
    Post,
    Sheet,
    Situation,
    Stage,
)
from umpire.archives.format.values import Moment
from wargame.formats.fields import Section

FORMAT = 1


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
