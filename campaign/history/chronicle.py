"""Load the events and battles of a campaign's turns, as far as the reader may know them."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from campaign.cache import memoized
from campaign.history.strength import losses_in
from campaign.history.summaries import PositionSummary, Source, annals_of, muster_of
from campaign.history.timeline import Turn, turns_of
from campaign.models import Stage
from campaign.permissions import Seat
from campaign.storage.situations import is_over, known, unedited
from wargame.rulebook.forces.units import Holdings
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle
from wargame.rulebook.state.events import Events, What

OUTCOMES = {What.BATTLE_DECIDED, What.BATTLE_SIMULATED, What.DESTROYED}


@dataclass(frozen=True)
class Chapter:
    """One turn. Its `events` are in order, with the webmaster's edits among them."""

    turn: Turn
    events: Events
    battles: tuple[Battle, ...]
    results: Events
    """Those of the events that finished the turn."""
    moved: PositionSummary | None
    end: PositionSummary | None
    content: Hashable
    """All that decides its events and summaries, as the key to what is made of them."""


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
        content = reader, tuple((annals[s].digest, s.turn_is_over) for s in sources_of(turn))
        if not turn.battles:
            return Chapter(turn, events, (), (), None, None, content)
        moves = annals[resolved[turn.battles]]
        if not turn.after:
            return Chapter(turn, events, moves.battles, (), moves.muster, None, content)
        end = annals[resolved[turn.after]]
        return Chapter(turn, events, moves.battles, end.events, moves.muster, end.muster, content)

    reader = seat.campaign.scenario, seat.side, seat.campaign.keeps_secrets
    annals = annals_of(seat, {source for turn in turns for source in sources_of(turn)})
    return [chapter(turn) for turn in turns]


def milestones_of(seat: Seat, chronicle: Sequence[Chapter]) -> list[PositionSummary]:
    """The start, and then the end of each finished turn."""
    start = muster_of(seat.campaign.scenario, known(seat, chronicle[0].turn.orders).position)
    return [start, *(chapter.end for chapter in chronicle if chapter.end)]


@memoized(lambda _: 2000, lambda chapter: chapter.content)
def losses_by_side(chapter: Chapter) -> dict[Side, Holdings]:
    """In the whole turn, since ships and aircraft also fight while they move."""
    return {side: losses_in(e for e in chapter.events if e.side is side) for side in Side}


@memoized(lambda events: 500 + 8 * len(events), lambda chapter: chapter.content)
def outcomes_in(chapter: Chapter) -> Events:
    """The few of its events that a whole campaign's tallies count."""
    return tuple(event for event in chapter.events if event.what in OUTCOMES)
