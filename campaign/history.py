"""A campaign's past: its stages, and the turns that they make up."""

from dataclasses import dataclass

from campaign.models import Campaign, Stage, StageKind
from campaign.refusal import Refused
from campaign.seats import Seat
from campaign.situations import known
from wargame.formats.json_text import Json
from wargame.formats.turn_file import write_turn_file


@dataclass(frozen=True)
class Turn:
    """A turn's stages so far. `after` is the stage that its end opened."""

    number: int
    orders: Stage
    battles: Stage | None
    after: Stage | None


def stages_of(campaign: Campaign, *, with_situations: bool = False) -> list[Stage]:
    """The current stage and its ancestors, oldest first."""
    rows = campaign.stages.select_related("situation") if with_situations else campaign.stages.all()
    by_id = {stage.pk: stage for stage in rows}
    line = [by_id[campaign.current.pk]]
    while line[-1].parent_id:
        line.append(by_id[line[-1].parent_id])
    return line[::-1]


def turns_of(campaign: Campaign, *, with_situations: bool = False) -> list[Turn]:
    stages = stages_of(campaign, with_situations=with_situations)
    starts = [s for s in stages if s.kind in (StageKind.ORDERS, StageKind.OVER)]
    battles = {s.turn: s for s in stages if s.kind == StageKind.BATTLES}
    return [
        Turn(start.turn, start, battles.get(start.turn), after)
        for start, after in zip(starts, [*starts[1:], None], strict=True)
        if start.kind == StageKind.ORDERS
    ]


def turn_file(seat: Seat, turn: Turn) -> Json:
    """A finished turn, which `fulda adjudicate` resolves just as the site did."""
    if not (turn.battles and turn.after):
        raise Refused("A turn's file holds its orders and dice, so it is secret until it ends.")
    start = write_turn_file(seat.campaign.scenario.rules, known(seat, turn.orders).position)
    ending = turn.after.situation
    given: Json = turn.battles.situation.inputs | ending.inputs
    return start | given | {"rules_version": ending.rules_version, "seed": turn.orders.seed}
