"""Load the events and battles of a campaign's turns, as far as the reader may know them."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.history.summaries import PositionSummary, Source, annals_of, muster_of
from campaign.history.timeline import Turn, turns_of
from campaign.models import Stage
from campaign.permissions import Seat
from campaign.storage.situations import is_over, known, unedited
from wargame.rulebook.state.battle import Battle
from wargame.rulebook.state.events import Events


@dataclass(frozen=True)
class Chapter:
    """One turn. Its `events` are in order, with the webmaster's edits among them."""

    turn: Turn
    events: Events
    battles: tuple[Battle, ...]
    results: Events
    """Those of the events that finished the turn."""
    end: PositionSummary | None


def chronicle_of(seat: Seat) -> list[Chapter]:
    return chapters_of(seat, turns_of(seat.campaign))


def chapter_of(seat: Seat, turn: Turn) -> Chapter:
    return chapters_of(seat, [turn])[0]


def chapters_of(seat: Seat, turns: Sequence[Turn]) -> list[Chapter]:
    halves = (stage for turn in turns for stage in (turn.battles, turn.after) if stage)
    resolved = {each: Source(unedited(each).pk, is_over(seat.campaign, each)) for each in halves}

    def sources_of(turn: Turn) -> list[Source]:
        """Only fog of war keeps any of an edit secret."""
        return [
            *(Source(edit.pk, turn_is_over=True) for edit in turn.edits_before_orders),
            *opening(turn.battles),
            *(Source(edit.pk, turn_is_over=True) for edit in turn.edits_after_moves),
            *opening(turn.after),
        ]

    def opening(stage: Stage | None) -> list[Source]:
        return [resolved[stage]] if stage else []

    def chapter(turn: Turn) -> Chapter:
        events = tuple(event for each in sources_of(turn) for event in annals[each].events)
        battles = annals[resolved[turn.battles]].battles if turn.battles else ()
        if not turn.after:
            return Chapter(turn, events, battles, (), None)
        end = annals[resolved[turn.after]]
        return Chapter(turn, events, battles, end.events, end.muster)

    annals = annals_of(seat, {source for turn in turns for source in sources_of(turn)})
    return [chapter(turn) for turn in turns]


def milestones_of(seat: Seat, chronicle: Sequence[Chapter]) -> list[PositionSummary]:
    """The start, and then the end of each finished turn."""
    start = muster_of(seat.campaign.scenario, known(seat, chronicle[0].turn.orders).position)
    return [start, *(chapter.end for chapter in chronicle if chapter.end)]
