"""The home page, which says what I must do and by when."""

from datetime import timedelta
from typing import Any

from django.db.models import F, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.zones import own_zone
from campaign import clock, roster
from campaign.models import Campaign, StageKind
from campaign.outcome import outcome_at
from campaign.pages import page, seated, signed_in
from campaign.seats import Seat, seat_of
from combat.dossiers import Dossier, dossiers_of
from recruiting import applications
from umpire.duties import duties_of

MOST_LISTED = 30


def home(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    campaigns = Campaign.objects.select_related("stage")
    posts = user.posts.filter(ended_at=None) if user else None
    is_mine = Q(pk__in=posts.values("campaign") if posts is not None else [])
    mine = campaigns.filter(is_mine).select_related("stage__situation")
    seats = [seat_of(user, c) for c in mine.order_by(F("stage__deadline").asc(nulls_last=True))]
    others = campaigns if user and user.is_superuser else campaigns.filter(public=True)
    listed = list(others.exclude(is_mine).order_by("-pk")[:MOST_LISTED])
    briefs = [_brief(request, seat) for seat in seats]
    context = {
        "briefs": briefs,
        "next_battle": _next_battle([each for brief in briefs for each in brief["dossiers"]]),
        "recruiting": [each for each in listed if each.current.kind == StageKind.RECRUITING],
        "others": [each for each in listed if each.current.kind != StageKind.RECRUITING],
        "applications": applications.pending_of(user) if user else [],
        "may_start": user and roster.may_start_campaigns(user),
    }
    return render(request, "umpire/home.html", context)


@seated
def duties(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The same list for one campaign, as a fragment for its map page."""
    return page(
        request,
        seat,
        "umpire/_duties.html",
        {"duties": duties_of(seat, dossiers_of(seat, seat.campaign.current))},
    )


def _brief(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    campaign, scenario = seat.campaign, seat.campaign.scenario
    dossiers = dossiers_of(seat, campaign.current)
    return {
        "dossiers": dossiers,
        "seat": seat,
        "zone": own_zone(request) or scenario.week.zone,
        "duties": duties_of(seat, dossiers),
        "outcome": outcome_at(seat, campaign.current),
    }


def _next_battle(dossiers: list[Dossier]) -> Dossier | None:
    """The soonest that the user plays in, or else one of theirs that has no time yet."""
    ahead = [dossier for dossier in dossiers if _is_ahead(dossier)]
    return min(ahead, key=lambda each: (not each.time, each.time or each.deadline), default=None)


def _is_ahead(dossier: Dossier) -> bool:
    if dossier.reports or dossier.ruling or not (dossier.live and dossier.stage.takes(clock.now())):
        return False
    if dossier.time is None:
        return dossier.own_seat is not None
    over = dossier.time + timedelta(minutes=dossier.week.minutes)
    return clock.now() < over and dossier.seat.user in dossier.everyone()
