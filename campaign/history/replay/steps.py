"""The steps of a replay: the start, then each turn's edits, moves and results."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from campaign.history.timeline import Turn, turns_of
from campaign.models import Campaign, Situation, Stage
from campaign.storage.situations import unedited


class Part(StrEnum):
    """These are in addresses."""

    START = "start"
    EDITS = "edits"
    MOVES = "moves"
    LATE_EDITS = "late-edits"
    RESULTS = "results"
    ENDED = "ended"
    """The campaign was stopped in mid-turn."""


TITLES = {
    Part.START: "The start",
    Part.EDITS: "Turn {}: edits before the moves",
    Part.MOVES: "Turn {}: the moves",
    Part.LATE_EDITS: "Turn {}: edits after the moves",
    Part.RESULTS: "Turn {}: the results",
    Part.ENDED: "Turn {}: the end",
}


@dataclass(frozen=True)
class Step:
    """`stage` is the one whose map it shows, and `previous` the turn before its own."""

    part: Part
    turn: Turn
    previous: Turn | None
    stage: Stage

    @property
    def name(self) -> str:
        """Such as "3-moves". It holds no id, so a link still works after a rollback."""
        return self.part if self.part is Part.START else f"{self.turn.number}-{self.part}"

    @property
    def title(self) -> str:
        return TITLES[self.part].format(self.turn.number)

    @property
    def is_edit(self) -> bool:
        return self.part in (Part.EDITS, Part.LATE_EDITS)

    @property
    def situation(self) -> Situation:
        """Edits that follow one another are one step."""
        return self.stage.situation if self.is_edit else unedited(self.stage)


def steps_of(campaign: Campaign, turns: list[Turn] | None = None) -> list[Step]:
    """On the current branch, as far as play has gone."""
    turns = turns or turns_of(campaign)
    steps = [Step(Part.START, turns[0], None, turns[0].orders)]
    for previous, turn in zip([None, *turns], turns, strict=False):
        steps += (Step(part, turn, previous, stage) for part, stage in _parts(campaign, turn))
    return steps


def thinned(steps: list[Step], most: int) -> list[Step]:
    """With only the turns' results if there are too many, and then only every so many of those."""
    if len(steps) <= most:
        return steps
    kept = [steps[0], *(each for each in steps[1:-1] if each.part is Part.RESULTS), steps[-1]]
    count = min(len(kept), most)
    return [kept[number * (len(kept) - 1) // (count - 1)] for number in range(count)]


def _parts(campaign: Campaign, turn: Turn) -> Iterator[tuple[Part, Stage]]:
    if turn.orders.situation.amends_id:
        yield Part.EDITS, turn.orders
    if turn.battles:
        yield Part.MOVES, turn.battles
        if turn.stages[-1].situation.amends_id:
            yield Part.LATE_EDITS, turn.stages[-1]
    if turn.after:
        yield Part.RESULTS, turn.after
    if turn.cut_short:
        yield Part.ENDED, campaign.current
