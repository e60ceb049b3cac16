"""A webmaster's acts. One that could favor their own side waits for a second webmaster."""

from typing import Any, ClassVar

from django.db.models import QuerySet
from django.urls import reverse
from pydantic import BaseModel, ConfigDict

from accounts.models import User
from accounts.prepared import Blank, prepared
from campaign import times
from campaign.models import Campaign, Decision, Stage, Verdict
from campaign.refusal import Refused
from campaign.seats import Seat, require, require_webmaster, seat_of
from notices.inbox import Words
from notices.topics import Topic
from wargame.rulebook.forces import Side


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
        """Slow work that changes nothing, done before the lock is taken."""

    def check(self, seat: Seat) -> None:
        """Raise `Refused` if it cannot be done now."""

    def wording(self, seat: Seat) -> str:
        """What follows "asks to". It goes in the log, and is all that an approver is shown."""
        raise NotImplementedError

    def could_favor(self, seat: Seat, side: Side) -> bool:
        return True

    def carry_out(self, seat: Seat, reason: str) -> None:
        """Do it, log it and tell whom it concerns."""
        raise NotImplementedError


def perform(seat: Seat, act: Act, reason: str = "", *, stage_id: int | None = None) -> Decision:
    """`stage_id` is the stage that the form showed."""
    if seat.may_umpire():
        act.prepare(seat.campaign)
    with seat.locked() as seat:
        require_webmaster(seat)
        stage, side = seat.campaign.current, seat.allegiance(seat.actor)
        if stage_id not in (None, stage.pk):
            raise Refused("That stage is already resolved or replaced, so nothing more was done.")
        act.check(seat)
        asked = {"act": act.name, "arguments": act.model_dump(mode="json"), "author": seat.actor}
        decision = Decision(stage=stage, wording=act.wording(seat), reason=reason, **asked)
        if side and act.could_favor(seat, side):
            repeated = (d for d in waiting(seat.campaign) if _asks_the_same(d, decision))
            return next(repeated, None) or _request(seat, decision)
        decision.verdict = Verdict.DONE
        decision.save()
        act.carry_out(seat, reason)
        return decision


def approve(seat: Seat, decision_id: int) -> None:
    _act_of(_to_answer(seat, decision_id)).prepare(seat.campaign)
    with seat.locked() as seat:
        decision = _to_answer(seat, decision_id)
        author, act = seat_of(decision.author, seat.campaign), _act_of(decision)
        if not author.may_umpire():
            raise Refused(f"{decision.author} is no longer a webmaster. Decline the request.")
        act.check(author)
        if (wording := act.wording(author)) != decision.wording:
            raise Refused(
                f"Things have changed since it was asked, and it would now {wording}. "
                f"Decline it, and {decision.author} can ask again."
            )
        _answer(seat, decision, Verdict.DONE, f"{seat.actor} approved {decision}.")
        act.carry_out(author, decision.reason)


def decline(seat: Seat, decision_id: int, reason: str) -> None:
    with seat.locked() as seat:
        decision = _to_answer(seat, decision_id)
        news = f"{seat.actor} declined {decision}. Reason: {reason}"
        _answer(seat, decision, Verdict.DECLINED, news)


def withdraw(seat: Seat, decision_id: int) -> None:
    with seat.locked() as seat:
        decision = _still_waiting(seat, decision_id)
        require(decision.author == seat.user, "Only its author may withdraw a request.")
        decision.verdict = Verdict.WITHDRAWN
        decision.save(update_fields=["verdict"])
        seat.log(f"{seat.actor} withdrew the request to {decision.wording}.")


def waiting(*campaigns: Campaign) -> list[Decision]:
    current = {campaign.pk: campaign.current for campaign in campaigns}
    return [
        each
        for each in _unanswered(list(current))
        if _act_of(each).still_applies(each.stage, current[each.stage.campaign_id])
    ]


@prepared
def _unanswered(campaigns: Blank) -> QuerySet[Decision]:
    requests = Decision.objects.filter(stage__campaign__in=campaigns, verdict=Verdict.WAITING)
    return requests.select_related("author", "stage")


def would_lapse(campaign: Campaign) -> bool:
    """Whether any request would be lost if the stage were resolved now."""
    return any(not Act._by_name[each.act].outlives_its_stage for each in waiting(campaign))


def may_second(seat: Seat, user: User, author: User) -> bool:
    """Of a user who is known to be a webmaster."""
    return user != author and seat.allegiance(user) is not seat.allegiance(author)


def seconds_for(seat: Seat, author: User) -> list[User]:
    return [user for user in seat.webmasters() if may_second(seat, user, author)]


def proclaim(seat: Seat, news: Words, reason: str) -> None:
    """Log what a webmaster did, and tell everyone."""

    def words() -> str:
        return f"{news() if callable(news) else news} Reason: {reason}"

    with times.in_zone_of(seat.campaign):
        seat.log(words())
    seat.tell_everyone(words, reverse("campaign:log", args=[seat.campaign.slug]))


def _act_of(decision: Decision) -> Act:
    return Act._by_name[decision.act].model_validate(decision.arguments)


def _asks_the_same(one: Decision, other: Decision) -> bool:
    return (one.act, one.arguments, one.author) == (other.act, other.arguments, other.author)


def _request(seat: Seat, decision: Decision) -> Decision:
    decision.verdict = Verdict.WAITING
    decision.save()
    news = f"{seat.actor}, who also plays, asks for approval to {decision.wording}."
    seat.log(news := news + (f" Reason: {decision.reason}" if decision.reason else ""))
    seat.tell(seconds_for(seat, seat.actor), news, _desk(seat), Topic.DESK)
    return decision


def _still_waiting(seat: Seat, decision_id: int) -> Decision:
    require_webmaster(seat)
    for decision in waiting(seat.campaign):
        if decision.pk == decision_id:
            return decision
    raise Refused("That request has been answered, or has lapsed with its stage.")


def _to_answer(seat: Seat, decision_id: int) -> Decision:
    decision = _still_waiting(seat, decision_id)
    require(
        may_second(seat, seat.actor, decision.author),
        "Only a webmaster who has never been on the author’s side may answer a request.",
    )
    return decision


def _answer(seat: Seat, decision: Decision, verdict: Verdict, news: str) -> None:
    decision.verdict, decision.second = verdict, seat.actor
    decision.save(update_fields=["verdict", "second"])
    seat.log(news)
    seat.tell([decision.author], news, _desk(seat), Topic.DESK)


def _desk(seat: Seat) -> str:
    return reverse("umpire:desk", args=[seat.campaign.slug])
