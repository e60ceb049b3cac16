"""A webmaster's acts. One that could favor their own side becomes a request.

A request waits for a second webmaster, or goes through once everyone has had time to oppose it.
"""

from datetime import timedelta
from typing import Any, ClassVar

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from pydantic import BaseModel, ConfigDict

from accounts.models import User
from campaign import clock, times
from campaign.models import Campaign, Decision, Stage, Verdict
from campaign.permissions import EVERY_CHANNEL, Seat, require, require_webmaster, seat_of
from campaign.refusal import Refused
from campaign.storage import situations
from campaign.storage.slow_work import restartable
from notices.inbox import Words
from notices.premises import Premise
from notices.topics import Topic
from wargame.rulebook.sides import Side

HOURS_TO_OPPOSE = 72
TIME_TO_OPPOSE = timedelta(hours=HOURS_TO_OPPOSE)


class Act(BaseModel):
    """Its fields are all that it needs, so that it can be stored and carried out later.

    They include what its form showed, so that `check` can refuse a repeated click. Every method but
    `prepare` is called under the campaign's lock, with the seat of whoever asked.
    """

    model_config = ConfigDict(frozen=True)

    name: ClassVar[str]
    """Stored with each decision: never change one."""
    outlives_its_stage: ClassVar[bool] = False
    """Whether a request can still be approved in a later stage."""
    _by_name: ClassVar[dict[str, type["Act"]]] = {}

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if "name" in vars(cls):
            Act._by_name[cls.name] = cls

    def still_applies(self, asked_in: Stage, current: Stage) -> bool:
        """Of a request that waits. Otherwise it has lapsed."""
        return self.outlives_its_stage or asked_in == current

    def prepare(self, campaign: Campaign) -> None:
        """Read, before the lock is taken, whatever would be slow to read under it."""
        situations.read_stage_ahead(campaign, campaign.current)

    def check(self, seat: Seat) -> None:
        """Raise `Refused` if it cannot be done now."""

    def is_already_done(self, seat: Seat, reason: str) -> bool:
        """Whether a repeated click should get the first one's answer, and change nothing."""
        return False

    def wording(self, seat: Seat) -> str:
        """What follows "asks to". It goes in the log, and is all that an approver is shown."""
        raise NotImplementedError

    def could_favor(self, seat: Seat, side: Side) -> bool:
        return True

    def carry_out(self, seat: Seat, reason: str) -> None:
        """Do it, log it and tell whom it concerns."""
        raise NotImplementedError


@restartable
def perform(seat: Seat, act: Act, reason: str = "", *, stage_id: int | None = None) -> Decision:
    """`stage_id` is the stage that the form showed."""
    if seat.may_umpire():
        act.prepare(seat.campaign)
    with seat.locked() as seat:
        return perform_under_lock(seat, act, reason, stage_id=stage_id)


@transaction.atomic
def perform_under_lock(seat: Seat, act: Act, reason: str, *, stage_id: int | None) -> Decision:
    """For a caller who has prepared the act, and holds the lock. A repeat stores no decision."""
    require_webmaster(seat)
    stage, side = seat.campaign.current, seat.allegiance(seat.actor)
    if stage_id not in (None, stage.pk):
        raise Refused(
            "That stage is already resolved or replaced, so nothing more was done. "
            f"The campaign is now at “{stage}”."
        )
    act.check(seat)
    asked = {"act": act.name, "arguments": act.model_dump(mode="json"), "author": seat.actor}
    decision = Decision(stage=stage, wording=act.wording(seat), reason=reason, **asked)
    if act.is_already_done(seat, reason):
        decision.verdict = Verdict.DONE
        return decision
    if side and act.could_favor(seat, side):
        if repeated := [d for d in waiting(seat.campaign) if _asks_the_same(d, decision)]:
            return repeated[0]
        decision.verdict = Verdict.WAITING
        announce(seat, decision)
        return decision
    decision.verdict = Verdict.DONE
    decision.save()
    act.carry_out(seat, reason)
    return decision


