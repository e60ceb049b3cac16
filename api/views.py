"""The API's two pages: a user's tokens, and the reference."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.visits import account_of, posted
from api import tokens
from api.forms import TokenForm
from api.models import Token
from api.reference import Reference
from api.v1 import ERRORS, api
from campaign.refusal import Refused


@never_cache
@login_required
def own_tokens(request: HttpRequest) -> HttpResponse:
    """A new secret is in this one answer, and never in a session or a message."""
    user, form, secret = account_of(request), TokenForm(posted(request)), None
    if form.is_valid():
        try:
            secret, form = tokens.make(user, **form.cleaned_data), TokenForm()
        except Refused as refusal:
            form.add_error(None, str(refusal))
    own = list(user.api_tokens.all())
    form.initial["newest_shown"] = own[-1].pk if own else 0
    context = {
        "form": form,
        "secret": secret,
        "tokens": own,
        "site": request.build_absolute_uri("/"),
    }
    return render(request, "api/tokens.html", context)


@require_POST
@login_required
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    Token.objects.filter(user=account_of(request), pk=token_id).delete()
    messages.success(request, "That token no longer works.")
    return redirect("api:tokens")


def reference(request: HttpRequest) -> HttpResponse:
    manual = Reference(api.get_openapi_schema())
    context = {
        "routes": manual.routes(),
        "shapes": manual.shapes(),
        "errors": ERRORS,
        "site": request.build_absolute_uri("/"),
    }
    return render(request, "api/reference.html", context)
