"""Which sheets a request is about."""

from django import forms
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from campaign.history.timeline import turns_of
from campaign.models import Formation, Stage, StageKind
from campaign.permissions import Seat, require
from orders.pages import orders_stage


class StageForm(forms.Form):
    stage = forms.IntegerField()


def one_sheet(seat: Seat, stage_id: int, key: str) -> tuple[Stage, Formation]:
    staffed = (p.formation for p in seat.posts if p.formation and p.formation.key == key)
    formation = next(staffed, None) or get_object_or_404(seat.campaign.formations, key=key)
    require(seat.may_see_plans(formation.side), "An order sheet is for its own side's eyes only.")
    return orders_stage(seat, stage_id), formation


def stage_of_all(request: HttpRequest, seat: Seat) -> Stage:
    """The address names none. It is the latest turn's, or the one that a posted page was for."""
    require(bool(seat.formations), "Only a formation's commanders have order sheets.")
    if request.method == "POST":
        form = StageForm(request.POST)
        if not form.is_valid():
            raise Http404
        return orders_stage(seat, form.cleaned_data["stage"])
    current = seat.campaign.current
    return current if current.kind == StageKind.ORDERS else turns_of(seat.campaign)[-1].orders
