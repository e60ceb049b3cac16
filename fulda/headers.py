"""Headers for every page."""

from django.http import HttpRequest, HttpResponse

from accounts.zones import Handler

POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "frame-ancestors 'none'; form-action 'self'"
)


def guard_pages(get_response: Handler) -> Handler:
    """A page loads nothing from elsewhere, and no shared cache keeps it: it may hold secrets."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # Browsers hold a form's redirects to the policy too, and Discord's button redirects.
        policy = f"{POLICY} {request.META.get('fulda.form_action', '')}".strip()
        response.headers.setdefault("Content-Security-Policy", policy)
        response.headers.setdefault("Cache-Control", "private, no-cache")
        return response

    return middleware
