"""The one place that reads the time."""

from datetime import datetime, timedelta

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.visits import Handler

ARRIVED = "fulda.arrived"
"""In a request's environment. A server that knows better than the middleware sets it first."""

_ahead = timedelta()


def now() -> datetime:
    return timezone.now() + _ahead


def run_ahead(offset: timedelta) -> None:
    """For the demo, which is one process and stores the offset itself."""
    global _ahead
    _ahead = offset


def stamp_arrival(get_response: Handler) -> Handler:
    """Note when a request came in, before anything can keep it waiting past a deadline."""

    def middleware(request: HttpRequest) -> HttpResponse:
        request.META.setdefault(ARRIVED, now())
        return get_response(request)

    return middleware


def arrival(request: HttpRequest) -> datetime:
    arrived: datetime = request.META[ARRIVED]
    return arrived
