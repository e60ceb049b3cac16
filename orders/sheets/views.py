"""A formation's order sheet, from draft to receipt."""

from collections.abc import Sequence
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from accounts.form_safety import double_clicks
from campaign import clock
from campaign.maps.drawing import map_of
from campaign.models import Formation, Stage
from campaign.pages import page, seated, stage_of
from campaign.permissions import Seat, require
from campaign.refusal import Refused
from orders.advice import draft_by_computer
from orders.pages import orders_stage, unstored
from orders.sheets import drafting
from orders.sheets.forms import ConfirmationForm
from orders.sheets.worksheets import Row, StoredWorksheet
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.narration.sentences import counted


@unstored
@seated
def sheet(request: HttpRequest, seat: Seat, stage_id: int, key: str) -> HttpResponse:
    worksheet = StoredWorksheet(seat, *_subject(seat, stage_id, key))
    if request.method == "POST":
        return _save(request, seat, worksheet)
    if not (worksheet.is_open and seat.may_draft(worksheet.formation)):
        return page(
            request,
            seat,
            "orders/sheets/receipt.html",
            _context(seat, worksheet) | _rows(worksheet.rows()),
        )
    # Both open a unit's row. With `unit`, the next tap on the map gives it its order.
    chosen, opened = (request.GET.get(name) for name in ("unit", "open"))
    chosen, opened = (unit if worksheet.lists(unit) else "" for unit in (chosen, chosen or opened))
    context = _context(seat, worksheet) | {"chosen": chosen, "opened": opened}
    return page(request, seat, "orders/sheets/sheet.html", context)


@unstored
@seated
def review(request: HttpRequest, seat: Seat, stage_id: int, key: str) -> HttpResponse:
    stage, formation = _subject(seat, stage_id, key)
    if request.method == "POST":
        return _submit(request, seat, stage, formation)
    worksheet = StoredWorksheet(seat, stage, formation)
    if not worksheet.is_open:
        return redirect(_url("orders:sheet", seat, worksheet))
    return _review_page(request, seat, worksheet)


def _save(request: HttpRequest, seat: Seat, worksheet: StoredWorksheet) -> HttpResponse:
    as_you_go = bool(request.headers.get("HX-Request"))
    data = {name: request.POST.get(name, "") for name in request.POST}
    if not as_you_go:  # htmx sends the button that has the focus, though no one has pressed it
        data = worksheet.with_buttons_pressed(data)
    edits = worksheet.edits_in(data)
    try:
        conflicts = drafting.save_draft(seat, worksheet.stage, worksheet.formation, edits)
    except Refused as refusal:
        changes = "; ".join(worksheet.changes_in_words(edits))
        messages.error(request, f"{refusal} Not applied: {changes}." if changes else str(refusal))
        return _back_to_the_sheet(seat, worksheet, as_you_go)

    worksheet = StoredWorksheet(seat, worksheet.stage, worksheet.formation)
    if not worksheet.is_open:
        return _back_to_the_sheet(seat, worksheet, as_you_go)
    rows = worksheet.rows(data, conflicts)
    unsaved = any(row.conflict or row.line.errors for row in rows)
    outcome = _rows(rows) | {"unsaved": unsaved}
    if as_you_go:
        return page(request, seat, "orders/sheets/_saved.html", _context(seat, worksheet) | outcome)
    if unsaved:
        messages.error(request, "One or more lines were not saved. The rest were. See below.")
        return page(request, seat, "orders/sheets/sheet.html", _context(seat, worksheet) | outcome)
    for row in rows:
        if row.overtaken:
            who = "You" if row.author == seat.user else row.author
            messages.warning(
                request, f"{who} changed a line from another page. {row.line.in_full()}."
            )
    if "computer" in data:
        ask_the_computer(request, seat, worksheet.stage, [worksheet.formation])
    if "review" in data:
        return redirect(_url("orders:review", seat, worksheet))
    unit = data.get("fill") or (data.get("insist") or data.get("keep", "")).removeprefix("u.")
    query = {"open": unit} if worksheet.lists(unit) else {}
    return redirect(_url("orders:sheet", seat, worksheet, query))


