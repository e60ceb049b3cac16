"""The headers that tell a browser how little a response may do."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse

from accounts.visits import Handler

NOTHING = "default-src 'none'; base-uri 'none'; frame-ancestors 'none'"
PAGE = (
    f"{NOTHING}; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    "connect-src 'self'; manifest-src 'self'; form-action 'self'"
)
FILE = f"{NOTHING}; form-action 'none'; sandbox"
PICTURE = f"{FILE}; style-src 'unsafe-inline'"
"""An SVG file has its colors inside it, and a browser's picture viewer styles itself inline."""
NO_DEVICES = "camera=(), microphone=(), geolocation=(), payment=(), usb=()"


def security_headers(get_response: Handler) -> Handler:
    """Only a page runs or loads anything. No shared cache keeps it, since it may hold secrets."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Cache-Control", "private, no-cache")
        # A 304 has no type to go by, and a browser would put its policy on the copy that it has.
        if response.status_code != HTTPStatus.NOT_MODIFIED:
            response["Content-Security-Policy"] = _policy(request, response.get("Content-Type", ""))
            response["Permissions-Policy"] = NO_DEVICES
        return response

    return middleware


def _policy(request: HttpRequest, media_type: str) -> str:
    if media_type.startswith("text/html"):
        # Browsers hold a form's redirects to the policy too, and Discord's button redirects.
        return f"{PAGE} {request.META.get('fulda.form_action', '')}".strip()
    return PICTURE if media_type.startswith("image/") else FILE
