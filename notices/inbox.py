"""Putting a notice in inboxes and the outbox, in the same transaction as what it tells of."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from accounts.models import User
from notices.models import Message, Mute, Notice, Occasion, Webhook
from notices.topics import Topic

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

    def text_in(self, zone: str) -> str:
        with timezone.override(zone or self.zone):
            return self.words() if callable(self.words) else self.words

    def message(self, text: str, **to: object) -> Message:
        stale_at = self.until and timezone.now() + (self.until - self.at)
        told = {"about": self.about, "text": text, "url": self.url, "topic": self.topic}
        return Message(stale_at=stale_at, enclosure=self.enclosure, **told, **to)


def deliver(readers: Mapping[User, str], news: News) -> None:
    """Each reader has the audience that they must still be in when their mail is sent, if any."""
    texts = {user: news.text_in(user.time_zone) for user in readers}
    Notice.objects.bulk_create(_notice(user, text, news) for user, text in texts.items())
    mailable = [user for user in readers if user.mail_address]
    mutes = Mute.objects.filter(user__in=mailable, topic=news.topic)
    muted = set(mutes.values_list("user", flat=True))
    Message.objects.bulk_create(
        news.message(texts[user], user=user, audience=readers[user])
        for user in mailable
        if user.pk not in muted
    )


def broadcast(audiences: Iterable[str], news: News) -> None:
    """To the Discord channel of each audience that has one."""
    webhooks = Webhook.objects.filter(audience__in=list(audiences)).exclude(path="")
    Message.objects.bulk_create(
        news.message(news.text_in(news.zone), webhook=webhook) for webhook in webhooks
    )


def note(user: User, text: str, url: str) -> None:
    """For the inbox alone, since it is about the user's mail."""
    Notice.objects.create(user=user, about="Your mail", text=text, url=url, at=timezone.now())


def is_first_telling(key: str, at: datetime) -> bool:
    """True once for each key. Ask in the transaction that does the telling."""
    return Occasion.objects.get_or_create(key=key, defaults={"at": at})[1]


def told_of_after(moment: datetime) -> set[str]:
    return set(Occasion.objects.filter(at__gt=moment).values_list("key", flat=True))


def forget_occasions() -> None:
    Occasion.objects.filter(at__lt=timezone.now() - timedelta(days=365)).delete()


def _notice(user: User, text: str, news: News) -> Notice:
    return Notice(user=user, about=news.about, text=text, url=news.url, at=news.at)