def ask_the_computer(
    request: HttpRequest, seat: Seat, stage: Stage, formations: Sequence[Formation]
) -> None:
    try:
        lines = draft_by_computer(seat, stage, formations)
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        done = f"drafted {counted(lines, 'line')}" if lines else "has nothing to add"
        messages.success(request, f"The computer {done}. Nothing is submitted until you submit it.")


def reviewed(form: ConfirmationForm, seat: Seat, stage: Stage, formation: Formation) -> int:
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


def _submit(request: HttpRequest, seat: Seat, stage: Stage, formation: Formation) -> HttpResponse:
    form = ConfirmationForm(request.POST)
    try:
        if not form.is_valid():
            raise Refused("Nothing was submitted, because the form was incomplete. Try again.")
        revision, arrived = reviewed(form, seat, stage, formation), clock.arrival(request)
        drafting.submit(seat, stage, formation, revision=revision, arrived=arrived)
    except Refused as refusal:
        worksheet = StoredWorksheet(seat, stage_of(seat, stage.pk), formation)
        if not _is_second_click(seat, worksheet, form):
            messages.error(request, str(refusal))
        if worksheet.is_open:
            return _review_page(request, seat, worksheet, HTTPStatus.CONFLICT)
    return redirect("orders:sheet", seat.campaign.slug, stage.pk, formation.key)


def _is_second_click(seat: Seat, worksheet: StoredWorksheet, form: ConfirmationForm) -> bool:
    """Told from the sheet, since `double_clicks.once` would add writes to the last minute's."""
    sheet = worksheet.sheet
    return (
        sheet.submitted_at is not None
        and clock.now() - sheet.submitted_at < double_clicks.LIFE
        and (sheet.submitted_by, sheet.revision) == (seat.user, form.cleaned_data.get("revision"))
    )


def _review_page(
    request: HttpRequest, seat: Seat, worksheet: StoredWorksheet, status: int = 200
) -> HttpResponse:
    ordered = [unit for unit in worksheet.units if unit.id in worksheet.orders.units]
    context = _context(seat, worksheet, ordered) | _rows(worksheet.rows())
    return page(request, seat, "orders/sheets/review.html", context, status)


def _subject(seat: Seat, stage_id: int, key: str) -> tuple[Stage, Formation]:
    staffed = (p.formation for p in seat.posts if p.formation and p.formation.key == key)
    formation = next(staffed, None) or get_object_or_404(seat.campaign.formations, key=key)
    require(seat.may_see_plans(formation.side), "An order sheet is for its own side's eyes only.")
    return orders_stage(seat, stage_id), formation


def _context(
    seat: Seat, worksheet: StoredWorksheet, in_view: Sequence[Unit] = ()
) -> dict[str, Any]:
    focus = [unit.hex for unit in in_view or worksheet.units if unit.hex]
    return {
        "worksheet": worksheet,
        "stage": worksheet.stage,
        "surprised": worksheet.surprised,
        "closing": None
        if drafting.takes_drafts(worksheet.stage)
        else drafting.closing_of(worksheet.stage),
        "void": worksheet.stage.undone or drafting.was_cut_short(worksheet.stage),
        "may_submit": seat.may_submit(worksheet.formation),
        "map_svg": map_of(seat, worksheet.stage, orders=worksheet.plans.to_show(), focus=focus),
    }


def _rows(rows: list[Row]) -> dict[str, Any]:
    return {"rows": rows[:-1], "assets_row": rows[-1]}


def _url(
    name: str, seat: Seat, worksheet: StoredWorksheet, query: dict[str, str] | None = None
) -> str:
    return reverse(
        name, args=[seat.campaign.slug, worksheet.stage.pk, worksheet.formation.key], query=query
    )


def _back_to_the_sheet(seat: Seat, worksheet: StoredWorksheet, as_you_go: bool) -> HttpResponse:
    url = _url("orders:sheet", seat, worksheet)
    return HttpResponseClientRedirect(url) if as_you_go else redirect(url)
