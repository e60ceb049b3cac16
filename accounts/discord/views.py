"""Going to Discord and coming back, and the owner's page that turns it on."""

from typing import NamedTuple

from django import forms
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required, login_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts import discord
from accounts.double_clicks import once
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


class CredentialsForm(forms.Form):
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
    user = user_of(request)
    if not user.has_usable_password():
        messages.error(request, "Choose a password first, or you could not sign in again.")
    elif discord.is_installed() and discord.links().filter(user=user).delete()[0]:
        user.entries.create(text="Discord was unlinked.")
        messages.success(request, "Discord is unlinked.")
    return redirect("accounts:profile")


@login_required
def set_up(request: HttpRequest) -> HttpResponse:
    require_owner(account_of(request))
    if not discord.is_installed():
        return render(request, "accounts/discord_setup.html")
    stored, data = discord.credentials(), posted(request)
    form = CredentialsForm(data, initial=stored.values("client_id").first())
    if "off" in request.POST:
        stored.delete()
        messages.success(request, "Discord sign-in is off. People’s links are kept.")
        return redirect("accounts:discord-setup")
    if form.is_valid():
        stored.update_or_create(provider=discord.PROVIDER, defaults=form.cleaned_data)
        messages.success(request, "It is on. Try it by linking Discord on your profile.")
        return redirect("accounts:discord-setup")
    context = {
        "form": form,
        "discord": discord.Offer(request),
        "link": way_back(request),
        "passwordless": discord.links().filter(user__password__startswith="!").count(),
    }
    return render(request, "accounts/discord_setup.html", context)


def _require_offered(request: HttpRequest) -> None:
    if not discord.Offer(request).offered:
        raise Http404


@transaction.atomic
def _link(request: HttpRequest, arrival: Arrival) -> HttpResponse:
    user, known = user_of(request), discord.links().filter(uid=arrival.uid).first()
    if known and known.user != user:
        messages.error(request, "That Discord account is linked to someone else here.")
    else:
        discord.links().filter(user=user).delete()
        discord.link(user, arrival.uid, arrival.known_as)
        messages.success(request, "Discord is linked, and you can sign in with it.")
    return redirect("accounts:profile")
