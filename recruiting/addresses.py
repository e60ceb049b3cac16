"""A user's mail address. Nothing but the link that confirms it is sent there until it is used."""

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from accounts import limits, tickets
from accounts.models import Purpose, Ticket, User
from campaign.refusal import Refused
from notices import outbox, site
from notices.mail import sending
from notices.models import Notice
from notices.premises import Premise

TOO_MUCH_MAIL = "Too much mail has been asked for this hour. Look for the last one, or try later."


def ask_to_confirm(user: User, address: str) -> None:
    """The old address stays in use until then."""
    if not sending.is_set_up():
        raise Refused("This site sends no mail yet, so an address cannot be confirmed.")
    if not (limits.LETTERS_TO.allows(address.lower()) and limits.LETTERS_FROM.allows(user.pk)):
        raise Refused(TOO_MUCH_MAIL)
    with transaction.atomic():
        user.tickets.filter(purpose=Purpose.ADDRESS).exclude(address=address).delete()
        token = tickets.issue(user, Purpose.ADDRESS, address=address)
        text = (
            f"To get the mail of the Fulda account {user.username} at this address, open this link "
            f"within a day:\n\n{site.address()}{reverse('recruiting:confirm', args=[token])}\n\n"
            "If that account is not yours, there is nothing to do."
        )
        premise = Premise.LINK.of(Purpose.ADDRESS, token)
        outbox.send_letter(address, "Confirm your address", text, premise=premise)


def awaited(user: User) -> str:
    """The address that has been sent a link, if one has."""
    ticket = tickets.unspent().filter(user=user, purpose=Purpose.ADDRESS).last()
    return ticket.address if ticket else ""


@transaction.atomic
def confirm(ticket: Ticket) -> None:
    if tickets.spend(ticket):
        _change(ticket.user, ticket.address, f"The mail address became {ticket.address}.")


@transaction.atomic
def remove(user: User, *, shown: str) -> None:
    """`shown` is the address that the page offered to remove."""
    if user.email not in ("", shown):
        raise Refused(f"Nothing was removed: your address has since become {user.email}.")
    if user.email:
        tickets.cancel(user, Purpose.ADDRESS)
        _change(user, "", "The mail address was removed.")


def report(user: User, news: str) -> None:
    """Log a change to an account, and tell its user in every way there is."""
    user.entries.create(text=news)
    url, about = reverse("accounts:profile"), "Your account"
    Notice.objects.create(user=user, about=about, text=news, url=url, at=timezone.now())
    _write(user, news)


def _change(user: User, address: str, news: str) -> None:
    user.entries.create(text=news)
    if user.mail_address != address:
        _write(user, news)
    user.tickets.filter(purpose=Purpose.PASSWORD, used_at=None, maker=None).delete()
    user.email, user.email_confirmed = address, bool(address)
    user.save(update_fields=["email", "email_confirmed"])


def _write(user: User, news: str) -> None:
    if user.mail_address and sending.is_set_up():
        text = f"{news}\n\nIf you did not expect this, tell the site’s owner: {site.address()}"
        outbox.send_letter(user.mail_address, f"Your Fulda account, {user.username}", text)
