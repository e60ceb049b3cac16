"""Asking for a post, and a webmaster's answer."""

from collections.abc import Sequence

from django.db.models import Q
from django.urls import reverse

from accounts.models import User
from campaign.approvals import acts
from campaign.models import Campaign, Decision, Post, Role, StageKind
from campaign.permissions import Seat
from campaign.refusal import Refused
from campaign.roster import appointments, staffing
from campaign.storage.lock import locked
from notices.premises import Premise
from notices.topics import Topic
from recruiting.models import Answer, Application
from wargame.rulebook.sides import Side


def pending(campaign: Campaign) -> list[Application]:
    return list(campaign.applications.pending().select_related("user", "formation"))


def pending_of(user: User, or_to: Sequence[Campaign] = ()) -> list[Application]:
    """In campaigns that are not over: the user's own, and everyone's to those of `or_to`."""
    waiting = Application.objects.pending().filter(Q(user=user) | Q(campaign__in=or_to))
    running = waiting.exclude(campaign__stage__kind=StageKind.OVER)
    return list(running.prefetch_related("campaign", "formation"))  # There are seldom any.


def sides_open_to(user: User, campaign: Campaign) -> list[Side]:
    seen = appointments.sides_seen(user, campaign)
    return [side for side in Side if side.enemy not in seen]


def refuse_if_over(campaign: Campaign) -> None:
    if campaign.current.kind == StageKind.OVER:
        raise Refused("This campaign is over, and takes no more players.")


def apply(seat: Seat, wanted: Post, note: str) -> None:
    """The caller has seen that the campaign, or an invitation to it, is open to this user.

    It replaces their last application, unless it is the same one again.
    """
    with seat.locked() as seat:
        refuse_if_over(seat.campaign)
        post = appointments.new_post(
            seat, seat.actor, Role(wanted.role), wanted.formation, wanted.side
        )
        if appointments.already_held(seat, post):
            raise Refused(f"You are already {post}.")
        asked = {"role": post.role, "side": post.side, "formation": post.formation, "note": note}
        own = seat.campaign.applications.pending().filter(user=seat.actor)
        if own.filter(**asked).exists():
            return
        own.update(answer=Answer.WITHDRAWN)
        Application.objects.create(campaign=seat.campaign, user=seat.actor, **asked)
        url = reverse("recruiting:applications", args=[seat.campaign.slug])
        news = f"{seat.actor} applies to be {post}."
        premise = Premise.APPLICATION.of(seat.campaign.pk, seat.actor.pk)
        seat.tell(seat.webmasters(), news, url, Topic.DESK, premise=premise)


def withdraw(application: Application) -> None:
    with locked(application.campaign_id):
        rows = Application.objects.filter(pk=application.pk)
        if rows.filter(answer__in=[Answer.ACCEPTED, Answer.DECLINED]).exists():
            raise Refused("That application has already been answered.")
        own = Application.objects.pending().filter(campaign=application.campaign_id)
        if newer := own.filter(user=application.user_id, pk__gt=application.pk).first():
            raise Refused(f"Nothing was withdrawn: you have since applied to be {newer.post}.")
        rows.update(answer=Answer.WITHDRAWN)


class Accept(staffing.Appoint):
    """The post need not be the one asked for."""

    name = "accept-application"
    application: int

    def check(self, seat: Seat) -> None:
        _unanswered(seat, self.application)
        super().check(seat)

    def wording(self, seat: Seat) -> str:
        return f"accept an application, and {super().wording(seat)}"

    def could_favor(self, seat: Seat, side: Side) -> bool:
        """Taking in the enemy's applicant would keep them from the enemy for good."""
        return _unanswered(seat, self.application).side != side or super().could_favor(seat, side)

    def carry_out(self, seat: Seat, reason: str) -> None:
        Application.objects.filter(pk=self.application).update(answer=Answer.ACCEPTED)
        super().carry_out(seat, reason)


class Decline(staffing.StaffingAct):
    """Only the applicant is told, unless it has to wait for approval in the open."""

    name = "decline-application"
    application: int
    message: str = ""

    def check(self, seat: Seat) -> None:
        _unanswered(seat, self.application)

    def wording(self, seat: Seat) -> str:
        return f"decline {_unanswered(seat, self.application)}"

    def could_favor(self, seat: Seat, side: Side) -> bool:
        return _unanswered(seat, self.application).side != side

    def carry_out(self, seat: Seat, reason: str) -> None:
        application = _unanswered(seat, self.application)
        application.answer = Answer.DECLINED
        application.save(update_fields=["answer"])
        news = f"Your application to be {application.post} was declined. {self.message}".strip()
        url = appointments.way_in(application.user, seat.campaign)
        seat.tell([application.user], news, url, Topic.POSTS)


def accept(seat: Seat, application: Application, post: Post) -> Decision:
    act = Accept(application=application.pk, user=application.user_id, **staffing.placing(post))
    return acts.perform(seat, act)


def _unanswered(seat: Seat, application_id: int) -> Application:
    for application in pending(seat.campaign):
        if application.pk == application_id:
            return application
    raise Refused("That application has already been answered, or withdrawn.")
