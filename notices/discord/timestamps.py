"""Times in a post, which Discord shows in each reader's own zone.

A post's words are written in `ZONE`, where `campaign.times.moment` gives a placeholder. The outbox
stores each as Unix seconds between two control codes, which are removed from everyone's own text.
"""

import re
import secrets
from collections.abc import Callable
from datetime import datetime
from zoneinfo import ZoneInfo

from django.utils import timezone

from wargame.formats.plain_text import one_line

ZONE = ZoneInfo.no_cache("UTC")
"""Another object than the UTC that a user or a campaign may choose."""
STORED = re.compile("\x02([0-9]+)\x03")
_NONCE = secrets.token_hex(16)
"""So that no user can type a placeholder."""


def are_wanted() -> bool:
    return timezone.get_current_timezone() is ZONE


def placeholder(when: datetime) -> str:
    return f"{_NONCE}({int(when.timestamp())})"


def written(words: str | Callable[[], str]) -> str:
    """The text of a post, as the outbox stores it."""
    with timezone.override(ZONE):
        text = words() if callable(words) else words
    return re.sub(rf"{_NONCE}\(([0-9]+)\)", "\x02\\1\x03", one_line(text))


def markup(seconds: str, *, countdown: bool) -> str:
    """F is the weekday, date and time, and R is such as "in 2 days"."""
    return f"<t:{seconds}:F> (<t:{seconds}:R>)" if countdown else f"<t:{seconds}:F>"
