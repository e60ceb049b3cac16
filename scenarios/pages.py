"""The lookups and rendering that the library's and the editor's views share."""

from collections.abc import Callable
from functools import wraps
from hashlib import sha256
from secrets import token_hex
from typing import Any, Concatenate

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.cache import add_never_cache_headers

from accounts.models import User
from accounts.visits import account_of
from campaign.pages import render_large
from campaign.permissions import require
from campaign.roster.appointments import may_start_campaigns
from scenarios.checks.problems import findings_in
from scenarios.drafts import drafts_of, undo_and_redo
from scenarios.models import Draft

View = Callable[..., HttpResponse]


def authoring(view: Callable[Concatenate[HttpRequest, User, ...], HttpResponse]) -> View:
    """Pass the view the user, who must be one who may start campaigns."""

    @login_required
    @wraps(view)
    def wrapper(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        user = account_of(request)
        require(may_start_campaigns(user), "Only those who may start campaigns have scenarios.")
        return view(request, user, **kwargs)

    return wrapper


def editing(view: Callable[Concatenate[HttpRequest, Draft, ...], HttpResponse]) -> View:
    """Turn the id in the URL into the user's draft. Another's is not there."""

    @authoring
    @wraps(view)
    def wrapper(request: HttpRequest, user: User, id: int, **kwargs: Any) -> HttpResponse:
        return view(request, get_object_or_404(drafts_of(user), pk=id), **kwargs)

    return wrapper


def page(
    request: HttpRequest, draft: Draft, template: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    shared = {"draft": draft, "token": new_token(), "findings": findings_in(draft)}
    response = render_large(request, template, shared | undo_and_redo(draft) | context, status)
    if request.method == "GET":
        # Or Back would show the draft as it was before the user's own later changes.
        add_never_cache_headers(response)
    return response


def new_token() -> str:
    """For a page's forms, so that a second click is known for what it is."""
    return token_hex(8)


def token_of(request: HttpRequest) -> str:
    """Names this very request: a page's token serves all its forms, whatever is typed in them."""
    if not request.POST.get("token"):
        return ""
    sent = (request.path, sorted(request.POST.lists()), list(request.FILES.lists()))
    return sha256(ascii(sent).encode()).hexdigest()
