"""Rolling back: a new branch from an earlier stage. Nothing is deleted."""

from datetime import datetime
from enum import StrEnum

from campaign import clock, times
from campaign.approvals import acts
from campaign.history import timeline
from campaign.history.timeline import Turn
from campaign.models import Campaign, Decision, Situation, Stage, StageKind
from campaign.permissions import Seat, seat_of
from campaign.refusal import Refused
from campaign.storage import situations, slow_work
from combat.battles.postponing import keeping_step
from umpire.archives.downloads import players_who_hold
from umpire.clock import stages
from umpire.clock.resolution import resolve_at_once
from umpire.corrections import carrying_over
from wargame.formats.sections.orders import read_orders
from wargame.formats.turn.record import write_record
from wargame.rulebook.narration.sentences import joined
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.turn import move

GIVEN = {"orders": "orders", "battles": "reports", "ruling": "rulings"}
"""What people give in each kind of stage to which a campaign can go back."""


class Inputs(StrEnum):
    """What becomes of the orders, reports or rulings that were given. Stored with decisions."""

    KEEP = "keep"
    REOPEN = "reopen"
    REPLAY = "replay"


class RollBack(acts.Act):
    name = "roll-back"

    to: int
    inputs: Inputs
    undo_edits: bool = False

    def prepare(self, campaign: Campaign) -> None:
        super().prepare(campaign)
        for stage in campaign.stages.filter(pk=self.to):
            situations.read_stage_ahead(campaign, stage)

    def check(self, seat: Seat) -> None:
        old = self._target(seat)
        if self.inputs is not Inputs.REPLAY:
            return
        if self.undo_edits:
            raise Refused("To resolve a turn again with the same dice, its edits must be kept.")
        if not first_to_resolve_again(seat.campaign, old):
            raise Refused("That turn has not ended, so there is nothing to resolve again.")

    def wording(self, seat: Seat) -> str:
        warning = ""
        if seat.campaign.current.ending and (holders := players_who_hold(seat.campaign)):
            names = joined([str(user) for user in holders])
            warning = f", although {names} took the archive, which holds both sides’ plans"
        return f"roll back {self._whither(seat)}{warning}"

    def carry_out(self, seat: Seat, reason: str) -> None:
        campaign, old, now = seat.campaign, self._target(seat), clock.now()
        news = f"{seat.actor} rolled back {self._whither(seat)}."
        paused = campaign.current.paused_at is not None
        if self.inputs is Inputs.REPLAY:
            _resolve_again(seat, old, now, news, reason)
            return
        new = self._copy(campaign, old, now)
        with keeping_step(seat_of(None, campaign)):
            stages.open_again(new, fresh_deadline(campaign, old), now, paused=paused)
        acts.proclaim(seat, lambda: f"{news} {_what_is_due(new)}", reason)

    def _copy(self, campaign: Campaign, old: Stage, now: datetime) -> Stage:
        stages.go_back_before(campaign, _holder_of_inputs(old), now)
        if old.kind == StageKind.RULING:
            _repeat_as_closed(campaign, _holder_of_inputs(old), now)
        new = _repeat(campaign, old, now)
        carrying_over.clear_what_closing_added(new)
        if self.undo_edits and (edits := edits_made_in(old)):
            new.situation = edits[0].amends or new.situation
            carrying_over.drop_orders_to_absent_units(new)
        if self.inputs is Inputs.REOPEN:
            carrying_over.reopen_orders(new)
            carrying_over.reopen_reports(new)
            if new.kind == StageKind.RULING:
                carrying_over.reopen_rulings(_holder_of_inputs(new))
        return new

    def _target(self, seat: Seat) -> Stage:
        if stage := seat.campaign.stages.filter(pk=self.to, kind__in=GIVEN).first():
            return stage
        raise Refused("Choose a stage of orders, of battles or of waiting for a ruling.")

    def _whither(self, seat: Seat) -> str:
        old = self._target(seat)
        how = {
            Inputs.KEEP: f"keeping the {GIVEN[old.kind]} given",
            Inputs.REOPEN: f"reopening the {GIVEN[old.kind]} given",
            Inputs.REPLAY: "to resolve it again with all that was given",
        }[self.inputs]
        edits = " and undoing the edits made in it" if self.undo_edits else ""
        return f"from “{seat.campaign.current}” to “{old}”, {how}{edits}"


