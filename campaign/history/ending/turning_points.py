"""Pick the few turns on which a campaign turned, from its scores and events."""

from collections.abc import Iterator, Sequence
from operator import countOf
from typing import NamedTuple

from campaign.history.chronicle import Chapter, losses_by_side, outcomes_in
from campaign.history.news.highlights import name_of, odds_overcome, where
from campaign.history.summaries import PositionSummary
from wargame.rulebook.narration.sentences import counted, joined
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.events import What

MOST_TURNS, MOST_NAMES = 4, 4


class Reason(NamedTuple):
    turn: int
    title: str
    text: str


def turning_points(
    scenario: Scenario, start: PositionSummary, chronicle: Sequence[Chapter], winner: Side | None
) -> dict[int, list[Reason]]:
    """By turn, in order. The weightiest reasons choose the turns, and come first in each."""
    ends = {0: start} | {each.turn.number: each.end for each in chronicle if each.end}
    finished = [each for each in chronicle if each.end]
    leads = list(_changes_of_lead(scenario, ends, winner))
    found: dict[int, list[Reason]] = {}
    for reason in (
        *leads[-1:],
        *_high_water(scenario, ends, winner),
        *_first_objective(scenario, ends),
        *_bloodiest(scenario, finished),
        *_greatest_upset(scenario, finished),
        *reversed(leads[:-1]),
    ):
        if reason.turn in found or len(found) < MOST_TURNS:
            found.setdefault(reason.turn, []).append(reason)
    return dict(sorted(found.items()))


def _held(summary: PositionSummary, side: Side) -> int:
    return countOf(summary.holders.values(), side)


def _changes_of_lead(
    scenario: Scenario, ends: dict[int, PositionSummary], winner: Side | None
) -> Iterator[Reason]:
    victory, last = scenario.victory, max(ends)
    leaders = {turn: victory.leader(each.progress) for turn, each in ends.items()}
    changes = [turn for turn in ends if turn and leaders[turn] is not leaders[turn - 1]]
    for turn in changes:
        side, total = leaders[turn], counted(len(victory.objectives), "objective")
        text = f"{scenario.side_names[side]} went ahead, with {_held(ends[turn], side)} of {total}"
        if turn == changes[-1] and side is winner:
            kept = ", and never lost the lead" * (turn < last)
            yield Reason(turn, "The decisive turn", f"{text}{kept}.")
        else:
            yield Reason(turn, "The lead changes", f"{text}.")


def _high_water(
    scenario: Scenario, ends: dict[int, PositionSummary], winner: Side | None
) -> Iterator[Reason]:
    """When each side that gained any objectives first held its most, the loser's first."""
    for side in sorted(Side, key=lambda side: side is winner):
        held = {turn: _held(each, side) for turn, each in ends.items()}
        if turn := max(held, key=held.__getitem__):
            name, most = scenario.side_names[side], counted(held[turn], "objective")
            if side is winner:
                yield Reason(turn, "The furthest advance", f"{name} first held {most}, its most.")
            else:
                yield Reason(turn, "The high-water mark", f"{name} held {most}, and never more.")


def _first_objective(scenario: Scenario, ends: dict[int, PositionSummary]) -> Iterator[Reason]:
    for turn, end in ends.items():
        if taken := [h for h, side in end.holders.items() if ends[0].holders.get(h) is not side]:
            names = [name_of(scenario, hex) for hex in taken[:MOST_NAMES]]
            names += [f"{len(taken) - MOST_NAMES} more"] * bool(taken[MOST_NAMES:])
            title = f"The first objective{'s fall' if taken[1:] else ' falls'}"
            yield Reason(turn, title, f"{joined(names)} changed hands.")
            return


def _bloodiest(scenario: Scenario, finished: Sequence[Chapter]) -> Iterator[Reason]:
    worth = scenario.rules.worth
    lost = {each.turn.number: sum(map(worth, losses_by_side(each).values())) for each in finished}
    if any(lost.values()):
        turn = max(lost, key=lost.__getitem__)
        share = f"{lost[turn] / sum(lost.values()):.0%} of all that the war cost"
        text = f"The two sides lost equipment worth {counted(lost[turn], 'point')}, {share}."
        yield Reason(turn, "The costliest turn", text)


def _greatest_upset(scenario: Scenario, finished: Sequence[Chapter]) -> Iterator[Reason]:
    upsets = []
    for chapter in finished:
        outcomes = outcomes_in(chapter)
        winners = {e.hex: e.side for e in outcomes if e.what is What.BATTLE_DECIDED}
        no_shows = {e.hex for e in outcomes if e.what is What.BATTLE_SIMULATED and e.side}
        for battle in (each for each in chapter.battles if each.hex not in no_shows):
            if (side := winners.get(battle.hex)) and (odds := odds_overcome(battle, side)):
                upsets.append((odds, chapter.turn.number, side, battle.hex))
    if upsets:
        odds, turn, side, hex = max(upsets)
        text = f"{scenario.side_names[side]} won {where(scenario, hex)}, outmatched {odds:g} to 1."
        yield Reason(turn, "The greatest upset", text)
