"""A webmaster's hand on the clock. Only what takes time away could favor a side."""

from datetime import datetime, timedelta

from campaign import acts, clock, times
from campaign.models import Campaign, Decision, StageKind, Verdict
from campaign.refusal import Refused
from campaign.seats import Seat
from combat.postponing import OF_THE_CLOCK, keeping_step
from umpire.owing import anyone_owes
from umpire.resolution import GRACE, resolve_at_once, think_ahead
from umpire.stages import deadline_for
from wargame.rulebook.forces import Side
from wargame.rulebook.week import SHORTEST_STAGE

LEAST_NOTICE = timedelta(hours=1)
LONGEST_EXTENSION = timedelta(days=120)


class Pause(acts.Act):
    name = "pause"

    def check(self, seat: Seat) -> None:
        _deadline(seat)
        if seat.campaign.current.paused_at:
            raise Refused("The campaign is already paused.")

    def wording(self, seat: Seat) -> str:
        return "pause the campaign"

    def could_favor(self, seat: Seat, side: Side) -> bool:
        return _deadline(seat) <= clock.now()

    def carry_out(self, seat: Seat, reason: str) -> None:
        stage = seat.campaign.current
        stage.paused_at = clock.now()
        stage.save(update_fields=["paused_at"])
        seat.recall(*OF_THE_CLOCK)
        news = f"{seat.actor} paused the campaign. No deadline passes until it resumes."
        acts.proclaim(seat, news, reason)


class Resume(acts.Act):
    name = "resume"

    def check(self, seat: Seat) -> None:
        if not seat.campaign.current.paused_at:
            raise Refused("The campaign is not paused.")

    def wording(self, seat: Seat) -> str:
        return "resume the campaign"

    def could_favor(self, seat: Seat, side: Side) -> bool:
        return False

    def carry_out(self, seat: Seat, reason: str) -> None:
        _set_deadline(seat, deadline_on_resuming(seat.campaign), "resumed the campaign", reason)
        stage = seat.campaign.current
        # The last ruling would have ended the turn, had it not been made in the pause.
        if stage.kind == StageKind.RULING and not (stage.reopened or anyone_owes(seat)):
            resolve_at_once(seat)


class MoveDeadline(acts.Act):
    """`was` is the deadline that the form showed."""

    name = "move-deadline"
    was: datetime
    to: datetime

    def check(self, seat: Seat) -> None:
        if seat.campaign.current.paused_at:
            raise Refused("The campaign is paused. Resume it first.")
        if (deadline := _deadline(seat)) != self.was:
            raise Refused(
                f"The deadline has already moved, to {times.moment(deadline)}, "
                "so nothing more was done."
            )
        if self.to == deadline:
            raise Refused("That is the deadline already.")
        if self.to < clock.now() + LEAST_NOTICE:
            raise Refused("Choose a time at least an hour from now, or resolve the stage now.")
        if self.to > clock.now() + LONGEST_EXTENSION:
            raise Refused(f"For more than {LONGEST_EXTENSION.days} days, pause the campaign.")

    def wording(self, seat: Seat) -> str:
        with times.in_zone_of(seat.campaign):
            return f"move the deadline from {times.moment(self.was)} to {times.moment(self.to)}"

    def could_favor(self, seat: Seat, side: Side) -> bool:
        return self.to < self.was or self.was <= clock.now()

    def carry_out(self, seat: Seat, reason: str) -> None:
        _set_deadline(seat, self.to, self._deed(), reason)

    def _deed(self) -> str:
        return "extended the deadline" if self.to > self.was else "brought the deadline forward"


class SkipWeek(MoveDeadline):
    name = "skip-week"

    def _deed(self) -> str:
        return "called a holiday"


class ResolveNow(acts.Act):
    name = "resolve-now"

    def prepare(self, campaign: Campaign) -> None:
        think_ahead(campaign.pk)

    def check(self, seat: Seat) -> None:
        deadline = _deadline(seat)
        if not seat.campaign.current.paused_at and deadline <= clock.now() < deadline + GRACE:
            raise Refused("The deadline has only just passed. The clock will act in a moment.")

    def wording(self, seat: Seat) -> str:
        return f"resolve {seat.campaign.current} now"

    def carry_out(self, seat: Seat, reason: str) -> None:
        news = f"{seat.actor} called for {seat.campaign.current} to be resolved now."
        acts.proclaim(seat, news, reason)
        resolve_at_once(seat)


def resolve_now(seat: Seat, stage_id: int, reason: str) -> Decision:
    decision = acts.perform(seat, ResolveNow(), reason, stage_id=stage_id)
    if decision.verdict == Verdict.DONE and Campaign.objects.filter(stage=stage_id).exists():
        raise Refused("It could not be resolved, and nothing was changed.")
    return decision


def deadline_on_resuming(campaign: Campaign) -> datetime:
    """A short pause changes nothing. After any other, the stage is timed as if it opened now."""
    stage, now = campaign.current, clock.now()
    assert stage.deadline
    assert stage.paused_at
    if now - stage.paused_at < SHORTEST_STAGE <= stage.deadline - now:
        return stage.deadline
    return max(stage.deadline, deadline_for(campaign, stage.kind, now))


def _deadline(seat: Seat) -> datetime:
    stage = seat.campaign.current
    if not stage.deadline:
        state = "has not begun" if stage.kind == StageKind.RECRUITING else "is over"
        raise Refused(f"The campaign {state}, so it has no deadline.")
    return stage.deadline


def _set_deadline(seat: Seat, deadline: datetime, deed: str, reason: str) -> None:
    stage = seat.campaign.current
    with keeping_step(seat):
        stage.moved_for_outage &= deadline == stage.deadline
        stage.deadline, stage.paused_at = deadline, None
        stage.save(update_fields=["deadline", "paused_at", "moved_for_outage"])
        acts.proclaim(
            seat, lambda: f"{seat.actor} {deed}. The deadline is {times.moment(deadline)}.", reason
        )
