"""How often the API may be called. The counts are in the database's cache, for every process."""

from math import ceil

from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from ninja.errors import Throttled
from ninja.throttling import SimpleRateThrottle

from accounts.limits import client_of
from api.models import Token

NEVER_LIMITED = {
    "get_sheet",
    "change_draft",
    "submit_sheet",
    "submit_at_deadline",
    "cancel_at_deadline",
    "get_battle",
    "file_report",
}
"""With a token, these are all that it takes to give orders and to report."""


class CallThrottle(SimpleRateThrottle):
    """Each token has its own count. Any other call counts against its client."""

    def __init__(self, token: Token | None) -> None:
        super().__init__(f"{settings.API_CALLS_A_MINUTE}/min")
        self.token = token

    def get_cache_key(self, request: HttpRequest) -> str | None:
        if not self.token:
            return f"api-client:{salted_hmac(__name__, client_of(request)).hexdigest()}"
        route = request.resolver_match and request.resolver_match.url_name
        return None if route in NEVER_LIMITED else f"api-token:{self.token.digest}"

    def allow_request(self, request: HttpRequest) -> bool:
        """One at a time, or calls that overlap would overwrite each other's counts."""
        if not self.get_cache_key(request):
            return True
        # A client has no row of its own to lock, so all that have no token share one.
        row = (
            Token.objects.filter(pk=self.token.pk)
            if self.token
            else ContentType.objects.filter(app_label="api", model="token")
        )
        with transaction.atomic():
            row.select_for_update().exists()
            return super().allow_request(request)


def count_call(request: HttpRequest, token: Token | None) -> None:
    """Not left to the router, which would never count a call with a bad token."""
    throttle = CallThrottle(token)
    if not throttle.allow_request(request):
        raise Throttled(wait=ceil(throttle.wait() or 1))
