"""The queue of outgoing mail and Discord posts, written in the transaction that they tell of.

Its times are those of the outside world, so they do not follow the demo's jumps.
"""

import logging
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Count, F, Min, Q, QuerySet
from django.utils import timezone

from notices.models import Channel, Enclosure, MailServer, Message, State, Webhook
from notices.topics import Topic

logger = logging.getLogger(__name__)

LEASE = timedelta(minutes=10)
"""Far longer than an attempt can take. After it, a dead worker's message is anyone's."""
STINT = timedelta(seconds=10)
"""How long a task goes on, before it lets the other channel have the worker."""
DRAWING = timedelta(seconds=30)
FIRST_WAIT, LONGEST_WAIT = timedelta(minutes=1), timedelta(hours=1)
PROMPT = timedelta(minutes=2)
"""Younger messages are left out of `health`, where they would show when the enemy is at work."""
NEGLECTED = timedelta(minutes=10)
RECENT, REMEMBERED = timedelta(days=7), timedelta(days=30)


@dataclass(frozen=True)
class Health:
    """Of the whole site. `waiting` and `oldest` are of overdue messages only."""

    mail_is_set_up: bool
    mail_is_failing: bool
    failing_webhooks: int
    waiting: int
    oldest: datetime | None
    given_up: int
    """In the last week."""


def send_letter(to: str, subject: str, text: str, *, premise: str = "") -> None:
    """Mail that no preference stops, such as an invitation. A repeated click queues it once."""
    if not waiting().filter(to=to, about=subject, text=text).exists():
        Message.objects.create(to=to, about=subject, text=text, premise=premise)


def health() -> Health:
    now, server = timezone.now(), MailServer.current()
    overdue = waiting().filter(queued_at__lt=now - PROMPT)
    return Health(
        mail_is_set_up=bool(server.host),
        mail_is_failing=bool(server.failures),
        failing_webhooks=Webhook.objects.exclude(path="").filter(failures__gt=0).count(),
        given_up=Message.objects.filter(state=State.FAILED, queued_at__gt=now - RECENT).count(),
        **overdue.aggregate(waiting=Count("pk"), oldest=Min("queued_at")),
    )


def is_stalled() -> bool:
    """Whether a message has long been free to go, and no worker has tried it."""
    long_ago = timezone.now() - NEGLECTED
    return _has_waited_since(long_ago) and not _was_busy_since(long_ago)


def _was_busy_since(moment: datetime) -> bool:
    """A closed message still shows when its lease was to end."""
    return Message.objects.exclude(state=State.WAITING).filter(due_at__gt=moment + LEASE).exists()


def _has_waited_since(long_ago: datetime) -> bool:
    mail = due_mail().filter(due_at__lt=long_ago)
    if mail.exists() and not MailServer.objects.filter(rests_until__gte=long_ago).exists():
        return True
    posts = due_posts().filter(due_at__lt=long_ago, webhook__rests_until__lt=long_ago)
    return bool(settings.DISCORD_API) and posts.exists()


def waiting() -> QuerySet[Message]:
    return Message.objects.filter(state=State.WAITING)


def due_mail() -> QuerySet[Message]:
    now = timezone.now()
    if MailServer.objects.filter(rests_until__gt=now).exists():
        return Message.objects.none()
    return waiting().filter(webhook=None, due_at__lte=now)


def due_letters() -> QuerySet[Message]:
    """Someone is waiting for each, so they go ahead of the notices."""
    return due_mail().filter(topic="")


def due_posts() -> QuerySet[Message]:
    """Only the oldest for each webhook, which keeps them in order."""
    now = timezone.now()
    heads = waiting().exclude(webhook=None).values("webhook").annotate(head=Min("pk"))
    return waiting().filter(
        pk__in=heads.values("head"), due_at__lte=now, webhook__rests_until__lte=now
    )


def claims(due: Callable[[], QuerySet[Message]]) -> Iterator[Message]:
    """Lease one message after another, each the oldest that no other worker takes first."""
    end = timezone.now() + STINT
    while (now := timezone.now()) < end and (pk := due().values_list("pk", flat=True).first()):
        if waiting().filter(pk=pk, due_at__lte=now).update(due_at=now + LEASE):
            yield Message.objects.select_related("user", "webhook").get(pk=pk)


