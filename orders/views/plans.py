"""A turn's orders as a whole: who has submitted, and a side's own plans and thread."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from campaign.drawing import map_of
from campaign.history import turns_of
from campaign.models import StageKind
from campaign.pages import page, posted, seated, stage_of
from campaign.seats import Seat
from campaign.situations import known
from orders import sheets, thread
from orders.forms import MessageForm
from orders.standings import standings
from wargame.rulebook.orders import combined


@seated
def current_plans(request: HttpRequest, seat: Seat) -> HttpResponse:
    return redirect("orders:plans", seat.campaign.slug, turns_of(seat.campaign)[-1].orders.pk)


@seated
def plans(request: HttpRequest, seat: Seat, stage_id: int) -> HttpResponse:
    stage = stage_of(seat, stage_id, StageKind.ORDERS)
    form = MessageForm(posted(request))
    if form.is_valid():
        thread.post_message(seat, stage, form.cleaned_data["text"])
        return redirect(reverse("orders:plans", args=[seat.campaign.slug, stage.pk]) + "#thread")

    own = sheets.sheets_of_side(seat, stage)
    # Once the stage is resolved a draft is no plan any more, only something never submitted.
    shown = (sheet for sheet in own.values() if sheet.submitted_at or not stage.closed_at)
    units = known(seat, stage).position.units.values()
    ours = [unit.hex for unit in units if unit.hex and unit.side is seat.side]
    context = {
        "stage": stage,
        "turns": turns_of(seat.campaign),
        "standings": standings(seat, stage),
        "sheets": own,
        "map_svg": map_of(
            seat, stage, orders=combined(sheet.orders for sheet in shown), focus=ours
        ),
        "thread": thread.messages_for(seat, stage),
        "form": form,
    }
    return page(request, seat, "orders/plans.html", context)
