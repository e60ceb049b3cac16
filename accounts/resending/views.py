"""The pages on which a user signs in again, and confirms an unsent post."""

from http import HTTPStatus

from django.conf import settings
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.cache import add_never_cache_headers
from django.views.decorators.http import require_http_methods

from accounts import discord
from accounts.form_safety import double_clicks
from accounts.forms import SignInForm
from accounts.resending.posts import UnsentPost
from accounts.views import next_page
from accounts.visits import signed_in


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """A post from another site is never offered for resending, so it cannot borrow a click."""
    if answer := double_clicks.after_signing_in(request):
        return answer
    if not is_from_our_page(request):
        return render(request, "stale_form.html", status=HTTPStatus.FORBIDDEN)
    user, match = signed_in(request), request.resolver_match
    assert match
    as_themselves = user and request.POST.get("username", "").casefold() == user.folded
    if as_themselves and match.view_name == "accounts:sign-in":  # done already, in another tab
        return redirect(next_page(request) or settings.LOGIN_REDIRECT_URL)
    is_public = not getattr(match.func, "login_required", True)
    return offer(request, needs_sign_in=not (user or is_public))


def is_from_our_page(request: HttpRequest) -> bool:
    """Browsers name the origin of every post, and a page cannot change it."""
    own = f"{request.scheme}://{request.get_host()}"
    origins = [own, *settings.CSRF_TRUSTED_ORIGINS]
    return request.method == "POST" and request.headers.get("Origin") in origins


def offer(request: HttpRequest, *, needs_sign_in: bool) -> HttpResponse:
    """Answer a post that was not let through. A script's page still has what was typed."""
    if "HX-Request" in request.headers or "json" in request.headers.get("Accept", ""):
        response = render(request, "accounts/_unsent_notice.html", status=HTTPStatus.FORBIDDEN)
        get_token(request)  # sets the cookie again, if it is gone
        response["X-Unsent"] = "true"  # for static/scripts/resend.js
        return response
    form = SignInForm(request) if needs_sign_in else None
    return _page(request, UnsentPost.of(request), form, HTTPStatus.FORBIDDEN)


@require_http_methods(["GET", "POST"])
def sign_in(request: HttpRequest) -> HttpResponse:
    """A double click needs no care here: the second post signs in too, or is offered again."""
    if not (post := UnsentPost.carried_by(request)):
        return redirect("accounts:sign-in")
    if not signed_in(request):
        form = SignInForm(request, request.POST)
        if not form.is_valid():
            return _page(request, post, form)
        login(request, form.get_user())
    return _page(request, post, None)


def _page(
    request: HttpRequest, post: UnsentPost, form: SignInForm | None, status: int = HTTPStatus.OK
) -> HttpResponse:
    context = {"post": post, "form": form, "discord": discord.Offer(request)}
    response = render(request, "accounts/unsent.html", context, status=status)
    add_never_cache_headers(response)
    return response
