"""The pages about mail: what a user gets, unsubscribing, and the owner's set-up."""

from contextlib import nullcontext

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.debug import sensitive_post_parameters

from accounts.models import User
from accounts.visits import account_of, posted, require_owner
from notices import outbox
from notices.forms import MailServerForm, TopicsForm
from notices.mail import preferences, sending
from notices.mail.smtp import Rejected, ServerTrouble
from notices.models import MailServer


@login_required
def choose_topics(request: HttpRequest) -> HttpResponse:
    user = account_of(request)
    if request.method == "POST":
        with transaction.atomic():
            User.objects.select_for_update().get(pk=user.pk)
            form = TopicsForm(request.POST, preferences.wanted_by(user))
            if form.is_valid():
                preferences.choose(user, form.wanted())
                messages.success(request, "Your choices are saved.")
                return redirect("notices:preferences")
    else:
        form = TopicsForm(None, preferences.wanted_by(user))
    context = {"form": form, "mail_is_set_up": sending.is_set_up()}
    return render(request, "notices/preferences.html", context)


@csrf_exempt  # The token is the proof, and a mail program's post has no other (RFC 8058).
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """A GET changes nothing, and nor does its page, since mail scanners open links."""
    found = preferences.read_token(token)
    if not found:
        return render(request, "notices/unsubscribe.html", status=404)
    user, topics = found
    outcome = ""
    if request.method == "POST" and "undo" in request.POST:
        preferences.resubscribe(user, [t for t in topics if t in request.POST.getlist("undo")])
        outcome = "undone"
    elif request.method == "POST":
        topics, outcome = preferences.unsubscribe(user, topics) or topics, "stopped"
    stop_all = preferences.unsubscribe_url(user) if preferences.wanted_by(user) else ""
    context = {"topics": topics, "outcome": outcome, "stop_all": stop_all}
    return render(request, "notices/unsubscribe.html", context)


@sensitive_post_parameters("password")
@login_required
def set_up(request: HttpRequest) -> HttpResponse:
    user, data = account_of(request), posted(request)
    require_owner(user)
    with nullcontext() if data is None else transaction.atomic():
        server = MailServer.current(locked=data is not None)
        here = server.site_address or request.build_absolute_uri("/").rstrip("/")
        form = MailServerForm(data, server, site_address=here, test_to=user.email)
        if form.is_valid():
            outbox.start_afresh(form.filled_in())
    if form.is_valid():
        _test(request, form.cleaned_data["test_to"] if server.host else "")
        return redirect("notices:mail-setup")
    context = {"form": form, "server": server, "health": outbox.health(), "box": settings.MAILBOX}
    return render(request, "notices/set_up.html", context)


def _test(request: HttpRequest, to: str) -> None:
    if not to:
        messages.success(request, "The settings are saved.")
        return
    try:
        sending.send_test(to)
    except ServerTrouble:
        messages.error(request, "The settings are saved, but the test failed.")
    except Rejected as why:
        messages.error(request, f"The server answers, but would not take mail for {to}. {why}")
    else:
        messages.success(
            request, f"The server took a test for {to}. Look for it there, and in spam."
        )
