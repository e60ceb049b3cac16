"""Headers for every page."""

from django.http import HttpRequest, HttpResponse

from accounts.zones import Handler

POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


def guard_pages(get_response: Handler) -> Handler:
    """A page loads nothing from elsewhere, and no shared cache keeps it: it may hold secrets."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        response.headers.setdefault("Cache-Control", "private, no-cache")
        return response

    return middleware
