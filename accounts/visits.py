"""Small questions about a request, shared by views and middleware."""

from collections.abc import Callable

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, QueryDict

from accounts.models import User

Handler = Callable[[HttpRequest], HttpResponse]
"""What a middleware wraps, and returns."""


def signed_in(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def account_of(request: HttpRequest) -> User:
    """For a view that requires signing in."""
    assert isinstance(request.user, User)
    return request.user


def posted(request: HttpRequest) -> QueryDict | None:
    """What to bind a form to. A post with no fields is still a post."""
    return request.POST if request.method == "POST" else None


def require_owner(user: User) -> None:
    if not user.is_superuser:
        raise PermissionDenied("Only the site’s owner may do that.")
