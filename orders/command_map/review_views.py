"""Checking orders and submitting them: one formation's, or all of a commander's at once."""

from collections.abc import Iterable
from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from accounts.form_safety import double_clicks
from campaign import clock
from campaign.models import Formation, Stage
from campaign.pages import page, seated, stage_of
from campaign.permissions import Seat
from campaign.refusal import Refused
from orders.command_map.addresses import one_sheet, stage_of_all
from orders.command_map.sections import Section
from orders.command_map.sheet_set import SheetSet
from orders.pages import unstored
from orders.sheets import drafting
from orders.sheets.forms import ConfirmationForm
from orders.sheets.worksheets import StoredWorksheet

INCOMPLETE = "Nothing was submitted, because the form was incomplete. Try again."
AT_DEADLINE, CANCEL = "at_deadline", "cancel_at_deadline"
"""The names of the review's other buttons."""


@unstored
@seated
def review(request: HttpRequest, seat: Seat, stage_id: int, key: str) -> HttpResponse:
    stage, formation = one_sheet(seat, stage_id, key)
    if request.method != "POST":
        return _review_page(request, SheetSet(seat, stage, formation))
    form = ConfirmationForm(request.POST)
    try:
        if not form.is_valid():
            raise Refused(INCOMPLETE)
        if CANCEL in request.POST:
            _cancel(request, seat, stage, [formation])
        else:
            revision, arrived = _reviewed(form, seat, stage, formation), clock.arrival(request)
            later = AT_DEADLINE in request.POST
            drafting.submit(
                seat, stage, formation, revision=revision, arrived=arrived, at_deadline=later
            )
    except Refused as refusal:
        sheets = SheetSet(seat, stage_of(seat, stage.pk), formation)
        if not _is_second_click(seat, sheets.every[0], form):
            messages.error(request, str(refusal))
        return _review_page(request, sheets, HTTPStatus.CONFLICT)
    sheet = reverse("orders:sheet", args=[seat.campaign.slug, stage.pk, formation.key])
    return redirect(sheet if request.POST.keys() & {AT_DEADLINE, CANCEL} else f"{sheet}?received")


@unstored
@seated
def review_all(request: HttpRequest, seat: Seat) -> HttpResponse:
    stage = stage_of_all(request, seat)
    if request.method != "POST":
        return _review_page(request, SheetSet(seat, stage))
    try:
        forms = _shown(request, seat)
        if CANCEL in request.POST:
            _cancel(request, seat, stage, forms)
        else:
            revisions = {each: _reviewed(form, seat, stage, each) for each, form in forms.items()}
            arrived, later = clock.arrival(request), AT_DEADLINE in request.POST
            drafting.submit_all(seat, stage, revisions, arrived=arrived, at_deadline=later)
            if not later:
                messages.success(request, "Your orders are received, and are final.")
    except Refused as refusal:
        messages.error(request, str(refusal))
        return _review_page(request, SheetSet(seat, stage), HTTPStatus.CONFLICT)
    return redirect("orders:all", seat.campaign.slug)


def _cancel(
    request: HttpRequest, seat: Seat, stage: Stage, formations: Iterable[Formation]
) -> None:
    drafting.cancel_at_deadline(seat, stage, formations)
    messages.warning(request, "Nothing will be submitted at the deadline. A draft is not an order.")


def _review_page(request: HttpRequest, sheets: SheetSet, status: int = 200) -> HttpResponse:
    if not sheets.open:
        return redirect(sheets.url())
    seat = sheets.seat
    context = {
        "sheets": sheets,
        "sections": [(Section(s, s.rows()), seat.may_submit(s.formation)) for s in sheets.open],
        "stage": sheets.stage,
        "map_svg": sheets.map(sheets.ordered),
    }
    return page(request, seat, "orders/command_map/review.html", context, status)


def _shown(request: HttpRequest, seat: Seat) -> dict[Formation, ConfirmationForm]:
    """Only the sheets that the page showed, each at the revision that it showed."""
    shown = {name.removesuffix("-revision") for name in request.POST if name.endswith("-revision")}
    if shown - {each.key for each in seat.formations}:
        raise Refused("Nothing was submitted, because you no longer command all those formations.")
    forms = {
        f: ConfirmationForm(request.POST, prefix=f.key) for f in seat.formations if f.key in shown
    }
    if not (forms and all(form.is_valid() for form in forms.values())):
        raise Refused(INCOMPLETE)
    return forms


def _reviewed(form: ConfirmationForm, seat: Seat, stage: Stage, formation: Formation) -> int:
    """The revision that a summary showed, unless an edit has given its orders another meaning."""
    revision: int = form.cleaned_data["revision"]
    if (digest := form.cleaned_data["digest"]) and stage.situation.amends_id:
        worksheet = StoredWorksheet(seat, stage, formation)
        if (
            worksheet.is_open
            and worksheet.sheet.revision == revision
            and worksheet.digest != digest
        ):
            raise Refused(
                "Nothing was submitted, because a webmaster edited the situation after you opened "
                f"this summary, and the orders for {formation} now read differently. Check them."
            )
    return revision


def _is_second_click(seat: Seat, worksheet: StoredWorksheet, form: ConfirmationForm) -> bool:
    """Told from the sheet, since `double_clicks.once` would add writes to the last minute's."""
    sheet = worksheet.sheet
    return (
        sheet.submitted_at is not None
        and clock.now() - sheet.submitted_at < double_clicks.LIFE
        and (sheet.submitted_by, sheet.revision) == (seat.user, form.cleaned_data.get("revision"))
    )
