"""How often the API may be called. The counts are in memory, so that no read becomes a write."""

from django.conf import settings
from django.core.cache.backends.locmem import LocMemCache
from django.http import HttpRequest
from django.utils import timezone
from ninja.errors import Throttled

from accounts.limits import client_of
from api.models import Token

NEVER_LIMITED = {"get_sheet", "change_draft", "submit_sheet", "get_battle", "file_report"}
"""With a token, these are all that it takes to give orders and to report."""

_counts = LocMemCache("api.limits", {"TIMEOUT": 120, "OPTIONS": {"MAX_ENTRIES": 10_000}})


def count_call(request: HttpRequest, token: Token | None) -> None:
    """Each token has its own count. Any other call counts against its client."""
    if token and request.resolver_match and request.resolver_match.url_name in NEVER_LIMITED:
        return
    minute, second = divmod(int(timezone.now().timestamp()), 60)
    key = f"{minute}:{token.digest if token else client_of(request)}"
    _counts.add(key, 0)
    if _counts.incr(key) > settings.API_CALLS_A_MINUTE:
        raise Throttled(wait=60 - second)
