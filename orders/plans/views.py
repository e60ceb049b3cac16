"""A turn's orders as a whole: who has submitted, and a side's own plans and thread."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.visits import posted
from campaign.history.timeline import turns_of
from campaign.maps.drawing import map_of
from campaign.maps.views import overlays_of, window_in
from campaign.pages import page, seated, stage_of
from campaign.permissions import Seat
from campaign.refusal import Refused
from campaign.storage.situations import known
from orders.pages import orders_stage, unstored
from orders.plans import thread
from orders.plans.side_plans import SidePlans
from orders.plans.submissions import standings
from orders.sheets import drafting
from orders.sheets.forms import MessageForm
from wargame.cartography.crowding import WIDEST_WINDOW


@seated
def current_plans(request: HttpRequest, seat: Seat) -> HttpResponse:
    return redirect("orders:plans", seat.campaign.slug, turns_of(seat.campaign)[-1].orders.pk)


@seated
def plans(request: HttpRequest, seat: Seat, stage_id: int) -> HttpResponse:
    stage = orders_stage(seat, stage_id)
    form = MessageForm(posted(request))
    if form.is_valid():
        try:
            thread.post_message(seat, stage, form.cleaned_data["text"])
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect(f"{request.path}#thread")

    own = SidePlans(seat, stage)
    units = known(seat, stage).position.units.values()
    ours = [unit.hex for unit in units if unit.hex and unit.side is seat.side]
    context = {
        "stage": stage,
        "turns": turns_of(seat.campaign),
        "standings": standings(seat, stage),
        "sheets": own.sheets,
        "at_deadline": own.at_deadline,
        "by_computer": own.by_computer,
        "computer_is_planning": own.computer_is_planning,
        "cut_short": drafting.was_cut_short(stage),
        "map_svg": map_of(seat, stage, orders=own.to_show(), routes=own.routes(), focus=ours),
        "thread": thread.messages_for(seat, stage),
        "form": form,
    }
    return page(request, seat, "orders/plans/plans.html", context)


@unstored
@seated
def map_window(request: HttpRequest, seat: Seat, stage_id: int) -> HttpResponse:
    """A crowded map again, for another window of it, and with the side's plans if asked."""
    window, (moves, supply) = window_in(request, WIDEST_WINDOW), overlays_of(request)
    draw = partial(map_of, seat, moves=moves, supply=supply, window=window)
    if "plans" not in request.GET:
        return HttpResponse(draw(stage_of(seat, stage_id)))
    own = SidePlans(seat, orders_stage(seat, stage_id))
    return HttpResponse(draw(own.stage, orders=own.to_show(), routes=own.routes()))
