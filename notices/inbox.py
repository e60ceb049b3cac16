"""Putting a notice in inboxes and the outbox, in the same transaction as what it tells of."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache

from django.utils import timezone

from accounts.models import User
from notices import outbox
from notices.discord import timestamps
from notices.models import FOR_MAIL, Message, Mute, Notice, Occasion, Webhook
from notices.topics import Topic

REMEMBERED = timedelta(days=365)

Words = str | Callable[[], str]
"""Text, or a function that is called in each reader's time zone to write it."""


@dataclass(frozen=True)
class News:
    """`zone` is for readers who have chosen none. After `until`, it no longer leaves the site."""

    words: Words
    about: str
    url: str
    topic: Topic
    at: datetime
    zone: str = "UTC"
    until: datetime | None = None
    enclosure: str = ""
    premise: str = ""

    def text_in(self, zone: str) -> str:
        if not callable(self.words):
            return self.words
        with timezone.override(zone or self.zone):
            return self.words()

    def message(self, text: str, enclosure: str, **to: object) -> Message:
        stale_at = self.until and timezone.now() + (self.until - self.at)
        told = {"about": self.about, "text": text, "url": self.url, "topic": self.topic}
        return Message(stale_at=stale_at, enclosure=enclosure, premise=self.premise, **told, **to)


class Mailbag:
    """News that is written in at most five queries, however much there is and for however many."""

    def __init__(self) -> None:
        self._for_readers: list[tuple[News, str, User, str]] = []
        self._for_channels: list[tuple[News, str, str, list[int]]] = []

    def add(
        self, news: News, readers: Mapping[User, str], channels: Mapping[str, list[int]]
    ) -> None:
        """Each reader has the audience that they must still be in when their mail is sent, if any.

        `channels` are the audiences whose Discord channel, if they have one, is to get it too.
        Each has the ids of the users who have to act on it, and may be mentioned there.
        """
        text_in = cache(news.text_in)
        self._for_readers += (
            (news, text_in(user.time_zone), user, audience) for user, audience in readers.items()
        )
        if channels:
            text = timestamps.written(news.words)
            self._for_channels += ((news, text, *channel) for channel in channels.items())

    def post(self) -> None:
        Notice.objects.bulk_create(
            Notice(user_id=user.pk, about=news.about, text=text, url=news.url, at=news.at)
            for news, text, user, _ in self._for_readers
        )
        told = [each[0] for each in self._for_readers] + [each[0] for each in self._for_channels]
        outbox.supersede({news.premise for news in told if news.premise})
        Message.objects.bulk_create([*self._mail(), *self._posts()])

    def _mail(self) -> Iterator[Message]:
        if mailable := {user.pk for _, _, user, _ in self._for_readers if user.mail_address}:
            muted = set(Mute.objects.filter(user__in=mailable).values_list("user", "topic"))
            for news, text, user, audience in self._for_readers:
                if user.pk in mailable and (user.pk, news.topic) not in muted:
                    enclosure = news.enclosure and news.enclosure + FOR_MAIL
                    yield news.message(text, enclosure, user_id=user.pk, audience=audience)

    def _posts(self) -> Iterator[Message]:
        if audiences := {audience for _, _, audience, _ in self._for_channels}:
            webhooks = Webhook.objects.filter(audience__in=audiences)
            connected = {each.audience: each for each in webhooks if each.path}
            for news, text, audience, mentions in self._for_channels:
                if audience in connected:
                    webhook = connected[audience]
                    yield news.message(text, news.enclosure, webhook=webhook, mentions=mentions)


def note(user: User, text: str, url: str) -> None:
    """For the inbox alone, since it is about the user's mail."""
    Notice.objects.create(user=user, about="Your mail", text=text, url=url, at=timezone.now())


def is_first_telling(key: str, at: datetime) -> bool:
    return bool(first_tellings([key], at))


def first_tellings(keys: Collection[str], at: datetime) -> set[str]:
    """Each key is given back once only. Ask under the lock of whatever does the telling."""
    new = set(keys) - set(Occasion.objects.filter(key__in=keys).values_list("key", flat=True))
    Occasion.objects.bulk_create(Occasion(key=key, at=at) for key in new)
    return new


def told_of_after(moment: datetime) -> set[str]:
    return set(Occasion.objects.filter(at__gt=moment).values_list("key", flat=True))


def tidy() -> None:
    long_ago = timezone.now() - REMEMBERED
    Occasion.objects.filter(at__lt=long_ago).delete()
    Notice.objects.filter(at__lt=long_ago).delete()
