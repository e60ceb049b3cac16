"""The home page, which says what I must do and by when."""

from django.db.models import F, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.zones import own_zone
from campaign.models import Campaign
from campaign.pages import page, seated, signed_in
from campaign.seats import Seat, seat_of
from campaign.situations import known
from umpire.duties import duties_of
from umpire.founding import may_start_campaigns

MOST_LISTED = 30


def home(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    campaigns = Campaign.objects.select_related("stage")
    posts = user.posts.filter(ended_at=None) if user else None
    is_mine = Q(pk__in=posts.values("campaign") if posts is not None else [])
    mine = campaigns.filter(is_mine).select_related("stage__situation")
    seats = [seat_of(user, c) for c in mine.order_by(F("stage__deadline").asc(nulls_last=True))]
    others = campaigns if user and user.is_superuser else campaigns.filter(public=True)
    context = {
        "briefs": [_brief(request, seat) for seat in seats],
        "others": others.exclude(is_mine).order_by("-pk")[:MOST_LISTED],
        "may_start": user and may_start_campaigns(user),
    }
    return render(request, "umpire/home.html", context)


@seated
def duties(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The same list for one campaign, as a fragment for its map page."""
    return page(request, seat, "umpire/_duties.html", {"duties": duties_of(seat)})


def _brief(request: HttpRequest, seat: Seat) -> dict[str, object]:
    campaign, scenario = seat.campaign, seat.campaign.scenario
    winner = scenario.victory.winner(known(seat, campaign.current).position)
    return {
        "seat": seat,
        "zone": own_zone(request) or scenario.week.zone,
        "duties": duties_of(seat),
        "winner": winner and scenario.side_names[winner],
    }
