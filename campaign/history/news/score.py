"""Who holds the objectives after a turn, and who is ahead."""

from collections.abc import Mapping
from dataclasses import dataclass
from operator import countOf
from typing import NamedTuple

from campaign.history.news.highlights import name_of
from campaign.history.outcome import Outcome, outcome_at
from campaign.permissions import Seat
from campaign.storage.situations import known
from wargame.rulebook.map.hexes import Hex
from wargame.rulebook.narration.sentences import counted
from wargame.rulebook.scenario.definition import Scenario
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
    control = known(seat, campaign.current).position.control
    holders = {hex: control[hex] for hex in campaign.scenario.victory.objectives if hex in control}
    outcome = outcome_at(seat, campaign.current)
    return score_of(campaign.scenario, holders, holders, fog=campaign.under_fog, outcome=outcome)


def score_of(
    scenario: Scenario,
    before: Mapping[Hex, Side],
    after: Mapping[Hex, Side],
    *,
    fog: bool,
    outcome: Outcome | None,
) -> Score | None:
    """None in a scenario with no objectives."""
    victory, names = scenario.victory, scenario.side_names
    if not victory.objectives:
        return None
    held = {side: countOf(after.values(), side) for side in Side}
    objectives = [
        Objective(name_of(scenario, hex), after.get(hex), after.get(hex) is not before.get(hex))
        for hex in victory.objectives
    ]
    if len(objectives) > MOST_LISTED:
        objectives = [each for each in objectives if each.changed][:MOST_LISTED]
    leader, total = victory.leader_by(after), counted(len(victory.objectives), "objective")
    terms = f"{'As far as is known, ' * fog}{names[Side.RED]} holds {held[Side.RED]} of {total}."
    if not outcome:
        terms += f" It needs {victory.red_needs} at the end of turn {victory.last_turn}."
    elif outcome.played_out and not outcome.outright:
        terms += f" It needed {victory.red_needs}."
    return Score(
        [Tally(side, held[side], held[side] - countOf(before.values(), side)) for side in Side],
        objectives,
        outcome.words if outcome else f"{names[leader]} {'seems to be' if fog else 'is'} winning.",
        terms,
    )
