"""Sending and fetching the defender's set-up file."""

from http import HTTPStatus

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaign import clock
from campaign.permissions import require
from campaign.refusal import Refused
from combat.dossiers import Dossier, read_again
from combat.missions import set_ups
from combat.missions.forms import SetUpForm
from combat.pages import about_a_battle, battle_page
from combat.uploads import served


@require_POST
@about_a_battle
def send(request: HttpRequest, dossier: Dossier) -> HttpResponse:
    set_ups.require_sender(dossier)
    form, status = SetUpForm(dossier, request.POST, request.FILES), HTTPStatus.OK
    if form.is_valid():
        sent, version = form.cleaned_data["set_up"], request.POST.get("version")
        try:
            set_ups.send(dossier, sent, arrived=clock.arrival(request), version=version)
        except Refused as refusal:
            form.add_error(None, str(refusal))
            dossier, status = read_again(dossier), HTTPStatus.CONFLICT
        else:
            messages.success(request, "Your set-up is sent.")
            return redirect(dossier.url_of("combat:mission"))
    context = {"set_up_form": form}
    return battle_page(request, dossier, "combat/missions/set_up.html", context, status)


@about_a_battle
def file(request: HttpRequest, dossier: Dossier) -> HttpResponse:
    handover = set_ups.handover_of(dossier)
    require(bool(handover and handover.may_read()), set_ups.WHO_READS)
    if not (handover and handover.file):
        raise Http404
    response = served(handover.file.upload, handover.file.filename)
    response["Cache-Control"] = "private, no-store"
    return response
