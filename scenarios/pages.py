"""What every view of the library and the editor starts with."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from accounts.models import User
from campaign.models import Role
from campaign.pages import signed_in
from campaign.seats import require
from scenarios.drafts import drafts_of
from scenarios.models import Draft

View = Callable[..., HttpResponse]


def may_start_campaigns(user: User) -> bool:
    return user.is_superuser or user.posts.filter(role=Role.WEBMASTER, ended_at=None).exists()


def authoring(view: Callable[Concatenate[HttpRequest, User, ...], HttpResponse]) -> View:
    """Pass the view the user, who must be one who may start campaigns."""

    @login_required
    @wraps(view)
    def wrapper(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        user = signed_in(request)
        assert user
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
