"""Show times in each user's own time zone."""

from functools import cache
from zoneinfo import available_timezones

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.visits import Handler

AREAS = ("Africa", "America", "Antarctica", "Arctic", "Asia", "Atlantic", "Australia", "Europe")
OCEANS = ("Indian", "Pacific")


@cache
def zone_names() -> tuple[str, ...]:
    """The zones named for places, and UTC."""
    places = (zone for zone in available_timezones() if zone.split("/")[0] in AREAS + OCEANS)
    return ("UTC", *sorted(places))


def zone_choices() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in zone_names()]


def own_zone(request: HttpRequest) -> str:
    """Empty for a visitor, and for a user who has chosen none."""
    return getattr(request.user, "time_zone", "")


def use_own_zone(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        with timezone.override(own_zone(request) or None):
            return get_response(request)

    return middleware
