"""The one place that reads the time."""

from contextvars import ContextVar
from datetime import datetime, timedelta

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.visits import Handler

ARRIVED = "fulda.arrived"
"""In a request's environment, by the real clock. The server sets it, since it knows best."""

_ahead = timedelta()
_arrived: ContextVar[datetime | None] = ContextVar("arrived", default=None)


def now() -> datetime:
    """In a request it is the moment of arrival, so that no wait can make any act late."""
    return (_arrived.get() or timezone.now()) + _ahead


def run_ahead(offset: timedelta) -> None:
    """For the demo, which is one process and stores the offset itself."""
    global _ahead
    _ahead = offset


def stamp_arrival(get_response: Handler) -> Handler:
    """Stop the clock, for this request, at the moment that it came in."""

    def middleware(request: HttpRequest) -> HttpResponse:
        token = _arrived.set(request.META.setdefault(ARRIVED, timezone.now()))
        try:
            return get_response(request)
        finally:
            _arrived.reset(token)

    return middleware


def arrival(request: HttpRequest) -> datetime:
    arrived: datetime = request.META[ARRIVED]
    return arrived + _ahead
