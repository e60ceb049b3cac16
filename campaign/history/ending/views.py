"""The ending, and the printable history."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.history.ending.summing_up import entries_of, summing_up_of
from campaign.maps.drawing import moves_around
from campaign.models import StageKind
from campaign.pages import page, seated
from campaign.permissions import Seat
from wargame.cartography.replay.sketch import sketch_size


@seated
def ending(request: HttpRequest, seat: Seat) -> HttpResponse:
    """A link can outlive the end, if the campaign is rolled back or lengthened."""
    campaign = seat.campaign
    if campaign.current.kind != StageKind.OVER:
        return redirect("campaign:overview", campaign.slug)
    final_map = moves_around(seat, campaign.current, campaign.scenario.victory.objectives)
    return page(
        request, seat, "campaign/ending/ending.html", _shared(seat) | {"map_svg": final_map}
    )


@seated
def history(request: HttpRequest, seat: Seat) -> HttpResponse:
    context = _shared(seat)
    entries = entries_of(seat, context["war"].chronicle)
    context |= {"entries": entries, "turns": [each.turn for each in entries]}
    return page(request, seat, "campaign/ending/history.html", context)


def _shared(seat: Seat) -> dict[str, Any]:
    war, size = summing_up_of(seat), sketch_size(seat.campaign.scenario)
    return {"war": war, "overview": war.overview, "sketch_size": size}
