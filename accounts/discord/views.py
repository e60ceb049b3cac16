"""Going to Discord and coming back, and the owner's page that turns it on."""

from contextlib import nullcontext
from typing import NamedTuple

from django import forms
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required, login_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.views.decorators.http import require_POST

from accounts import discord
from accounts.form_safety.confirmation import ConfirmingForm
from accounts.form_safety.double_clicks import once
from accounts.forms import NewcomerForm
from accounts.models import User
from accounts.views import enroll, link_to, next_page, user_of
from accounts.visits import account_of, posted, require_owner

ARRIVAL = "discord arrival"


class Arrival(NamedTuple):
    """Someone whom Discord has vouched for."""

    uid: str
    known_as: str
    next_page: str


class CredentialsForm(ConfirmingForm):
    """The id and the secret belong together, so they are never merged with newer ones."""

    client_id = forms.RegexField(
        r"^[0-9]+$", max_length=30, error_messages={"invalid": "A client id has only digits."}
    )
    secret = forms.CharField(
        label="Client secret",
        max_length=100,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text="It is never shown again.",
    )


@login_not_required
@require_POST
def leave(request: HttpRequest) -> HttpResponse:
    """To sign in, or for someone signed in already, to link."""
    _require_offered(request)
    from accounts.discord import adapter

    return adapter.leave(request, next_page(request))


def come_back(request: HttpRequest) -> HttpResponse:
    _require_offered(request)
    from accounts.discord import adapter

    return adapter.come_back(request)


def way_back(request: HttpRequest) -> str:
    return link_to(request, reverse("accounts:discord-callback"))


def arrive(request: HttpRequest, arrival: Arrival, *, linking_for: int | None) -> HttpResponse:
    if linking_for != request.user.pk:
        return failed(request)
    if linking_for:
        return _link(request, arrival)
    known = discord.links().filter(uid=arrival.uid).first()
    if known is None:
        request.session[ARRIVAL] = arrival
        return redirect("accounts:discord-sign-up")
    if not User.objects.reachable().filter(pk=known.user_id).exists():
        messages.error(request, "That account is deactivated. Ask the site’s owner.")
        return redirect("accounts:sign-in")
    login(request, known.user)
    return redirect(arrival.next_page or "umpire:home")


def failed(request: HttpRequest) -> HttpResponse:
    messages.error(request, "Discord did not confirm who you are, so nothing changed. Try again.")
    return redirect("accounts:profile" if request.user.is_authenticated else "accounts:sign-in")


@login_not_required
@once
@transaction.atomic
def sign_up(request: HttpRequest) -> HttpResponse:
    _require_offered(request)
    arrival = Arrival(*request.session[ARRIVAL]) if ARRIVAL in request.session else None
    if arrival is None or discord.links().filter(uid=arrival.uid).exists():
        return redirect("umpire:home" if request.user.is_authenticated else "accounts:sign-in")
    data = posted(request)
    form = NewcomerForm(data, initial={"username": arrival.known_as})
    form.instance.set_unusable_password()
    if user := enroll(request, form):
        discord.link(user, arrival.uid, arrival.known_as)
        request.session.pop(ARRIVAL, None)
        return redirect(arrival.next_page or "umpire:home")
    context = {"form": form, "known_as": arrival.known_as}
    return render(request, "accounts/discord_sign_up.html", context)


@require_POST
@login_required
def unlink(request: HttpRequest) -> HttpResponse:
    user, linked = user_of(request), discord.Offer(request).linked
    if not user.has_usable_password():
        messages.error(request, "Choose a password first, or you could not sign in again.")
    elif linked and request.POST.get("linked", linked) != linked:
        messages.error(request, f"Nothing was unlinked: you have since linked {linked} instead.")
    elif discord.is_installed() and discord.links().filter(user=user).delete()[0]:
        user.entries.create(text="Discord was unlinked.")
        messages.success(request, "Discord is unlinked.")
    return redirect("accounts:profile")


@login_required
@once
def set_up(request: HttpRequest) -> HttpResponse:
    require_owner(account_of(request))
    if not discord.is_installed():
        return render(request, "accounts/discord_setup.html")
    with transaction.atomic() if request.method == "POST" else nullcontext():
        form = _credentials_form(request)
        if form.is_bound and _save_credentials(request, form):
            return redirect("accounts:discord-setup")
    context = {
        "form": form,
        "discord": discord.Offer(request),
        "link": way_back(request),
        "passwordless": discord.links().filter(user__password__startswith="!").count(),
    }
    return render(request, "accounts/discord_setup.html", context)


def _credentials_form(request: HttpRequest) -> CredentialsForm:
    rows = discord.credentials()
    rows = rows.select_for_update() if request.method == "POST" else rows
    stored = rows.values("client_id", "secret").first() or {}
    seen = salted_hmac("accounts.discord", repr(stored), algorithm="sha256").hexdigest()[:12]
    initial = {"client_id": stored.get("client_id"), "seen": seen}
    form = CredentialsForm(posted(request), initial=initial)
    if "off" in request.POST:
        form.fields["client_id"].required = form.fields["secret"].required = False
    return form


def _save_credentials(request: HttpRequest, form: CredentialsForm) -> bool:
    if not form.is_valid():
        return False
    client_id, turning_off = form.initial["client_id"], "off" in request.POST
    change = f"set up with the client id {client_id}" if client_id else "turned off"
    warning = f"After you opened this page, Discord sign-in was {change}."
    if form.is_outdated() and (client_id or not turning_off) and not form.confirms([warning]):
        return False
    if turning_off:
        discord.credentials().delete()
        messages.success(request, "Discord sign-in is off. People’s links are kept.")
    else:
        typed = {name: form.cleaned_data[name] for name in ("client_id", "secret")}
        discord.credentials().update_or_create(provider=discord.PROVIDER, defaults=typed)
        messages.success(request, "It is on. Try it by linking Discord on your profile.")
    return True


def _require_offered(request: HttpRequest) -> None:
    if not discord.Offer(request).offered:
        raise Http404


@transaction.atomic
def _link(request: HttpRequest, arrival: Arrival) -> HttpResponse:
    user, known = user_of(request), discord.links().filter(uid=arrival.uid).first()
    if known and known.user != user:
        messages.error(request, "That Discord account is linked to someone else here.")
    elif linked := discord.Offer(request).linked:  # by another tab, since this one's page opened
        messages.info(request, f"{linked} is linked already. Unlink it first, to link another.")
    else:
        discord.link(user, arrival.uid, arrival.known_as)
        messages.success(request, "Discord is linked, and you can sign in with it.")
    return redirect("accounts:profile")
