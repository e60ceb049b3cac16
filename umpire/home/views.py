"""The home page, which says what I must do and by when, and shows a visitor the war."""

from datetime import timedelta
from typing import Any

from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.models import User
from accounts.visits import signed_in
from campaign import clock
from campaign.history.outcome import outcome_at
from campaign.models import Campaign
from campaign.pages import page, seated
from campaign.permissions import Seat, seats_at_a_glance
from campaign.roster import appointments
from combat.dossiers import Dossier, current_dossiers
from scenarios import library
from umpire.home.duties import duties_of
from umpire.home.showcase import Showcase
from umpire.home.waiting import InTray
from umpire.models import SoloPlayers, SoloSettings
from umpire.solo import games
from umpire.templatetags.duties import duty_list


def home(request: HttpRequest) -> HttpResponse:
    user, solo = signed_in(request), SoloSettings.current()
    own = _own_part(user) if user else {}
    # A visitor who could make an account and play at once is shown what there is to play.
    may_play = games.may_start(user, solo) if user else solo.players == SoloPlayers.ANYONE
    context = {
        "showcase": Showcase(user, in_brief=bool(own.get("briefs"))),
        "may_play_alone": may_play,
        "offers": library.shipped,
    }
    return render(request, "umpire/home/home.html", context | own)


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
        "solo_games": games.games_of(user),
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
    held = user.posts.filter(ended_at=None).values("campaign")
    own = Campaign.objects.filter(pk__in=held, solo=False).select_related("stage__situation")
    return own.defer("stage__situation__inputs").order_by(F("stage__deadline").asc(nulls_last=True))


def _next_battle(dossiers: list[Dossier]) -> Dossier | None:
    """The soonest that the user plays in, or else one of theirs that has no time yet."""
    ahead = [dossier for dossier in dossiers if _is_ahead(dossier)]
    return min(ahead, key=lambda each: (not each.time, each.time or each.deadline), default=None)


def _is_ahead(dossier: Dossier) -> bool:
    if dossier.reports or dossier.ruling or not (dossier.live and dossier.stage.takes(clock.now())):
        return False
    if dossier.time is None:
        return dossier.own_seat is not None and not dossier.exchange
    over = dossier.time + timedelta(minutes=dossier.week.minutes)
    return clock.now() < over and dossier.seat.user in dossier.everyone()
