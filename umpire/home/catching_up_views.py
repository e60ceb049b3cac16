"""The page that a new commander reads first."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.pages import page, seated
from campaign.permissions import Seat
from umpire.home.catching_up import handover_to


@require_safe
@seated
def catch_up(request: HttpRequest, seat: Seat) -> HttpResponse:
    return page(request, seat, "umpire/home/catch_up.html", {"handover": handover_to(seat)})
