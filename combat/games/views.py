"""Choosing a campaign's games and a battle's, and having a mission generated."""

from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from campaign.pages import acknowledge, page, seated
from campaign.permissions import Seat, require, require_webmaster
from campaign.refusal import refusing
from combat.dossiers import Dossier
from combat.games import allowing, choosing, generating
from combat.games.forms import GamesForm
from combat.pages import about_a_battle


@seated
def games(request: HttpRequest, seat: Seat) -> HttpResponse:
    require_webmaster(seat)
    if request.method == "POST":
        with seat.locked() as seat:
            form = GamesForm(seat.campaign, request.POST)
            if form.is_valid():
                acknowledge(request, allowing.allow(seat, form.allowed()), "Saved.")
                return redirect("umpire:desk", seat.campaign.slug)
    else:
        form = GamesForm(seat.campaign, None)
    return page(request, seat, "combat/games/games.html", {"form": form})


@require_POST
@about_a_battle
def choose(request: HttpRequest, dossier: Dossier) -> HttpResponse:
    with refusing(request):
        settled = choosing.choose(dossier, request.POST.get("game", ""))
        news = "The game is settled." if settled else "It is proposed. The enemy has yet to agree."
        messages.success(request, news)
    return redirect(dossier.url_of("combat:mission"))


@about_a_battle
def generate(request: HttpRequest, dossier: Dossier) -> HttpResponse:
    """A post asks for the mission anew. The page that waits for it polls with a get."""
    require(dossier.seat.is_member(), "Missions are for the campaign's own people.")
    if request.method == "POST":
        with refusing(request):
            decision = generating.generate_again(dossier, seen=request.POST.get("seen", ""))
            acknowledge(request, decision, "The mission is being generated.")
    elif generating.is_being_written(dossier) and request.headers.get("HX-Request"):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    elif request.headers.get("HX-Request"):
        return HttpResponseClientRefresh()
    return redirect(dossier.url_of("combat:mission"))
