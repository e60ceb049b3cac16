"""A campaign's past: its stages, and the turns that they make up."""

import json
from dataclasses import dataclass

from campaign.models import Campaign, Situation, Stage, StageKind
from campaign.permissions import Seat
from campaign.refusal import Refused
from campaign.storage.dice import published_hash
from campaign.storage.situations import as_opened, edits_in, unedited
from wargame.formats.json_text import Json
from wargame.formats.sections.orders import read_orders, write_orders
from wargame.formats.sections.outcome import write_outcome
from wargame.formats.turn.record import read_happenings
from wargame.formats.turn.turn_file import write_turn_file
from wargame.rulebook.forces.orders import Orders
from wargame.rulebook.options.stacks.option import as_they_showed

BULKY = ("situation__record", "situation__inputs")
"""A year of these is many megabytes, so each is fetched only if it is read."""


@dataclass(frozen=True)
class Turn:
    """A turn's stages so far. `after` is the stage that its end opened, if it was played out."""

    number: int
    orders: Stage
    battles: Stage | None
    after: Stage | None
    ruling: Stage | None = None
    cut_short: bool = False
    """The campaign was ended during it."""

    @property
    def stages(self) -> list[Stage]:
        return [stage for stage in (self.orders, self.battles, self.ruling) if stage]

    @property
    def edits_before_orders(self) -> list[Situation]:
        return edits_in(self.orders)

    @property
    def edits_after_moves(self) -> list[Situation]:
        """A wait for a ruling goes on from the battles' situation, so it has their edits too."""
        return edits_in(self.stages[-1]) if self.battles else []

    @property
    def revealed_seed(self) -> str | None:
        """Its last stage's, since a rollback can give a turn new dice after its moves."""
        return self.stages[-1].seed if self.after else None

    @property
    def seed_hash(self) -> str:
        return published_hash(*self.stages)


def stages_of(campaign: Campaign, *, up_to: Stage | None = None) -> list[Stage]:
    """The current stage, or one that may have been undone, and its ancestors, oldest first."""
    rows = campaign.stages.select_related("situation").defer(*BULKY)
    by_id = {stage.pk: stage for stage in rows}
    line = [by_id[(up_to or campaign.current).pk]]
    while line[-1].parent_id:
        line.append(by_id[line[-1].parent_id])
    return line[::-1]


def turns_of(campaign: Campaign, *, up_to: Stage | None = None) -> list[Turn]:
    stages = stages_of(campaign, up_to=up_to)
    starts = [s for s in stages if not s.battles_stage_id]
    battles = {s.turn: s for s in stages if s.kind == StageKind.BATTLES}
    rulings = {s.turn: s for s in stages if s.kind == StageKind.RULING}
    opened = {s.turn: s for s in reversed(starts)}
    cut_short = stages[-1].turn if stages[-1].ending else None
    return [
        Turn(n, start, battles.get(n), opened.get(n + 1), rulings.get(n), n == cut_short)
        for n, start in ((start.turn, start) for start in starts if start.kind != StageKind.OVER)
    ]


def loose_ends(campaign: Campaign) -> list[Stage]:
    """The last stage of each branch that was undone, the latest first."""
    ends = campaign.stages.filter(undone=True, children=None)
    # An end that gave way to more turns took no play with it.
    return list(ends.exclude(kind=StageKind.OVER, parent__undone=False).order_by("-pk"))


def stage_after(campaign: Campaign, stage: Stage) -> Stage | None:
    """The next in the history, or from an undone stage the next of its latest try."""
    if stage == campaign.current:
        return None
    return stage.children.filter(undone=stage.undone).order_by("pk").last()


def end_of_branch(stage: Stage) -> Stage:
    """How far play went from an undone stage. Where it forked, this follows the latest try."""
    while later := stage.children.order_by("pk").last():
        stage = later
    return stage


def orders_of(turn: Turn) -> Orders:
    """Both sides' orders in a finished turn. Never show them under fog of war."""
    middle, end = map(unedited, _halves(turn))
    orders = read_orders(middle.inputs)
    if not orders.regroupings:
        return orders
    return as_they_showed(orders, read_happenings(json.loads(end.record))[1])


def turn_file(seat: Seat, turn: Turn) -> Json:
    """A finished turn's record, for `fulda adjudicate` and `fulda verify`.

    Its hash and outcome are read from storage. Worked out afresh, they would prove nothing.
    """
    if seat.campaign.keeps_secrets:
        why = "Under fog of war" if seat.campaign.under_fog else "With the nations' sheets in it"
        raise Refused(f"{why}, a turn's file is secret until the campaign ends.")
    middle, end = map(unedited, _halves(turn))
    start = write_turn_file(seat.campaign.scenario.rules, as_opened(seat, turn.orders).position)
    versions = {"rules_version": end.rules_version}
    if middle.rules_version != end.rules_version:
        versions["moves_rules_version"] = middle.rules_version
    given: Json = middle.inputs | end.inputs
    if given.pop("regroupings", None):
        given |= write_orders(orders_of(turn))
    halves = {"before_orders": turn.edits_before_orders, "before_results": turn.edits_after_moves}
    if edits := {when: [edit.inputs for edit in made] for when, made in halves.items() if made}:
        given["edits"] = edits
    dice = {"seed": turn.revealed_seed, "seed_hash": turn.seed_hash}
    moves, ending = (as_opened(seat, stage) for stage in _halves(turn))
    outcome = write_outcome(moves.moved, moves.events, ending.position, ending.events)
    return start | versions | given | dice | {"outcome": outcome}


def _halves(turn: Turn) -> tuple[Stage, Stage]:
    """The stages that a finished turn's two resolutions opened."""
    if not (turn.battles and turn.after):
        raise Refused("A turn's file holds its orders and dice, so it is secret until it ends.")
    return turn.battles, turn.after
