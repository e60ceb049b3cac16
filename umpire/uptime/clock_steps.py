"""Keeping waits at their length when the system's clock is set back."""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from accounts.models import Attempt
from notices.models import MailServer, Message, Webhook

WAITS = [
    (Message, "due_at"),
    (MailServer, "rests_until"),
    (Webhook, "rests_until"),
    (Attempt, "counts_until"),
]
"""Columns that hold the end of a wait, where a deadline holds a time on the calendar."""


def shorten_waits(step: timedelta) -> None:
    for model, column in WAITS:
        waiting = model._default_manager.filter(**{f"{column}__gt": timezone.now()})
        waiting.update(**{column: F(column) - step})
