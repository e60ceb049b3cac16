"""Give both posts of a double click the same answer.

A browser drops the first answer, with any cookie that signed it in, and shows the second.
"""

import time
from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import Submission, User
from accounts.visits import signed_in

LIFE = timedelta(seconds=15)
"""How long a first post may run, and then how long its answer is repeated."""
POLL = timedelta(milliseconds=50)
View = Callable[..., HttpResponse]


def once(view: View) -> View:
    """For a view that redirects when it succeeds. Put it outside any transaction."""

    @wraps(view)
    def wrapper(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not (key := _key(request)):
            return view(request, *args, **kwargs)
        tidy()
        submission, is_first = Submission.objects.get_or_create(
            key=key, defaults={"expires_at": timezone.now() + LIFE}
        )
        if is_first:
            return _record(request, submission, lambda: view(request, *args, **kwargs))
        if first := _answered(key):
            if first.user:
                login(request, first.user)
            return _repeat(request, first)
        return view(request, *args, **kwargs)

    return wrapper


def after_signing_in(request: HttpRequest) -> HttpResponse | None:
    """The answer for a second post whose CSRF token is stale because the first signed it in."""
    user, key = signed_in(request), _key(request)
    first = _answered(key) if user and key else None
    return _repeat(request, first) if first and first.user == user else None


def tidy() -> None:
    Submission.objects.filter(expires_at__lte=timezone.now()).delete()


def _key(request: HttpRequest) -> str:
    """The CSRF token differs on every page served, so only that page can make the same key."""
    if not request.POST.get("csrfmiddlewaretoken"):
        return ""
    whole = ascii((request.path, sorted(request.POST.lists())))
    return salted_hmac("accounts.double_clicks", whole, algorithm="sha256").hexdigest()


def _record(
    request: HttpRequest, submission: Submission, run: Callable[[], HttpResponse]
) -> HttpResponse:
    row, session_before = Submission.objects.filter(pk=submission.pk), request.session.session_key
    try:
        response = run()
        if isinstance(response, HttpResponseRedirect):
            user = signed_in(request) if request.session.session_key != session_before else None
            row.update(
                location=response.url,
                messages=_messages(request),
                user=user,
                auth_hash=user.get_session_auth_hash() if user else "",
                expires_at=timezone.now() + LIFE,
            )
        return response
    finally:
        row.filter(location="").delete()


def _answered(key: str) -> Submission | None:
    """Wait for the first post. None if it failed, or its user has since been locked out."""
    for _ in range(LIFE // POLL):
        first = Submission.objects.filter(key=key, expires_at__gt=timezone.now()).first()
        if first is None:
            return None
        if first.location:
            return first if first.user is None or _unchanged(first.user, first.auth_hash) else None
        time.sleep(POLL.total_seconds())
    return None


def _unchanged(user: User, auth_hash: str) -> bool:
    return user.is_active and user.get_session_auth_hash() == auth_hash


def _repeat(request: HttpRequest, first: Submission) -> HttpResponse:
    waiting = _messages(request)
    for level, text in first.messages:
        if [level, text] not in waiting:
            messages.add_message(request, level, text)
    return HttpResponseRedirect(first.location)


def _messages(request: HttpRequest) -> list[list[Any]]:
    """Those that wait for the next page, left waiting."""
    storage: Any = messages.get_messages(request)
    found = [[message.level, str(message)] for message in storage]
    storage.used = False
    return found