@contextmanager
def holding_back(enclosure: str) -> Iterator[None]:
    """Its other messages wait while it is made, so that no other worker makes it too."""
    now = timezone.now()
    theirs, until = waiting().filter(enclosure=enclosure), now + DRAWING
    theirs.filter(due_at__lte=now).update(due_at=until)
    try:
        yield
    finally:
        theirs.filter(due_at=until).update(due_at=now)


def expire(audiences: list[str], topics: Iterable[Topic]) -> None:
    """Whatever would go stale for them, on these topics, does so now."""
    theirs = Q(audience__in=audiences) | Q(webhook__audience__in=audiences)
    perishable = waiting().filter(theirs, topic__in=list(topics), stale_at__isnull=False)
    perishable.update(stale_at=timezone.now())


def supersede(premises: Collection[str]) -> None:
    """What waits on these premises is about to be told anew."""
    if premises:
        waiting().filter(premise__in=premises).update(stale_at=timezone.now())


def close(message: Message, state: State) -> None:
    close_all(Message.objects.filter(pk=message.pk), state)


def close_all(messages: QuerySet[Message], state: State) -> None:
    """The text and the premise go, since they may hold a link that signs someone in."""
    closed = messages.filter(state=State.WAITING).update(state=state, text="", premise="")
    if closed and state == State.FAILED:
        logger.warning("Gave up on %s of the outbox's messages", closed)


def release(message: Message) -> None:
    """For when the fault is the channel's, which does the waiting."""
    Message.objects.filter(pk=message.pk).update(due_at=timezone.now())


def let_others_pass(message: Message, channel: Channel) -> None:
    """For when the fault may be the channel's or this message's. It is never given up."""
    due_at = channel.rests_until + FIRST_WAIT
    Message.objects.filter(pk=message.pk).update(refusals=F("refusals") + 1, due_at=due_at)


def put_off(message: Message, *, most_refusals: int) -> bool:
    """For when the fault is this message's own. False once it has been given up."""
    refusals = message.refusals + 1
    if refusals >= most_refusals:
        close(message, State.FAILED)
        return False
    due_at = timezone.now() + back_off(refusals)
    Message.objects.filter(pk=message.pk).update(refusals=refusals, due_at=due_at)
    return True


def note_failure(channel: MailServer | Webhook, trouble: str) -> None:
    logger.warning("Could not send by %s: %s", channel, trouble)
    rests_until = timezone.now() + back_off(channel.failures + 1)
    row = type(channel).objects.filter(pk=channel.pk)
    row.update(failures=F("failures") + 1, trouble=trouble, rests_until=rests_until)


def note_refusal(channel: MailServer | Webhook, trouble: str) -> None:
    """The channel shows as failing until it takes a message, but the others are tried at once."""
    logger.warning("Could not send by %s: %s", channel, trouble)
    type(channel).objects.filter(pk=channel.pk).update(failures=1, trouble=trouble)


def note_success(channel: MailServer | Webhook) -> None:
    row, now = type(channel).objects.filter(pk=channel.pk), timezone.now()
    row.update(failures=0, trouble="", worked_at=now, rests_until=now)


def start_afresh(channel: Channel) -> None:
    """For a channel whose settings have changed, so that what waits for it goes at once."""
    channel.failures, channel.trouble, channel.worked_at = 0, "", None
    channel.rests_until = timezone.now()
    channel.save()


def back_off(failures: int) -> timedelta:
    return min(FIRST_WAIT * (1 << min(failures - 1, 16)), LONGEST_WAIT)


def tidy() -> None:
    old = Message.objects.filter(queued_at__lt=timezone.now() - REMEMBERED)
    old.exclude(state=State.WAITING).delete()
    drop_spent_enclosures()


def drop_spent_enclosures() -> None:
    """Each holds a picture of up to a megabyte."""
    Enclosure.objects.exclude(key__in=waiting().values("enclosure")).only("key").delete()
