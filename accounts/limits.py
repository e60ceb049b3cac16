"""Limits on how often something may be tried. The count is in the database, for every process."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from itertools import takewhile

from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import Attempt

QUARTER_HOUR, HOUR = timedelta(minutes=15), timedelta(hours=1)


@dataclass(frozen=True)
class Limit:
    name: str
    most: int
    within: timedelta

    def allows(self, *who: object) -> bool:
        """Count a try. It is written before the count is read, so racing ones cannot all pass."""
        now, key = timezone.now(), self._key(who)
        tidy()
        attempt = Attempt.objects.create(key=key, counts_until=now + self.within)
        if Attempt.objects.filter(key=key).count() <= self.most:
            return True
        attempt.delete()  # or hammering would keep the door shut for ever
        return False

    def is_reached(self, *who: object) -> bool:
        recent = Attempt.objects.filter(key=self._key(who), counts_until__gt=timezone.now())
        return recent.count() >= self.most

    def forgive(self, *who: object) -> None:
        """Take back the latest try, which turned out well."""
        if attempt := Attempt.objects.filter(key=self._key(who)).order_by("pk").last():
            attempt.delete()

    def _key(self, who: tuple[object, ...]) -> str:
        return salted_hmac(
            f"accounts.limits.{self.name}", repr(who), algorithm="sha256"
        ).hexdigest()


PASSWORDS = Limit("passwords", 10, QUARTER_HOUR)
"""For one username from one client, or for one account from its own browsers."""
PASSWORDS_FOR = Limit("passwords for", 100, HOUR)
PASSWORDS_FROM = Limit("passwords from", 200, QUARTER_HOUR)
SIGN_UPS = Limit("sign-ups", 60, HOUR)
DEAD_LINKS = Limit("dead links", 30, QUARTER_HOUR)
RESETS_FROM = Limit("resets from", 30, HOUR)
LETTERS_TO = Limit("letters to", 3, HOUR)
LETTERS_FROM = Limit("letters from", 40, HOUR)


@contextmanager
def guessing(advice: str, *counts: tuple[Limit, *tuple[object, ...]]) -> Iterator[None]:
    """Around the check of a password, which raises if it is wrong. Only wrong ones count."""
    counted = list(takewhile(lambda count: count[0].allows(*count[1:]), counts))
    if allowed := len(counted) == len(counts):
        yield
    for limit, *who in counted:
        limit.forgive(*who)
    if not allowed:
        raise ValidationError(f"There have been too many wrong passwords. {advice}")


def tidy() -> None:
    Attempt.objects.filter(counts_until__lte=timezone.now()).delete()


def client_of(request: HttpRequest) -> str:
    """Its address. Only a peer on a private network, which is a proxy, may name another.

    An IPv6 client is known by its network, since it can pick any address in that.
    """
    peer = _address(request.META.get("REMOTE_ADDR", ""))
    if peer is None or peer.is_private:
        peer = _address(request.headers.get("X-Forwarded-For", "").split(",")[-1]) or peer
    if isinstance(peer, IPv6Address):
        return str(IPv6Network((int(peer), 64), strict=False))
    return str(peer)


def _address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return (isinstance(address, IPv6Address) and address.ipv4_mapped) or address
