"""A webmaster's acts that pause, resume or move a deadline."""

from datetime import datetime, timedelta

from campaign import clock, times
from campaign.approvals import acts
from campaign.models import Campaign, Decision, Stage, StageKind, Verdict
from campaign.permissions import Seat, seat_of
from campaign.refusal import Refused
from combat.battles.postponing import OF_THE_CLOCK, keeping_step
from combat.dossiers import dossiers_of
from umpire.clock.owing import anyone_owes
from umpire.clock.resolution import is_due, resolve_at_once
from umpire.clock.stages import deadline_for, next_in_rhythm
from wargame.rulebook.schedule.week import SHORTEST_STAGE
from wargame.rulebook.sides import Side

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
    """`since` is the start of the pause that the form showed."""

    name = "resume"
    since: datetime | None = None

    def check(self, seat: Seat) -> None:
        if not seat.campaign.current.paused_at:
            raise Refused("The campaign is not paused.")
        if self.since not in (None, seat.campaign.current.paused_at):
            raise Refused(
                "Nothing was done: the campaign was resumed and paused again after you opened "
                "that page. The log says why."
            )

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
        if (earliest := seat.campaign.after_holiday(self.to)) > self.to:
            raise Refused(
                f"That is in the holiday, which lasts until {times.moment(earliest)}. "
                "Choose a later time, or call off the holiday first."
            )

    def wording(self, seat: Seat) -> str:
        with times.in_zone_of(seat.campaign):
            return f"move the deadline from {times.moment(self.was)} to {times.moment(self.to)}"

    def could_favor(self, seat: Seat, side: Side) -> bool:
        return self.to < self.was or self.was <= clock.now()

    def carry_out(self, seat: Seat, reason: str) -> None:
        deed = "extended the deadline" if self.to > self.was else "brought the deadline forward"
        _set_deadline(seat, self.to, deed, reason)


class SkipWeek(MoveDeadline):
    """A holiday, from now until the new deadline. No deadline of any stage falls in it."""

    name = "skip-week"

    def carry_out(self, seat: Seat, reason: str) -> None:
        campaign, stage = seat.campaign, seat.campaign.current
        if not (campaign.on_holiday and stage.skipped_deadline):
            stage.skipped_deadline = self.was
            stage.save(update_fields=["skipped_deadline"])
        campaign.holiday_until = self.to
        campaign.save(update_fields=["holiday_until"])
        acts.put_off_for_holiday(campaign)
        _set_deadline(seat, self.to, "called a holiday, in which no deadline falls", reason)


class CallOffHoliday(acts.Act):
    """`until` is the end of the holiday that the form showed."""

    name = "call-off-holiday"
    until: datetime | None

    def check(self, seat: Seat) -> None:
        _deadline(seat)
        if not seat.campaign.on_holiday:
            raise Refused("There is no holiday now, so nothing more was done.")
        if seat.campaign.holiday_until != self.until:
            raise Refused("The holiday has been lengthened since, so nothing was done.")

    def wording(self, seat: Seat) -> str:
        assert self.until
        with times.in_zone_of(seat.campaign):
            return f"call off the holiday that lasts until {times.moment(self.until)}"

    def carry_out(self, seat: Seat, reason: str) -> None:
        campaign, stage = seat.campaign, seat.campaign.current
        deadline, deed = deadline_without_holiday(campaign), "called off the holiday"
        campaign.holiday_until = stage.skipped_deadline = None
        campaign.save(update_fields=["holiday_until"])
        if not stage.paused_at:
            stage.save(update_fields=["skipped_deadline"])
            _set_deadline(seat, deadline, deed, reason)
            return
        # Resuming settles the deadline, and the battles' times with it.
        stage.deadline = deadline
        stage.save(update_fields=["skipped_deadline", "deadline"])
        acts.proclaim(seat, f"{seat.actor} {deed}. The campaign is still paused.", reason)


class ResolveNow(acts.Act):
    name = "resolve-now"

    def check(self, seat: Seat) -> None:
        deadline, stage = _deadline(seat), seat.campaign.current
        if not stage.paused_at and deadline <= clock.now() and not is_due(stage):
            raise Refused("The deadline has only just passed. The clock will act in a moment.")

    def wording(self, seat: Seat) -> str:
        return f"resolve {seat.campaign.current} now"

    def carry_out(self, seat: Seat, reason: str) -> None:
        news = f"{seat.actor} called for {seat.campaign.current} to be resolved now."
        acts.proclaim(seat, news, reason)
        resolve_at_once(seat, paused=bool(seat.campaign.current.paused_at))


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


def deadline_without_holiday(campaign: Campaign) -> datetime:
    """As for a stage that opened now, but no sooner than before the holiday, and no later."""
    stage, now = campaign.current, clock.now()
    assert stage.deadline
    if stage.skipped_deadline and stage.skipped_deadline - now >= SHORTEST_STAGE:
        return min(stage.deadline, stage.skipped_deadline)
    return min(stage.deadline, next_in_rhythm(campaign, stage.kind, now))


def what_follows(campaign: Campaign, stage: Stage) -> str:
    """The deadline that would follow if a stage were resolved now, in words."""
    if campaign.current.paused_at:
        return "The campaign stays paused, and gets its next deadline when it resumes."

    def due(kind: StageKind) -> str:
        return times.moment(deadline_for(campaign, kind, clock.now()))

    if stage.kind == StageKind.ORDERS:
        return f"Reports will then be due by {due(StageKind.BATTLES)}."
    if stage.kind == StageKind.BATTLES and not stage.closed_at and _is_disputed(campaign):
        return f"The turn will then wait for a ruling until {due(StageKind.RULING)}."
    if stage.turn >= campaign.scenario.victory.last_turn:
        return "This is the last turn, so the campaign ends with it."
    may_end = campaign.scenario.victory.chance_to_end(stage.turn)
    start = "Unless the dice end the campaign, the" if may_end else "The"
    return f"{start} next turn’s orders will be due by {due(StageKind.ORDERS)}."


def _is_disputed(campaign: Campaign) -> bool:
    """So that the turn would wait for a ruling."""
    dossiers = dossiers_of(seat_of(None, campaign), campaign.current)
    waits = campaign.scenario.week.ruling_hours
    return bool(waits) and any(dossier.settlement.disputed for dossier in dossiers)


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
