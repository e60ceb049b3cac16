"""Times in words, in the zone of whoever is reading."""

from contextlib import AbstractContextManager
from datetime import datetime, time, timedelta

from django.utils import dateformat, timezone

from campaign import clock
from campaign.models import Campaign
from notices.discord import timestamps
from wargame.rulebook.narration.sentences import counted


def in_zone_of(campaign: Campaign) -> AbstractContextManager[None]:
    """For words that are stored, such as the log's, and so have no one reader."""
    return timezone.override(campaign.scenario.week.zone)


def moment(when: datetime) -> str:
    """Such as "Tue, Dec 29, 18:30 CET". Midnight belongs to the day that it ends."""
    if timestamps.are_wanted():
        return timestamps.placeholder(when)
    local = timezone.localtime(when)
    if local.time() == time():
        day = dateformat.format(local.date() - timedelta(days=1), "D, M j")
        return f"{day}, midnight {local.tzname()}"
    return f"{dateformat.format(local, 'D, M j, H:i')} {local.tzname()}"


def to_the_second(when: datetime) -> str:
    local = timezone.localtime(when)
    return f"{dateformat.format(local, 'D, M j, Y, H:i:s')} {local.tzname()}"


def time_left(deadline: datetime) -> str:
    """Rounded down, so that it never promises time that is not there."""
    left = deadline - clock.now()
    if left <= timedelta():
        return "passed"
    counts = [
        (left.days, "day"),
        (left.seconds // 3600, "hour"),
        (left.seconds // 60 % 60, "minute"),
    ]
    while counts and not counts[0][0]:
        counts.pop(0)
    if not counts:
        return "under a minute left"
    return " ".join(counted(count, unit) for count, unit in counts[:2] if count) + " left"
