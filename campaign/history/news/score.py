"""Who holds the objectives after a turn, and who is ahead."""

from collections.abc import Mapping
from dataclasses import dataclass
from operator import countOf
from typing import NamedTuple

from campaign.history.news.highlights import name_of
from campaign.history.outcome import Outcome, outcome_at
from campaign.permissions import Seat
from campaign.storage.situations import known
from wargame.rulebook.map.places import Place
from wargame.rulebook.narration.sentences import counted
from wargame.rulebook.narration.victory import still_needed, was_needed
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.scenario.victory import Progress
from wargame.rulebook.sides import Side

MOST_LISTED = 12


class Tally(NamedTuple):
    side: Side
    held: int
    change: int


class Objective(NamedTuple):
    name: str
    holder: Side | None
    changed: bool


@dataclass(frozen=True)
class Score:
    """`standing` says who is ahead, and `terms` why. Of many objectives, it lists the changed."""

    tallies: list[Tally]
    objectives: list[Objective]
    standing: str
    terms: str


def score_now(seat: Seat) -> Score | None:
    """As the reader knows it in the current stage, with no change marked."""
    campaign = seat.campaign
    now = campaign.scenario.victory.progress(known(seat, campaign.current).position)
    outcome = outcome_at(seat, campaign.current)
    return score_of(campaign.scenario, now.holders, now, fog=campaign.under_fog, outcome=outcome)


def score_of(
    scenario: Scenario,
    before: Mapping[Place, Side],
    now: Progress,
    *,
    fog: bool,
    outcome: Outcome | None,
) -> Score | None:
    """None in a scenario with no objectives."""
    victory, names, after = scenario.victory, scenario.side_names, now.holders
    if not victory.objectives:
        return None
    held = {side: countOf(after.values(), side) for side in Side}
    objectives = [
        Objective(name_of(scenario, hex), after.get(hex), after.get(hex) is not before.get(hex))
        for hex in victory.objectives
    ]
    if len(objectives) > MOST_LISTED:
        objectives = [each for each in objectives if each.changed][:MOST_LISTED]
    leader, total = victory.leader(now), counted(len(victory.objectives), "objective")
    terms = f"{'As far as is known, ' * fog}{names[Side.RED]} holds {held[Side.RED]} of {total}."
    if not outcome:
        terms += f" {still_needed(scenario, now)}"
    elif outcome.played_out and not outcome.outright:
        terms += f" {was_needed(scenario, now)}"
    return Score(
        [Tally(side, held[side], held[side] - countOf(before.values(), side)) for side in Side],
        objectives,
        outcome.words if outcome else f"{names[leader]} {'seems to be' if fog else 'is'} winning.",
        terms,
    )
