"""The interface by which delivery asks the higher apps for data. `NOTICES_SOURCE` names it."""

import logging
from importlib import import_module
from typing import Protocol, cast

from django.conf import settings
from django.utils import timezone

from accounts.models import User
from notices import outbox
from notices.models import FOR_MAIL, Enclosure, Message, Webhook

logger = logging.getLogger(__name__)


class Source(Protocol):
    def admits(self, audience: str, user: User) -> bool:
        """Whether someone may still read what was written for an audience."""

    def upholds(self, webhook: Webhook) -> bool:
        """Whether whoever set it still could. If not, it has now been turned off."""

    def webhook_is_gone(self, webhook: Webhook, why: str) -> None:
        """Turn off a webhook that cannot be posted to, and tell whoever set it."""

    def brought_up_to_date(self, message: Message) -> bool:
        """False if its premise no longer holds. If part does, its words are changed to fit."""

    def enclose(self, key: str, *, small: bool) -> tuple[list[str], bytes]:
        """The lines and the PNG that an enclosure's key stands for. The first is a headline."""

    def thread_of(self, message: Message) -> tuple[str, str]:
        """The key and the name of the thread that a post has in a forum channel."""

    def is_rushed(self) -> bool:
        """Whether so many turns have just come due that notices should leave them the machine."""


def source() -> Source:
    return cast(Source, import_module(settings.NOTICES_SOURCE))


def is_still_true(message: Message) -> bool:
    if message.stale_at and message.stale_at <= timezone.now():
        return False
    return not message.premise or source().brought_up_to_date(message)


def enclosure_of(message: Message) -> Enclosure:
    """Empty if it has none, or if it cannot be made: the notice and its link still go."""
    key, nothing = message.enclosure, Enclosure(picture=b"")
    if not key:
        return nothing
    if made := Enclosure.objects.filter(key=key).first():
        return made
    with outbox.holding_back(key):
        try:
            lines, picture = source().enclose(
                key.removesuffix(FOR_MAIL), small=key.endswith(FOR_MAIL)
            )
        except Exception:
            logger.exception("Could not make enclosure %s", key)
            return nothing
        contents = {"lines": lines, "picture": picture}
        return Enclosure.objects.get_or_create(key=key, defaults=contents)[0]
