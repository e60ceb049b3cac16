"""The webmaster's pages."""

from http import HTTPStatus

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign import clock
from campaign.models import StageKind
from campaign.pages import page, posted, seated, signed_in, stage_of
from campaign.refusal import Refused
from campaign.seats import Seat, require, require_webmaster
from combat import outcomes
from combat.dossiers import dossier_of, dossiers_of
from combat.views import battle_context
from orders.standings import standings
from umpire import conduct, founding, resolution, rulings
from umpire.forms import CampaignForm, ResolveForm, RulingForm
from wargame.formats.library import shipped_file
from wargame.rulebook.battle import Result


@login_required
def new_campaign(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    assert user
    require(founding.may_start_campaigns(user), "Only a webmaster may start a campaign.")
    form = CampaignForm(user, posted(request))
    if not form.is_valid():
        return render(request, "umpire/new_campaign.html", {"form": form})
    chosen = form.cleaned_data
    campaign = founding.start_campaign(
        user,
        shipped_file(chosen["scenario"]),
        title=chosen["title"],
        week=form.week(),
        public=chosen["public"],
    )
    messages.success(request, f"{campaign} has begun. Now appoint its commanders.")
    return redirect("campaign:roster", campaign.slug)


@seated
def desk(request: HttpRequest, seat: Seat) -> HttpResponse:
    require_webmaster(seat)
    stage = seat.campaign.current
    form = ResolveForm(posted(request), initial={"stage": stage.pk})
    if form.is_valid():
        try:
            resolution.resolve_now(seat, form.cleaned_data["stage"], form.cleaned_data["reason"])
            messages.success(request, f"{stage} is resolved.")
        except Refused as refusal:
            messages.error(request, str(refusal))
        return redirect("umpire:desk", seat.campaign.slug)
    context = {
        "stage": stage,
        "overdue": stage.deadline and clock.now() > stage.deadline + 12 * resolution.GRACE,
        "standings": standings(seat, stage) if stage.kind == StageKind.ORDERS else [],
        "battles": [(each, outcomes.status(each)) for each in dossiers_of(seat, stage)],
        "marks": conduct.marks_of(seat.campaign),
        "form": form,
    }
    return page(request, seat, "umpire/desk.html", context)


@seated
def ruling(request: HttpRequest, seat: Seat, stage_id: int, place: str) -> HttpResponse:
    require_webmaster(seat)
    stage = stage_of(seat, stage_id, StageKind.BATTLES)
    dossier = dossier_of(seat, stage, place)
    so_far = dossier.settlement.result
    form = RulingForm(dossier, posted(request), so_far if isinstance(so_far, Result) else None)
    status = HTTPStatus.OK
    if form.is_valid():
        try:
            rulings.rule(seat, stage, place, form.ruled(), form.cleaned_data["reason"])
        except Refused as refusal:
            form.add_error(None, str(refusal))
            status = HTTPStatus.CONFLICT
        else:
            messages.success(request, "Your ruling is made.")
            return redirect(dossier.url)
    context = battle_context(seat, stage, dossier) | {"form": form}
    return page(request, seat, "umpire/ruling.html", context, status)
