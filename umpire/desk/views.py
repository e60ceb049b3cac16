"""The webmaster's pages."""

from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.form_safety.double_clicks import once
from accounts.visits import posted
from campaign import clock
from campaign.approvals import acts
from campaign.approvals.forms import ActForm
from campaign.history.outcome import outcome_at
from campaign.models import Campaign, StageKind
from campaign.pages import acknowledge, page, seated
from campaign.permissions import Seat, require_webmaster, seat_of
from campaign.refusal import Refused
from combat.battles import outcomes
from combat.dossiers import dossiers_of
from orders.plans.submissions import standings
from personnel.medals import recommending
from recruiting import applications
from umpire.clock import deadlines
from umpire.desk import controls
from umpire.desk.control_views import requests_for
from umpire.desk.queue import queue_of
from umpire.uptime.health import health_of


@once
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
        "recommended": recommending.waiting(seat),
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
    return page(request, seat, "umpire/desk/desk.html", context, status)
