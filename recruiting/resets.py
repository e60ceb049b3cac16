"""Password reset links, sent by mail or handed over by a webmaster or the owner.

Whoever copies a link could use it. So they may make one only for an account that would show them
nothing, and let them do nothing, that they should not.
"""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse

from accounts import discord, limits, tickets
from accounts.models import Purpose, Ticket, User
from campaign.models import Campaign, Post, Role, StageKind
from campaign.permissions import Seat, seat_of
from campaign.refusal import Refused
from campaign.roster import appointments
from notices import outbox, site
from notices.mail import sending
from notices.premises import Premise
from recruiting import addresses, applications


def mail_links(name_or_address: str) -> None:
    """It gives no sign of whether there is such an account."""
    named = Q(folded=name_or_address.casefold()) | Q(email__iexact=name_or_address)
    for user in User.objects.reachable().filter(named, email_confirmed=True):
        if sending.is_set_up() and limits.LETTERS_TO.allows("reset", user.pk):
            _mail_link(user)


def objection(maker: User, user: User) -> str:
    """Why this person may not be handed a link to that account. Empty if they may."""
    if user.is_superuser or user == maker:
        return "No one can make a link to an owner’s account, or to their own."
    if user.unclaimed or not user.is_active:
        return f"{user} cannot sign in."
    if not maker.is_active:
        return f"{maker} cannot sign in."
    seats = [seat_of(maker, campaign) for campaign in running_campaigns(user)]
    if not maker.is_superuser:
        if not (seats and all(seat.may_umpire() for seat in seats)):
            return (
                f"That takes a webmaster of every campaign that {user} is in, or the site’s owner."
            )
        if user.starts_campaigns or user.posts.filter(role=Role.WEBMASTER, ended_at=None).exists():
            return f"{user} is trusted with campaigns, so only the site’s owner can make the link."
    seats += [seat_of(maker, each.campaign) for each in applications.pending_of(user)]
    if against := next((seat.campaign for seat in seats if _would_favor(seat, user)), None):
        return (
            f"You play in {against}, where this account would give you the enemy’s secrets or a "
            "second webmaster’s say."
        )
    return ""


def who_may_help(user: User) -> list[User]:
    """Everyone who may make a link for this user. If no one may, the host can."""
    posts = Post.objects.filter(campaign__in=running_campaigns(user), ended_at=None)
    trusted = Q(is_superuser=True) | Q(pk__in=posts.filter(role=Role.WEBMASTER).values("user"))
    makers = User.objects.reachable().filter(trusted).order_by("folded")
    return [maker for maker in makers if not objection(maker, user)]


def copied_link(user: User) -> Ticket | None:
    """The one that a new link would end."""
    copied = tickets.unspent().filter(user=user, purpose=Purpose.PASSWORD).exclude(maker=None)
    return copied.last()


@transaction.atomic
def make_link(maker: User, user: User) -> str:
    """Its path. Any earlier link stops working."""
    if why_not := objection(maker, user):
        raise Refused(why_not)
    if not limits.RESETS_FROM.allows("maker", maker.pk):
        raise Refused("You have made too many reset links this hour. Try later.")
    user.tickets.filter(purpose=Purpose.PASSWORD, used_at=None).exclude(maker=None).delete()
    token = tickets.issue(user, Purpose.PASSWORD, maker=maker)
    _publish(maker, user, f"{maker} made a link to reset the password of {user}.")
    return reverse("recruiting:reset", args=[token])


@transaction.atomic
def make_hosts_link(username: str) -> str:
    """Its path. The host can read the whole database anyway, so no one is out of their reach."""
    user = User.objects.reachable().filter(folded=username.casefold()).first()
    if user is None:
        raise Refused(f"no one who can sign in has the username {username}.")
    user.tickets.filter(purpose=Purpose.PASSWORD, used_at=None, address="").delete()
    token = tickets.issue(user, Purpose.PASSWORD)
    _publish(None, user, f"The site’s host made a link to reset the password of {user}.")
    return reverse("recruiting:reset", args=[token])


def find(token: str) -> Ticket | None:
    """A copied link is judged again, since either of the two may have taken a post since."""
    ticket = tickets.find(token, Purpose.PASSWORD)
    return None if ticket and ticket.maker and objection(ticket.maker, ticket.user) else ticket


@transaction.atomic
def reset(ticket: Ticket, password: str) -> None:
    """This signs the account out everywhere, and ends every other way into it."""
    if not tickets.spend(ticket):
        raise Refused("This link has just been used.")
    user = ticket.user
    user.set_password(password)
    user.save(update_fields=["password"])
    if ticket.maker:
        _publish(ticket.maker, user, f"The password of {user} was reset by {ticket.maker}’s link.")
    elif ticket.address:
        addresses.report(user, "The password was reset by a mailed link.")
    else:
        _publish(None, user, f"The password of {user} was reset by the host’s link.")
    # Whoever had the account could have left themselves either of these.
    if user.api_tokens.all().delete()[0]:
        addresses.report(user, "The reset revoked the account’s API tokens.")
    if discord.is_installed() and discord.links().filter(user=user).delete()[0]:
        addresses.report(user, "The reset unlinked Discord. Your profile can link it again.")


def running_campaigns(user: User) -> QuerySet[Campaign]:
    """Those in which the user holds a post, but for their solo games."""
    campaigns = Campaign.objects.filter(pk__in=user.posts.filter(ended_at=None).values("campaign"))
    return campaigns.filter(solo=False).exclude(stage__kind=StageKind.OVER).order_by("pk")


def _would_favor(seat: Seat, user: User) -> bool:
    """Anyone but a comrade is an enemy, may soon be one, or is a webmaster who could approve."""
    side = seat.allegiance(seat.actor)
    return side is not None and appointments.sides_seen(user, seat.campaign) != {side}


def _publish(maker: User | None, user: User, news: str) -> None:
    """In the campaigns' logs too: whoever has the account could hide the notice."""
    addresses.report(user, news)
    for campaign in running_campaigns(user):
        seat_of(maker, campaign).log(news)


@transaction.atomic
def _mail_link(user: User) -> None:
    token = tickets.issue(user, Purpose.PASSWORD, address=user.email)
    text = (
        f"To choose a new password for the Fulda account {user.username}, open this link within a "
        f"day. It works once.\n\n{site.address()}{reverse('recruiting:reset', args=[token])}\n\n"
        "If you did not ask for it, there is nothing to do."
    )
    premise = Premise.LINK.of(Purpose.PASSWORD, token)
    outbox.send_letter(user.email, "Choose a new password", text, premise=premise)