def announce(seat: Seat, decision: Decision) -> None:
    """Tell everyone of a request, which starts their time to oppose it. Hold the lock."""
    decision.announced_at = clock.now()
    decision.due_at = due_at = seat.campaign.after_holiday(decision.announced_at + TIME_TO_OPPOSE)
    decision.save()

    def news() -> str:
        return (
            f"{decision.author}, who also plays, asks for approval to {decision.wording}. "
            f"It goes through on {times.moment(due_at)} unless someone opposes it."
            + (f" Reason: {decision.reason}" if decision.reason else "")
        )

    with times.in_zone_of(seat.campaign):
        seat.log(news())
    seconds = seconds_for(seat, decision.author)
    others = (post.user for post in seat.roster if post.user not in seconds)
    at_desk, to_all = (Premise.REQUEST.of(decision.pk, whom) for whom in ("desk", "all"))
    seat.tell(seconds, news, _desk(seat), Topic.DESK, premise=at_desk)
    seat.tell(
        others, news, _requests_page(seat), discord=EVERY_CHANNEL, premise=to_all, mention=seconds
    )


@restartable
def approve(seat: Seat, decision_id: int) -> None:
    act_of(_to_answer(seat, decision_id)).prepare(seat.campaign)
    with seat.locked() as seat:
        decision = _to_answer(seat, decision_id)
        try:
            author = _checked_again(seat, decision)
        except Refused as refusal:
            raise Refused(f"{refusal} Decline it, and {decision.author} can ask again.") from None
        _answer(seat, decision, Verdict.DONE, f"{seat.actor} approved {decision}.")
        act_of(decision).carry_out(author, decision.reason)


def let_through(umpire: Seat, decision: Decision) -> None:
    """Carry out a request that no one opposed in time, if it still can be. Hold the lock."""
    try:
        with transaction.atomic():
            author = _checked_again(umpire, decision)
            _answer(umpire, decision, Verdict.DONE, f"No one opposed {decision}, so it is done.")
            act_of(decision).carry_out(author, decision.reason)
    except (Refused, PermissionDenied) as refusal:
        # The refusal was worded for the author, and may tell of their side's secrets.
        lapse(seat_of(None, Campaign.objects.get(pk=umpire.campaign.pk)), decision, str(refusal))


def lapse(umpire: Seat, decision: Decision, refusal: str = "") -> None:
    """Close a request that no longer applies. Only its author is told the `refusal`."""
    decision.verdict = Verdict.LAPSED
    decision.save(update_fields=["verdict"])
    cause = "it can no longer be done as it was asked" if refusal else "its stage is past"
    umpire.log(news := f"{decision} has lapsed, because {cause}.")
    umpire.tell([decision.author], f"{news} {refusal}".strip(), _desk(umpire), Topic.DESK)
    others = (post.user for post in umpire.roster if post.user != decision.author)
    umpire.tell(others, news, _log_page(umpire), discord=EVERY_CHANNEL)


def oppose(seat: Seat, decision_id: int, reason: str) -> None:
    """From then on, only a second webmaster's approval lets the request through."""
    with seat.locked() as seat:
        decision = _still_waiting(seat, decision_id)
        require(may_oppose(seat, decision), "Only another member may oppose a request.")
        if decision.opposed_by:
            return
        decision.opposed_by = seat.actor
        decision.save(update_fields=["opposed_by"])
        news = f"{seat.actor} opposed {decision}, so it waits for a second webmaster."
        seat.log(news := f"{news} Reason: {reason}")
        told = [decision.author, *seconds_for(seat, decision.author)]
        seat.tell(told, news, _desk(seat), Topic.DESK)


def put_off_for_holiday(campaign: Campaign) -> None:
    """No one has to oppose a request while they are away."""
    until = campaign.holiday_until
    unanswered().filter(stage__campaign=campaign, due_at__lt=until).update(due_at=until)


def decline(seat: Seat, decision_id: int, reason: str) -> None:
    with seat.locked() as seat:
        decision = _to_answer(seat, decision_id)
        news = f"{seat.actor} declined {decision}. Reason: {reason}"
        _answer(seat, decision, Verdict.DECLINED, news)


