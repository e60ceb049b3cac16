"""Where an XO takes over from a CO who has gone quiet (W2)."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from campaign.models import Formation, Role, StageKind
from campaign.pages import answering, page, seated
from campaign.permissions import Seat, require
from campaign.roster import staffing


@seated
def take_over(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    """Opening it changes nothing, since mail programs open links by themselves."""
    formation = get_object_or_404(seat.campaign.formations, key=key)
    require(seat.holder(Role.XO, formation) in seat.posts, "Only its XO may take over a formation.")
    co, work = seat.holder(Role.CO, formation), _work(seat, formation)
    if request.method == "POST":
        with answering(request, f"You command {formation} until its CO is back."):
            if co:
                shown = request.POST.get("co", "")
                staffing.record_absence(seat, formation, absent=True, co_shown=shown)
        return redirect(work)
    in_command = seat.may_submit(formation)
    context = {"formation": formation, "co": co, "work": work, "in_command": in_command}
    return page(request, seat, "recruiting/take_over.html", context)


def _work(seat: Seat, formation: Formation) -> str:
    slug, stage = seat.campaign.slug, seat.campaign.current
    if stage.kind == StageKind.ORDERS:
        return reverse("orders:sheet", args=[slug, stage.pk, formation.key])
    return reverse("combat:battles" if stage.battles_stage_id else "campaign:roster", args=[slug])
