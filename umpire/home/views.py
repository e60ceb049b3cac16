"""The home page, which says what I must do and by when."""

from datetime import timedelta
from typing import Any

from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.models import User
from accounts.visits import signed_in
from campaign import clock
from campaign.history.outcome import outcome_at
from campaign.models import Campaign, Post, StageKind
from campaign.pages import page, seated
from campaign.permissions import Seat, seats_at_a_glance
from campaign.roster import appointments
from combat.dossiers import Dossier, current_dossiers
from umpire.home.duties import duties_of
from umpire.home.waiting import InTray
from umpire.templatetags.duties import duty_list

MOST_LISTED = 30


def home(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    listed = list(_others_for(user))
    context = {
        "recruiting": [each for each in listed if each.current.kind == StageKind.RECRUITING],
        "others": [each for each in listed if each.current.kind != StageKind.RECRUITING],
    }
    return render(request, "umpire/home/home.html", context | (_own_part(user) if user else {}))


@seated
def duties(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The same list for one campaign, as a fragment for its page of plans."""
    return page(request, seat, "umpire/home/_duties.html", duty_list(seat))


def _own_part(user: User) -> dict[str, Any]:
    """It makes the same queries for any number of campaigns."""
    seats = seats_at_a_glance(user, list(_campaigns_of(user)))
    tray, weeks = InTray(user, seats), current_dossiers(seats)
    return {
        "briefs": [_brief(seat, week, tray) for seat, week in zip(seats, weeks, strict=True)],
        "next_battle": _next_battle([dossier for week in weeks for dossier in week]),
        "applications": tray.own_applications,
        "may_start": appointments.may_start_campaigns(
            user, (p for seat in seats for p in seat.posts)
        ),
    }


def _brief(seat: Seat, dossiers: list[Dossier], tray: InTray) -> dict[str, Any]:
    return {
        "seat": seat,
        "zone": tray.user.time_zone or seat.campaign.scenario.week.zone,
        "duties": duties_of(seat, dossiers, tray),
        "outcome": outcome_at(seat, seat.campaign.current),
    }


def _campaigns_of(user: User) -> QuerySet[Campaign]:
    own = Campaign.objects.filter(pk__in=_held_by(user)).select_related("stage__situation")
    return own.defer("stage__situation__inputs").order_by(F("stage__deadline").asc(nulls_last=True))


def _others_for(user: User | None) -> QuerySet[Campaign]:
    """The newest that the user may see, and has no post in."""
    others = Campaign.objects.exclude(pk__in=_held_by(user)) if user else Campaign.objects.all()
    if not (user and user.is_superuser):
        others = others.filter(public=True)
    return others.select_related("stage").order_by("-pk")[:MOST_LISTED]


def _held_by(user: User) -> QuerySet[Post, Any]:
    return Post.objects.filter(user=user, ended_at=None).values("campaign")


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
