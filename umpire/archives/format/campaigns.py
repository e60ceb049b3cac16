"""An archive's rows for the campaign, its people, its stages and their orders."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt, StrictStr

from campaign.maps.annotations.figures import KEY
from personnel.models import LONGEST_CITATION
from umpire.archives.format.values import Hours, Moment, Row, SideOrNone, Tally, Text, Title
from wargame.cartography.overlays.annotations import Color, Kind
from wargame.computer.levels import Level
from wargame.formats.fields import Name, Section
from wargame.formats.json_text import Json
from wargame.rulebook.sides import Side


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
