"""A forum channel's threads: one for each battle, and one for the rest of a campaign's news."""

from django.db.models import QuerySet

from notices.models import Message, Thread, Webhook
from notices.source import source
from wargame.formats.plain_text import one_line

LONGEST_NAME = 100
NEEDED = 220001
"""Discord's code for a post to a forum that names no thread. It is how a forum is recognized."""
CLOSED = (10003, 50083, 160005)
"""Its codes for a thread that is deleted, archived for good or locked."""


def existing(message: Message, webhook: Webhook) -> Thread | None:
    threads = _threads_of(webhook)
    return threads.filter(key=source().thread_of(message)[0]).first() if threads.exists() else None


def name_for(message: Message) -> str:
    name = " ".join(one_line(f"{source().thread_of(message)[1]} · {message.about}").split())
    encoded = name.encode("utf-16-le")
    if len(encoded) <= 2 * LONGEST_NAME:
        return name
    return encoded[: 2 * (LONGEST_NAME - 1)].decode("utf-16-le", "ignore") + "…"


def remember(message: Message, webhook: Webhook, discord_id: str) -> None:
    key, _ = source().thread_of(message)
    webhook.threads.update_or_create(
        version=webhook.version, key=key, defaults={"discord_id": discord_id}
    )


def _threads_of(webhook: Webhook) -> QuerySet[Thread]:
    return webhook.threads.filter(version=webhook.version)
