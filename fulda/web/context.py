"""What every page is told of the site."""

from django.conf import settings
from django.http import HttpRequest


def csrf_cookie(request: HttpRequest) -> dict[str, str]:
    """Its name, for scripts. The demo has its own, so that it can run beside a real site."""
    return {"csrf_cookie": settings.CSRF_COOKIE_NAME}
