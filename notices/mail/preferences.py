"""Which topics a user gets by mail, and the signed links that change this with no sign-in."""

from collections.abc import Collection

from django.core import signing
from django.db import transaction
from django.urls import reverse

from accounts.models import User
from notices import inbox
from notices.models import Mute
from notices.topics import Topic

EVERYTHING = "all"
SALT = "notices.unsubscribe"


def wanted_by(user: User) -> list[Topic]:
    muted = set(user.mutes.values_list("topic", flat=True))
    return [topic for topic in Topic if topic not in muted]


def choose(user: User, wanted: Collection[str]) -> None:
    with transaction.atomic():
        user.mutes.filter(topic__in=wanted).delete()
        unwanted = (Mute(user=user, topic=topic) for topic in Topic if topic not in wanted)
        Mute.objects.bulk_create(unwanted, ignore_conflicts=True)


def unsubscribe(user: User, topics: Collection[Topic]) -> list[Topic]:
    """Those that it stopped. The inbox says so too, in case a mail filter followed the link."""
    with transaction.atomic():
        wanted = wanted_by(user)
        stopped = [topic for topic in wanted if topic in topics]
        if stopped:
            choose(user, [topic for topic in wanted if topic not in topics])
            what = "notices" if stopped == wanted else f"“{stopped[0].label}”"
            text = f"An unsubscribe link was used, so you no longer get {what} by mail."
            inbox.note(user, text, reverse("notices:preferences"))
        return stopped


def resubscribe(user: User, topics: Collection[Topic]) -> None:
    user.mutes.filter(topic__in=topics).delete()


def unsubscribe_url(user: User, topic: str = EVERYTHING) -> str:
    token = signing.Signer(salt=SALT, sep=".").sign(f"{user.pk}.{topic}")
    return reverse("notices:unsubscribe", args=[token])


def read_token(token: str) -> tuple[User, list[Topic]] | None:
    """Whose mail a link stops, and about what."""
    try:
        user_id, topic = signing.Signer(salt=SALT, sep=".").unsign(token).split(".")
    except signing.BadSignature:
        return None
    user = User.objects.filter(pk=int(user_id)).first()
    return (user, [each for each in Topic if topic in (each, EVERYTHING)]) if user else None
