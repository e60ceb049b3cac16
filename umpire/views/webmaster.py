"""The webmaster's pages."""

from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.visits import posted
from campaign import acts, clock
from campaign.act_forms import ActForm
from campaign.models import Campaign, StageKind
from campaign.outcome import outcome_at
from campaign.pages import acknowledge, page, seated
from campaign.refusal import Refused
from campaign.seats import Seat, require_webmaster, seat_of
from combat import outcomes, weeks
from combat.dossiers import Dossier, dossiers_of
from combat.pages import about_a_battle, battle_page
from orders.standings import standings
from recruiting import applications
from umpire import controls, deadlines, rulings
from umpire.forms import RulingForm, SettingsForm
from umpire.health import health_of
from umpire.queue import queue_of
from umpire.views.controls import requests_for


@seated
def desk(request: HttpRequest, seat: Seat) -> HttpResponse:
    require_webmaster(seat)
    stage = seat.campaign.current
    form, status = ActForm(posted(request), initial={"stage": stage.pk}), HTTPStatus.OK
    if form.is_valid():
        given = form.cleaned_data
        try:
            decision = deadlines.resolve_now(seat, given["stage"], given["reason"])
        except Refused as refusal:
            messages.error(request, str(refusal))
            # Perhaps the clock resolved it while this waited for the lock.
            seat = seat_of(seat.user, Campaign.objects.get(pk=seat.campaign.pk))
            stage, status = seat.campaign.current, HTTPStatus.CONFLICT
            form = ActForm(initial={"stage": stage.pk, "reason": given["reason"]})
        else:
            acknowledge(request, decision, f"{stage} is resolved.")
            return redirect("umpire:desk", seat.campaign.slug)
    dossiers = dossiers_of(seat, stage)
    context = {
        "stage": stage,
        "outcome": outcome_at(seat, stage),
        "health": health_of(seat.campaign),
        "requests": requests_for(seat),
        "applications": applications.pending(seat.campaign),
        "allegiance": seat.allegiance(seat.actor),
        "seconds": acts.seconds_for(seat, seat.actor),
        "clock_controls": controls.offered(seat, controls.CLOCK),
        "campaign_controls": controls.offered(seat, controls.CAMPAIGN),
        "standings": standings(seat, stage)
        if stage.kind in (StageKind.RECRUITING, StageKind.ORDERS)
        else [],
        "queue": queue_of(dossiers),
        "battles": [(each, outcomes.status(each)) for each in dossiers],
        "unanswered": [(each, words) for each in dossiers if (words := outcomes.if_cut_short(each))]
        if stage.kind == StageKind.BATTLES and stage.takes(clock.now())
        else [],
        "form": form,
        "what_follows": stage.deadline and deadlines.what_follows(seat.campaign, stage),
    }
    return page(request, seat, "umpire/desk.html", context, status)


@seated
def battle_settings(request: HttpRequest, seat: Seat) -> HttpResponse:
    require_webmaster(seat)
    form = SettingsForm(posted(request), instance=weeks.settings_of(seat.campaign))
    if not form.is_valid():
        return page(request, seat, "umpire/battle_settings.html", {"form": form})
    decision = weeks.change_settings(seat, **form.cleaned_data)
    waits = " This week's battles are under way, so the cap holds from next turn."
    acknowledge(request, decision, "Saved." + waits * weeks.cap_waits(seat.campaign))
    return redirect("umpire:desk", seat.campaign.slug)


@about_a_battle
def ruling(request: HttpRequest, dossier: Dossier) -> HttpResponse:
    require_webmaster(dossier.seat)
    form, status = RulingForm(dossier, posted(request), request.GET.get("from", "")), HTTPStatus.OK
    valid = form.is_valid()
    context = {"form": form, "preview": outcomes.losses_on_the_map(dossier, form.played())}
    if request.headers.get("HX-Request"):
        return battle_page(request, dossier, "combat/_preview.html", context)
    if valid:
        given = form.cleaned_data
        try:
            decision = rulings.rule(
                dossier,
                form.ruled(),
                given["reason"],
                seen=(given["edition"], given["replaces"]),
                wrong=given.get("wrong", ()),
            )
        except Refused as refusal:
            form.add_error(None, str(refusal))
            status = HTTPStatus.CONFLICT
        else:
            acknowledge(request, decision, "Your ruling is made.")
            return redirect(dossier.url)
    return battle_page(request, dossier, "umpire/ruling.html", context, status)
