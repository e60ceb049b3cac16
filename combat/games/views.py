"""Choosing a battle's game, and having its mission generated."""

from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from campaign.pages import acknowledge
from campaign.permissions import require
from campaign.refusal import refusing
from combat.dossiers import Dossier
from combat.games import choosing, generating
from combat.pages import about_a_battle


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
