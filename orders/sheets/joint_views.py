"""The sheets of all the formations that one person commands, checked and submitted at once."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign import clock
from campaign.history.timeline import turns_of
from campaign.maps.drawing import map_of
from campaign.models import Stage
from campaign.pages import answering, page, seated
from campaign.permissions import Seat, require
from campaign.refusal import Refused
from orders.pages import unstored
from orders.plans.side_plans import SidePlans
from orders.sheets import drafting
from orders.sheets.forms import ConfirmationForm
from orders.sheets.views import ask_the_computer, reviewed
from orders.sheets.worksheets import StoredWorksheet


@unstored
@seated
def together(request: HttpRequest, seat: Seat) -> HttpResponse:
    require(bool(seat.formations), "Only a formation's commanders have order sheets.")
    stage = turns_of(seat.campaign)[-1].orders
    if request.method == "POST" and not ("computer" in request.POST and _is_for(request, stage)):
        with answering(request, "Your orders are received, and are final."):
            _submit(request, seat, stage)
        return redirect(request.path)
    plans = SidePlans(seat, stage)
    every = [StoredWorksheet(seat, stage, formation, plans) for formation in seat.formations]
    worksheets = [worksheet for worksheet in every if worksheet.is_open and worksheet.units]
    if request.method == "POST":
        ask_the_computer(request, seat, stage, [worksheet.formation for worksheet in worksheets])
        return redirect(request.path)
    focus = [unit.hex for worksheet in every for unit in worksheet.units if unit.hex]
    context = {
        "stage": stage,
        "sheets": [(d, d.rows(), seat.may_submit(d.formation)) for d in worksheets],
        "may_submit": any(seat.may_submit(worksheet.formation) for worksheet in worksheets),
        "submitted": [worksheet for worksheet in every if worksheet.sheet.submitted_at],
        "map_svg": map_of(seat, stage, orders=plans.to_show(), focus=focus),
    }
    return page(request, seat, "orders/sheets/together.html", context)


def _submit(request: HttpRequest, seat: Seat, stage: Stage) -> None:
    """Only the sheets that the page showed, each at the revision that it showed."""
    if not _is_for(request, stage):
        raise Refused("Nothing was changed, because that page was for an earlier stage.")
    forms = {each: ConfirmationForm(request.POST, prefix=each.key) for each in seat.formations}
    revisions = {f: reviewed(form, seat, stage, f) for f, form in forms.items() if form.is_valid()}
    shown = {name.removesuffix("-revision") for name in request.POST if name.endswith("-revision")}
    if shown - {each.key for each in seat.formations}:
        raise Refused("Nothing was submitted, because you no longer command all those formations.")
    if not revisions:
        raise Refused("Nothing was submitted, because the form was incomplete. Try again.")
    drafting.submit_all(seat, stage, revisions, arrived=clock.arrival(request))


def _is_for(request: HttpRequest, stage: Stage) -> bool:
    return request.POST.get("stage") == str(stage.pk)
