"""A webmaster's hand on the clock."""

from campaign import acts, clock
from campaign.models import Campaign, Decision, Verdict
from campaign.refusal import Refused
from campaign.seats import Seat
from umpire.resolution import GRACE, resolve_at_once


class ResolveNow(acts.Act):
    name = "resolve-now"

    def check(self, seat: Seat) -> None:
        stage = seat.campaign.current
        if not stage.deadline:
            raise Refused("This stage has no deadline, so there is nothing to resolve.")
        if not stage.paused_at and stage.deadline <= clock.now() < stage.deadline + GRACE:
            raise Refused("The deadline has only just passed. The clock will act in a moment.")

    def wording(self, seat: Seat) -> str:
        return f"resolve {seat.campaign.current} now"

    def carry_out(self, seat: Seat, reason: str) -> None:
        stage = seat.campaign.current
        seat.log(f"{seat.actor} called for {stage} to be resolved now. Reason: {reason}")
        resolve_at_once(seat)


def resolve_now(seat: Seat, stage_id: int, reason: str) -> Decision:
    decision = acts.perform(seat, ResolveNow(), reason, stage_id=stage_id)
    if decision.verdict == Verdict.DONE and Campaign.objects.filter(stage=stage_id).exists():
        raise Refused("It could not be resolved, and nothing was changed.")
    return decision
