"""Putting a notice in people's inboxes, in the same transaction as the thing that it tells of."""

from collections.abc import Callable, Iterable
from datetime import datetime

from django.utils import timezone

from accounts.models import User
from notices.models import Notice

Words = str | Callable[[], str]
"""Text, or a function that is called in each reader's time zone to write it."""


def deliver(
    users: Iterable[User], words: Words, *, about: str, url: str, at: datetime, zone: str
) -> None:
    """`zone` is for readers who have chosen none."""
    notices = []
    for user in dict.fromkeys(users):
        with timezone.override(user.time_zone or zone):
            text = words() if callable(words) else words
        notices.append(Notice(user=user, about=about, text=text, url=url, at=at))
    Notice.objects.bulk_create(notices)
