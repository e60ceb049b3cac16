"""Make, revoke and accept invitation links. A link is shown only to its maker."""

from datetime import timedelta

from django.db.models import QuerySet
from django.urls import reverse

from accounts import limits
from accounts.models import User
from campaign import clock, times
from campaign.approvals import acts
from campaign.models import Campaign, Decision, Post, Role, StageKind
from campaign.permissions import Seat, seat_of
from campaign.refusal import Refused
from campaign.roster import appointments, staffing
from campaign.storage.lock import locked
from notices import outbox, site
from notices.mail import sending
from notices.premises import Premise
from notices.topics import Topic
from recruiting import applications
from recruiting.models import Invitation
from wargame.rulebook.sides import Side

LIFE = timedelta(days=14)


def open_invitations(campaign: Campaign) -> QuerySet[Invitation]:
    unused = campaign.invitations.filter(revoked=False, used_by=None, expires_at__gt=clock.now())
    return unused.select_related("maker", "formation")


def is_open(invitation: Invitation) -> bool:
    """A link is worth no more than its maker's word."""
    campaign, maker = invitation.campaign, invitation.maker
    return (
        open_invitations(campaign).filter(pk=invitation.pk).exists()
        and campaign.current.kind != StageKind.OVER
        and maker.is_active
        and seat_of(maker, campaign).may_umpire()
    )


class Invite(staffing.StaffingAct):
    """With no `role`, it is to the campaign. `after` is the last one that the form showed."""

    name = "invite"
    role: Role | None = None
    formation: str = ""
    side: str = ""
    address: str = ""
    after: int = 0

    def check(self, seat: Seat) -> None:
        applications.refuse_if_over(seat.campaign)
        if (post := self._post(seat)) and (held := appointments.incumbent(seat, post)):
            raise Refused(f"{held.user} is {held}. Relieve them first.")
        if self.address and not sending.is_set_up():
            raise Refused("This site sends no mail. Leave the address empty, and copy the link.")
        if seat.campaign.invitations.filter(pk__gt=self.after, **self._columns(seat)).exists():
            raise Refused("That invitation is already made. It is in the list.")

    def wording(self, seat: Seat) -> str:
        post = self._post(seat)
        return f"invite someone to be {post}" if post else "invite people to apply"

    def could_favor(self, seat: Seat, side: Side) -> bool:
        post = self._post(seat)
        return post is not None and post.side != side

    def carry_out(self, seat: Seat, reason: str) -> None:
        invitation = seat.campaign.invitations.create(
            expires_at=clock.now() + LIFE, **self._columns(seat)
        )
        seat.log(f"{seat.actor} made an {invitation}.")
        if self.address:
            _mail(seat, invitation)

    def _post(self, seat: Seat) -> Post | None:
        if self.role is None:
            return None
        formation = seat.campaign.formations.filter(key=self.formation).first()
        return appointments.opening(seat.campaign, self.role, formation, self.side)

    def _columns(self, seat: Seat) -> dict[str, object]:
        post = self._post(seat) or Post()
        place = {"role": post.role, "side": post.side, "formation": post.formation}
        return place | {"maker": seat.actor, "sent_to": self.address}


class Revoke(staffing.StaffingAct):
    name = "revoke-invitation"
    invitation: int

    def check(self, seat: Seat) -> None:
        self._open(seat)

    def wording(self, seat: Seat) -> str:
        invitation = self._open(seat)
        return f"revoke {invitation.maker}’s {invitation}"

    def could_favor(self, seat: Seat, side: Side) -> bool:
        invitation = self._open(seat)
        return invitation.maker != seat.user and invitation.side != side

    def carry_out(self, seat: Seat, reason: str) -> None:
        invitation = self._open(seat)
        invitation.revoked = True
        invitation.save(update_fields=["revoked"])
        seat.log(f"{seat.actor} revoked an {invitation}.")

    def _open(self, seat: Seat) -> Invitation:
        if invitation := open_invitations(seat.campaign).filter(pk=self.invitation).first():
            return invitation
        raise Refused("That invitation has already been used or revoked, or has expired.")


def invite(seat: Seat, post: Post | None, *, address: str = "", after: int = 0) -> Decision:
    if address and not limits.LETTERS_FROM.allows(seat.actor.pk):
        raise Refused("You have sent too much mail this hour. Copy the link, or try later.")
    if address and not limits.LETTERS_TO.allows("invitation", address.lower()):
        raise Refused("That address has had too many invitations this hour. Copy the link instead.")
    placing = staffing.placing(post) if post else {}
    return acts.perform(seat, Invite(address=address, after=after, **placing))


def needs_acceptance(invitation: Invitation) -> bool:
    """A maker who plays against this post could have kept the link for a spy of their own."""
    seen = appointments.sides_seen(invitation.maker, invitation.campaign)
    return bool(seen - {invitation.side})


def would_give_up(invitation: Invitation, user: User) -> Post | None:
    post = invitation.post
    post.user = user
    return appointments.stepping_down_from(seat_of(user, invitation.campaign), post)


def redeem(invitation: Invitation, user: User, *, giving_up: str = "") -> bool:
    """Whether the user now holds the post. If not, they have applied for it.

    `giving_up` is the id of the post that they have agreed to leave for it.
    """
    with locked(invitation.campaign_id) as campaign:
        invitation = campaign.invitations.get(pk=invitation.pk)
        if not (invitation.role and is_open(invitation)):
            raise Refused("This invitation no longer works. Ask the webmaster for another.")
        maker, role = seat_of(invitation.maker, campaign), Role(invitation.role)
        post = appointments.new_post(maker, user, role, invitation.formation, invitation.side)
        if appointments.already_held(maker, post):
            raise Refused(f"You are already {post}. The link still works for someone else.")
        if (own := appointments.stepping_down_from(maker, post)) and giving_up != str(own.pk):
            raise Refused(f"Nothing was done yet. You are {own}, and would have to give that up.")
        invitation.used_by = user
        invitation.save(update_fields=["used_by"])
        newcomer = seat_of(user, campaign)
        if needs_acceptance(invitation) or appointments.incumbent(maker, post):
            applications.apply(newcomer, post, f"Invited by {invitation.maker}.")
            return False
        appointments.appoint(maker, user, role, formation=post.formation, side=post.side)
        news = f"{user} took up an {invitation}."
        url = reverse("campaign:roster", args=[campaign.slug])
        newcomer.tell(maker.webmasters(), news, url, Topic.DESK)
        return True


def _mail(seat: Seat, invitation: Invitation) -> None:
    asked = f"to be {invitation.post} in" if invitation.role else "to apply for a post in"
    with times.in_zone_of(seat.campaign):
        until = times.moment(invitation.expires_at)
    text = (
        f"{seat.actor} invites you {asked} {seat.campaign}, a wargame campaign.\n\n"
        f"{site.address()}{invitation.get_absolute_url()}\n\n"
        f"The link works until {until}. If you do not want to play, there is nothing to do."
    )
    subject, premise = f"An invitation to {seat.campaign}", Premise.INVITATION.of(invitation.pk)
    outbox.send_letter(invitation.sent_to, subject, text, premise=premise)
