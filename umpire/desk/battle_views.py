"""The webmaster's pages about battles: a ruling, and the campaign's settings for them."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.visits import posted
from campaign.pages import acknowledge, page, seated
from campaign.permissions import Seat, require_webmaster
from campaign.refusal import explaining
from combat.battles import outcomes, weeks
from combat.dossiers import Dossier
from combat.games import allowed_games
from combat.games.forms import GamesForm
from combat.pages import about_a_battle, battle_page
from umpire.desk import rulings
from umpire.desk.battle_forms import RulingForm, SettingsForm


@seated
def battle_settings(request: HttpRequest, seat: Seat) -> HttpResponse:
    require_webmaster(seat)
    if request.method == "POST":
        with seat.locked() as seat:
            form = SettingsForm(request.POST, instance=weeks.settings_of(seat.campaign))
            if form.is_valid():
                decision = weeks.change_settings(seat, **form.cleaned_data)
                waits = " This week's battles are under way, so the cap holds from next turn."
                acknowledge(request, decision, "Saved." + waits * weeks.cap_waits(seat.campaign))
                return redirect("umpire:desk", seat.campaign.slug)
    else:
        form = SettingsForm(instance=weeks.settings_of(seat.campaign))
    return page(request, seat, "umpire/desk/battle_settings.html", {"form": form})


@seated
def games(request: HttpRequest, seat: Seat) -> HttpResponse:
    require_webmaster(seat)
    if request.method == "POST":
        with seat.locked() as seat:
            form = GamesForm(seat.campaign, request.POST)
            if form.is_valid():
                acknowledge(request, allowed_games.allow(seat, form.allowed()), "Saved.")
                return redirect("umpire:desk", seat.campaign.slug)
    else:
        form = GamesForm(seat.campaign, None)
    return page(request, seat, "umpire/desk/games.html", {"form": form})


@about_a_battle
def ruling(request: HttpRequest, dossier: Dossier) -> HttpResponse:
    require_webmaster(dossier.seat)
    form, status = RulingForm(dossier, posted(request), request.GET.get("from", "")), HTTPStatus.OK
    valid = form.is_valid()
    preview = outcomes.losses_on_the_map(dossier, form.played())
    if request.headers.get("HX-Request"):
        return battle_page(request, dossier, "combat/reports/_preview.html", {"preview": preview})
    if valid:
        given = form.cleaned_data
        with explaining(form):
            decision = rulings.rule(
                dossier,
                form.ruled(),
                given["reason"],
                seen=(given["edition"], given["replaces"]),
                wrong=given.get("wrong", ()),
                evidence=given["evidence"],
            )
            acknowledge(
                request, decision, f"Your {'correction' if dossier.ruling else 'ruling'} is made."
            )
            return redirect(dossier.url)
        status = HTTPStatus.CONFLICT
    context = {
        "form": form,
        "preview": preview,
        "in_force": dossier.ruling and outcomes.in_words(dossier, dossier.ruling.result),
    }
    return battle_page(request, dossier, "umpire/desk/ruling.html", context, status)