def withdraw(seat: Seat, decision_id: int) -> None:
    with seat.locked() as seat:
        require_webmaster(seat)
        decision = _still_waiting(seat, decision_id)
        require(decision.author == seat.user, "Only its author may withdraw a request.")
        decision.verdict = Verdict.WITHDRAWN
        decision.save(update_fields=["verdict"])
        seat.log(f"{seat.actor} withdrew the request to {decision.wording}.")


def waiting(*campaigns: Campaign) -> list[Decision]:
    current = {campaign.pk: campaign.current for campaign in campaigns}
    return [
        each
        for each in unanswered().filter(stage__campaign__in=list(current))
        if act_of(each).still_applies(each.stage, current[each.stage.campaign_id])
    ]


def unanswered() -> QuerySet[Decision]:
    """The requests of every campaign, with those that have only just lapsed."""
    requests = Decision.objects.filter(verdict=Verdict.WAITING)
    return requests.prefetch_related("stage", "author", "opposed_by")


def would_lapse(campaign: Campaign) -> bool:
    """Whether any request would be lost if the stage were resolved now."""
    return any(not Act._by_name[each.act].outlives_its_stage for each in waiting(campaign))


def may_second(seat: Seat, user: User, author: User) -> bool:
    """Of a user who is known to be a webmaster."""
    return user != author and seat.allegiance(user) is not seat.allegiance(author)


def may_oppose(seat: Seat, decision: Decision) -> bool:
    return seat.is_member() and seat.user != decision.author


def seconds_for(seat: Seat, author: User) -> list[User]:
    return [user for user in seat.webmasters() if may_second(seat, user, author)]


def proclaim(seat: Seat, news: Words, reason: str, url: str = "") -> None:
    """Log what a webmaster did, and tell everyone. The notice leads to the log, or to `url`."""

    def words() -> str:
        return f"{news() if callable(news) else news} Reason: {reason}"

    with times.in_zone_of(seat.campaign):
        seat.log(words())
    seat.tell_everyone(words, url or _log_page(seat))


def act_of(decision: Decision) -> Act:
    return Act._by_name[decision.act].model_validate(decision.arguments)


def _asks_the_same(one: Decision, other: Decision) -> bool:
    return (one.act, one.arguments, one.author) == (other.act, other.arguments, other.author)


def _checked_again(seat: Seat, decision: Decision) -> Seat:
    """The seat of a request's author, if the act would still do what its words say."""
    author, act = seat_of(decision.author, seat.campaign), act_of(decision)
    if not author.may_umpire():
        raise Refused(f"{decision.author} is no longer a webmaster.")
    act.check(author)
    if act.is_already_done(author, decision.reason):
        raise Refused("That has been done since it was asked.")
    if (wording := act.wording(author)) != decision.wording:
        raise Refused(f"Things have changed since it was asked, and it would now {wording}.")
    return author


def _still_waiting(seat: Seat, decision_id: int) -> Decision:
    for decision in waiting(seat.campaign):
        if decision.pk == decision_id:
            return decision
    raise Refused("That request has been answered, or has lapsed with its stage.")


def _to_answer(seat: Seat, decision_id: int) -> Decision:
    require_webmaster(seat)
    decision = _still_waiting(seat, decision_id)
    require(
        may_second(seat, seat.actor, decision.author),
        "Only a webmaster who has never been on the author’s side may answer a request.",
    )
    return decision


def _answer(seat: Seat, decision: Decision, verdict: Verdict, news: str) -> None:
    decision.verdict, decision.second = verdict, seat.user
    decision.save(update_fields=["verdict", "second"])
    seat.log(news)
    seat.tell([decision.author], news, _desk(seat), Topic.DESK)


def _log_page(seat: Seat) -> str:
    return reverse("campaign:log", args=[seat.campaign.slug])


def _requests_page(seat: Seat) -> str:
    return reverse("umpire:requests", args=[seat.campaign.slug])


def _desk(seat: Seat) -> str:
    return reverse("umpire:desk", args=[seat.campaign.slug])
