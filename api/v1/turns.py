"""What has happened: turn reports and the log."""

from collections.abc import Iterable
from datetime import datetime

from django.http import Http404, HttpRequest
from ninja import P, PathEx, QueryEx, Router
from pydantic import BaseModel

from api.calls import Slug, seat_in
from api.shapes import MOMENT, Line, about, name_of
from campaign import models
from campaign.history import stories, timeline
from campaign.history.chronicle import chapter_of
from wargame.rulebook.sides import Side

ENTRIES_A_CALL = 200

router = Router(tags=["History"])


class BattleStory(BaseModel):
    """What came of a battle."""

    hex: str = about("The hex by which it is known.", "D4")
    winner: str | None = about("`red`, `blue`, `draw` or `delay`. Null until decided.", "red")
    auto_resolved: bool = about("Whether the dice decided it.", False)
    losses: dict[Side, dict[str, int]] = about("On the map.", {"red": {"T80": 24}, "blue": {}})
    lines: list[Line] = about("Its retreats and advances.")


class UnitStory(BaseModel):
    """What a unit did, and what befell it."""

    id: str = about("The unit’s.", "g1")
    lines: list[Line] = about("In order.")


class FormationStory(BaseModel):
    """A formation's turn."""

    id: str = about("The formation’s.", "guards")
    units: list[UnitStory] = about("Those of its units that have anything to tell.")
    lines: list[Line] = about("Its income and purchases.")


class Correction(BaseModel):
    """A webmaster's edit of the situation."""

    lines: list[Line] = about("What it changed.")
    reason: str = about("As the webmaster gave it.", "A typing mistake in the report.")


class TurnReport(BaseModel):
    """A turn so far, as you may know it."""

    turn: int = about("Its number.", 3)
    finished: bool = about("A finished turn has no secrets, except under fog of war.", True)
    battles: list[BattleStory] = about("Empty until the orders are carried out.")
    formations: list[FormationStory] = about("Your own side’s first.")
    works_lost: list[Line] = about("Works that were abandoned or captured, and the weather.")
    corrections: list[Correction] = about("The edits made during the turn.")
    seed_hash: str = about("The SHA-256 of the dice’s seed.", "9f86d081884c7d65…")
    seed: str | None = about("Null until the turn is finished.", "5c1f0e7ab2d94c38…")


class LogEntry(BaseModel):
    """A line of the campaign's log."""

    id: int = about("Give it as `after` to get what follows.", 41)
    at: datetime = about("When.", MOMENT)
    author: str | None = about("Null for the server.", None)
    text: str = about("What was done.", "The dice for turn 3 are sealed.")


@router.get(
    "/campaigns/{slug:slug}/turns/{int:turn}", response=TurnReport, summary="A turn’s report"
)
def get_turn(
    request: HttpRequest, slug: Slug, turn: PathEx[int, P(description="Its number.", example=3)]
) -> TurnReport:
    seat = seat_in(request, slug)
    turns = {each.number: each for each in timeline.turns_of(seat.campaign)}
    if turn not in turns:
        raise Http404(f"There is no such turn. The latest is {max(turns, default=0)}.")
    told = turns[turn]
    chapter = chapter_of(seat, told)
    return TurnReport(
        turn=turn,
        finished=told.after is not None,
        battles=[_battle(story) for story in stories.battle_stories(seat, chapter)],
        formations=[_formation(story) for story in stories.formation_stories(seat, chapter)],
        works_lost=_lines(stories.tell_works(seat.campaign.scenario, chapter.events)),
        corrections=[
            Correction(lines=_lines(each.lines), reason=each.reason)
            for each in stories.corrections(seat, told)
        ],
        seed_hash=told.seed_hash,
        seed=told.revealed_seed,
    )


@router.get("/campaigns/{slug:slug}/log", response=list[LogEntry], summary="The log")
def get_log(
    request: HttpRequest,
    slug: Slug,
    after: QueryEx[int, P(description="The `id` of the last entry that you have.", ge=0)] = 0,
) -> list[LogEntry]:
    """Oldest first, and 200 at most. Poll with `after` to follow a campaign."""
    log = models.LogEntry.objects.filter(stage__campaign=seat_in(request, slug).campaign)
    entries = log.filter(pk__gt=after).select_related("author").order_by("pk")[:ENTRIES_A_CALL]
    return [LogEntry(id=e.pk, at=e.at, author=name_of(e.author), text=e.text) for e in entries]


def _lines(lines: Iterable[stories.Sentence]) -> list[Line]:
    return [Line(text=line.text, rule=line.rule) for line in lines]


def _battle(story: stories.BattleStory) -> BattleStory:
    return BattleStory(
        hex=str(story.battle.hex),
        winner=story.verdict if story.decided else None,
        auto_resolved=story.simulated,
        losses={side: dict(lost) for side, lost in story.losses.items()},
        lines=_lines(story.lines),
    )


def _formation(story: stories.FormationStory) -> FormationStory:
    units = [UnitStory(id=unit.id, lines=_lines(lines)) for unit, lines in story.units]
    return FormationStory(id=story.key, units=units, lines=_lines(story.lines))
