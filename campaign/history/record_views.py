"""The campaign's overview, and each formation's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaign.history.chronicle import chronicle_of
from campaign.history.overview import overview_of
from campaign.history.war_diary import war_diary_of
from campaign.pages import page, seated
from campaign.permissions import Seat


@seated
def overview(request: HttpRequest, seat: Seat) -> HttpResponse:
    return page(request, seat, "campaign/records/overview.html", {"overview": overview_of(seat)})


@seated
def formation(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    formation = get_object_or_404(seat.campaign.formations, key=key)
    context = {"formation": formation, "diary": war_diary_of(seat, chronicle_of(seat), formation)}
    return page(request, seat, "campaign/records/formation.html", context)