def roll_back(
    seat: Seat, to: int, inputs: Inputs, reason: str, *, stage_id: int, undo_edits: bool = False
) -> Decision:
    """`stage_id` is the stage that was current when the form was shown."""
    act = RollBack(to=to, inputs=inputs, undo_edits=undo_edits)
    return acts.perform(seat, act, reason, stage_id=stage_id)


def first_to_resolve_again(campaign: Campaign, stage: Stage) -> Stage | None:
    """Moves that would come out the same are left to stand, so that their battles' reports do."""
    turn = _turn_of(campaign, stage)
    if stage.kind == StageKind.ORDERS and turn.battles and _moves_differ(campaign, turn):
        return stage
    return turn.battles if turn.after else None


def fresh_deadline(campaign: Campaign, old: Stage) -> datetime:
    """As for a stage that opened now, but never sooner than it was."""
    assert old.deadline
    return max(old.deadline, stages.deadline_for(campaign, old.kind, clock.now()))


def edits_made_in(stage: Stage) -> list[Situation]:
    edits = situations.edits_in(stage)
    if stage.kind == StageKind.RULING:
        return edits[len(situations.edits_in(_holder_of_inputs(stage))) :]
    return edits


def _resolve_again(seat: Seat, old: Stage, now: datetime, news: str, reason: str) -> None:
    campaign, paused = seat.campaign, bool(seat.campaign.current.paused_at)
    turn, first = _turn_of(campaign, old), first_to_resolve_again(campaign, old)
    assert first
    stages.go_back_before(campaign, first, now)
    if first.kind == StageKind.ORDERS:
        # Whoever missed the deadline has still missed it, and no one else has.
        missed = first.deadline and first.closed_at and first.deadline <= first.closed_at
        deadline = (missed and first.deadline) or fresh_deadline(campaign, first)
        stages.open_again(_repeat(campaign, first, now), deadline, now)
        news += " Its moves now come out differently, so its battles are declared anew."
    else:
        for stage in turn.stages[1:]:
            _repeat_as_closed(campaign, stage, now)
        news += f" It keeps its dice, whose seed is {campaign.current.seed}."
    acts.proclaim(seat, news, reason)
    if not resolve_at_once(seat, paused=paused):
        raise Refused("The turn could not be resolved again, so nothing was changed.")


def _repeat(campaign: Campaign, old: Stage, now: datetime) -> Stage:
    new = stages.repeat(campaign, old, now)
    carrying_over.copy_inputs(old, new)
    return new


def _repeat_as_closed(campaign: Campaign, old: Stage, now: datetime) -> None:
    """If the turn got new dice at that stage, the new branch must publish their hash too."""
    earlier, new = campaign.current, _repeat(campaign, old, now)
    if new.seed != earlier.seed:
        stages.seal(new)


def _turn_of(campaign: Campaign, stage: Stage) -> Turn:
    last = timeline.end_of_branch(stage) if stage.undone else None
    return next(turn for turn in timeline.turns_of(campaign, up_to=last) if stage in turn.stages)


def _moves_differ(campaign: Campaign, turn: Turn) -> bool:
    """They can only after a fix to the rules."""
    assert turn.battles
    scenario, declared = campaign.scenario, situations.unedited(turn.battles)
    start, seed = turn.orders.situation, turn.orders.seed

    def compare() -> bool:
        position = situations.whole_truth(campaign, turn.orders)[0].position
        afresh = move(scenario.rules, position, read_orders(declared.inputs), Dice(seed))
        assert turn.battles
        return write_record(*afresh) != write_record(
            *situations.as_resolved(campaign, turn.battles)
        )

    return slow_work.if_large(scenario, ("compare", start.pk, declared.pk, seed), compare)


def _holder_of_inputs(stage: Stage) -> Stage:
    """Rulings are stored with their battles, in the stage before the wait for them."""
    return stage.parent if stage.kind == StageKind.RULING and stage.parent else stage


def _what_is_due(stage: Stage) -> str:
    assert stage.deadline
    if stage.paused_at:
        return "The campaign is still paused."
    return f"The {GIVEN[stage.kind]} are now due by {times.moment(stage.deadline)}."
