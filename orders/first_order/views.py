from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaign.pages import seated
from campaign.permissions import Seat, require
from orders.first_order.progress import end_guide


@require_POST
@seated
def skip(request: HttpRequest, seat: Seat) -> HttpResponse:
    require(bool(seat.formations), "Only a formation's commanders give orders.")
    end_guide(seat.actor)
    return redirect("orders:all", seat.campaign.slug)
