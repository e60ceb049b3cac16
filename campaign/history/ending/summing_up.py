"""The whole campaign summed up: who won and why, its turning points and its cost."""

from dataclasses import dataclass
from typing import NamedTuple

from campaign.history.chronicle import Chapter, chronicle_of, milestones_of
from campaign.history.ending.cost import Cost, cost_of
from campaign.history.ending.entries import Entry, entry_of
from campaign.history.ending.turning_points import Reason, turning_points
from campaign.history.news.front_page import last_headline
from campaign.history.news.score import Score, score_of
from campaign.history.outcome import reason_for_ending
from campaign.history.overview import Overview, overview_of
from campaign.history.replay.steps import steps_of
from campaign.history.summaries import muster_of
from campaign.permissions import Seat
from campaign.storage.situations import known


class TurningPoint(NamedTuple):
    entry: Entry
    reasons: list[Reason]


@dataclass(frozen=True)
class SummingUp:
    """`headline` is empty while the campaign goes on. The score's changes are since the start."""

    chronicle: list[Chapter]
    overview: Overview
    headline: str
    reason: str
    score: Score | None
    turning_points: list[TurningPoint]
    cost: Cost
    last_step: str

    @property
    def turns_played(self) -> int:
        return sum(bool(chapter.end) for chapter in self.chronicle)


def summing_up_of(seat: Seat) -> SummingUp:
    campaign, scenario, chronicle = seat.campaign, seat.campaign.scenario, chronicle_of(seat)
    overview, start = overview_of(seat, chronicle), milestones_of(seat, chronicle)[0]
    outcome, now = overview.outcome, muster_of(scenario, known(seat, campaign.current).position)
    turning = turning_points(scenario, start, chronicle, outcome.winner if outcome else None)
    return SummingUp(
        chronicle,
        overview,
        last_headline(scenario, chronicle[-1].turn.number, outcome) if outcome else "",
        reason_for_ending(campaign.current, outcome) if outcome else "",
        score_of(scenario, start.holders, now.progress, fog=campaign.under_fog, outcome=outcome),
        [TurningPoint(entry_of(seat, chronicle[:turn]), why) for turn, why in turning.items()],
        cost_of(scenario, chronicle, overview),
        steps_of(campaign, [chapter.turn for chapter in chronicle])[-1].name,
    )


def entries_of(seat: Seat, chronicle: list[Chapter]) -> list[Entry]:
    """One for each turn whose orders were carried out."""
    return [
        entry_of(seat, chronicle[max(number - 1, 0) : number + 1])
        for number, chapter in enumerate(chronicle)
        if chapter.turn.battles
    ]
