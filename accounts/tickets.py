"""Single-use links that expire, such as password resets and address checks."""

import secrets
from datetime import timedelta
from hashlib import sha256

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Purpose, Ticket, User

LIFE = timedelta(hours=24)


def issue(user: User, purpose: Purpose, *, address: str = "", maker: User | None = None) -> str:
    """The token for a new link."""
    token = secrets.token_urlsafe(24)
    user.tickets.create(
        digest=_digest(token),
        purpose=purpose,
        address=address,
        maker=maker,
        expires_at=timezone.now() + LIFE,
    )
    return token


def find(token: str, purpose: Purpose) -> Ticket | None:
    tickets = unspent().filter(digest=_digest(token), purpose=purpose)
    return tickets.filter(user__in=User.objects.reachable()).select_related("user").first()


def spend(ticket: Ticket) -> bool:
    """False if another request got there first. The user's other such links stop working."""
    if not unspent().filter(pk=ticket.pk).update(used_at=timezone.now()):
        return False
    cancel(ticket.user, Purpose(ticket.purpose))
    return True


def cancel(user: User, purpose: Purpose) -> None:
    user.tickets.filter(purpose=purpose, used_at=None).delete()


def unspent() -> QuerySet[Ticket]:
    return Ticket.objects.filter(used_at=None, expires_at__gt=timezone.now())


def tidy() -> None:
    """One that was used is kept: it says whose secrets its maker may have seen."""
    Ticket.objects.filter(used_at=None, expires_at__lte=timezone.now()).delete()


def _digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()
