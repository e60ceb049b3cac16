"""Remember each user's browsers, so that wrong passwords from elsewhere cannot lock them out."""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import User
from accounts.visits import Handler

COOKIE, LIFE = "known_browser", timedelta(days=400)


def remember_browsers(get_response: Handler) -> Handler:
    """Every way of signing in changes the session, and so does a change of password."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.session.modified and isinstance(request.user, User):
            response.set_cookie(
                COOKIE,
                _mark_of(request.user),
                max_age=LIFE,
                path=reverse("accounts:sign-in"),
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

    return middleware


def is_known_to(request: HttpRequest, user: User) -> bool:
    """Whether they were the last to sign in with this browser."""
    return constant_time_compare(request.COOKIES.get(COOKIE, ""), _mark_of(user))


def _mark_of(user: User) -> str:
    """A new password ends it, in case the old one was stolen."""
    marked = f"{user.pk} {user.password}"
    return salted_hmac("accounts.browsers", marked, algorithm="sha256").hexdigest()
