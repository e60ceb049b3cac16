"""A battle's briefing, and changing the forces in it."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.visits import posted
from campaign.maps.drawing import excerpt_of
from campaign.pages import acknowledge
from campaign.permissions import require_webmaster
from campaign.refusal import Refused
from combat.dossiers import Dossier
from combat.missions import briefings, building, printing, sheets
from combat.missions.forms import ChangeForm, ForcesForm
from combat.missions.set_up_zones import zones_of
from combat.pages import about_a_battle, battle_page
from wargame.rulebook.combat.postures import defender_in


@about_a_battle
def briefing(request: HttpRequest, dossier: Dossier) -> HttpResponse:
    sheet = sheets.readers_sheet(dossier, whole=_wants_whole(request))
    context = printing.sheet_context(sheet) | {
        "whole": _wants_whole(request),
        "excerpt": excerpt_of(dossier.seat, dossier.stage, dossier.battle),
        "contingents": briefings.contingents(dossier),
        "musters": briefings.musters(dossier),
        "stakes": briefings.stakes(dossier),
        "zones": zones_of(dossier),
        "host": defender_in(dossier.battle),
    }
    return battle_page(request, dossier, "combat/briefing/briefing.html", context)


@about_a_battle
def sheet_files(request: HttpRequest, dossier: Dossier) -> HttpResponse:
    return printing.download(dossier, whole=_wants_whole(request))


def _wants_whole(request: HttpRequest) -> bool:
    return request.GET.get("whole") == "true"


@about_a_battle
def forces(request: HttpRequest, dossier: Dossier) -> HttpResponse:
    require_webmaster(dossier.seat)
    form = ForcesForm(dossier, posted(request))
    # Going back to T1 needs none of the numbers, so a mistake in them must not stop it.
    sent = ChangeForm(dossier, request.POST) if "standard" in request.POST else form
    status = HTTPStatus.OK
    if sent.is_valid():
        try:
            decision = building.adjust_forces(
                dossier, form.forces() if sent is form else None, **sent.grounds()
            )
        except Refused as refusal:
            dossier, status = form.refuse(refusal), HTTPStatus.CONFLICT
        else:
            acknowledge(request, decision, "The tactical forces are saved.")
            return redirect(dossier.url_of("combat:briefing"))
    elif form.conflicts:
        form.bring_up_to_date(dossier)
    context = {"form": form, "musters": briefings.musters(dossier)}
    return battle_page(request, dossier, "combat/briefing/forces.html", context, status)
