"""Personal tokens: making one, and finding whose it is."""

import secrets
from datetime import timedelta
from hashlib import sha256

from accounts.form_safety import double_clicks
from accounts.models import User
from api.models import Token
from campaign import clock
from campaign.refusal import Refused

PREFIX = "fulda_"
"""So that a person, or a scanner, knows a leaked token for what it is."""
MOST_TOKENS = 20
USE_NOTED_EVERY = timedelta(minutes=1)
"""A bot that polls must not turn every read into a write."""


def make(user: User, name: str, *, read_only: bool, newest_shown: int | None = None) -> str:
    """Returns the secret, which cannot be had again.

    The first secret of a double click is never shown, so the second click's takes its place.
    """
    if newest_shown is not None:
        unseen = user.api_tokens.filter(name=name, pk__gt=newest_shown, last_used_at=None)
        unseen.filter(made_at__gt=clock.now() - double_clicks.LIFE).delete()
    if user.api_tokens.count() >= MOST_TOKENS:
        raise Refused(f"You may have {MOST_TOKENS} tokens. Revoke one first.")
    secret = PREFIX + secrets.token_urlsafe(32)
    details = {"digest": _digest(secret), "read_only": read_only}
    if not user.api_tokens.get_or_create(name=name, defaults=details)[1]:
        raise Refused(
            f"You already have a token named “{name}”. Choose another name, "
            "or revoke that token if you have lost it."
        )
    return secret


def use(secret: str) -> Token | None:
    """The token with this secret, unless it was revoked or its user deactivated."""
    tokens = Token.objects.filter(digest=_digest(secret), user__is_active=True)
    token, now = tokens.select_related("user").first(), clock.now()
    if token and not (token.last_used_at and now - token.last_used_at < USE_NOTED_EVERY):
        Token.objects.filter(pk=token.pk).update(last_used_at=now)
    return token


def _digest(secret: str) -> str:
    """A secret of 256 random bits cannot be guessed, so it needs no slow hash."""
    return sha256(secret.encode(errors="replace")).hexdigest()
