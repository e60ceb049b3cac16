"""The page on which a head fills in a national sheet."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.models import Formation, Stage
from campaign.pages import page
from campaign.permissions import Seat, require
from campaign.refusal import Refused
from campaign.storage.situations import known
from orders.computer.advice import draft_by_computer
from orders.national import sheets
from orders.national.forms import PartForm
from orders.sheets import drafting
from orders.sheets.worksheets import StoredWorksheet

OVERTAKEN = (
    "{title} was not saved, because {who} changed it after you opened this page. The draft now "
    "has: {theirs}. Save again to put yours in its place."
)


def national_sheet(
    request: HttpRequest, seat: Seat, stage: Stage, government: Formation
) -> HttpResponse:
    """For an open sheet. It is reviewed, submitted and receipted like any other."""
    if request.method != "POST":
        worksheet = StoredWorksheet(seat, stage, government)
        return _page(request, seat, worksheet, worksheet.directive_forms)
    here = seat.campaign.slug, stage.pk, government.key
    try:
        forms = _save(request, seat, stage, government)
        if any(form.errors for form in forms):
            worksheet = StoredWorksheet(seat, stage, government)
            return _page(request, seat, worksheet, forms, unsaved=True)
        if "review" in request.POST:
            return redirect("orders:review", *here)
        if "computer" in request.POST:
            done = (
                "filled in the blank parts"
                if draft_by_computer(seat, stage, [government])
                else "has nothing to add"
            )
            messages.success(
                request, f"The computer {done}. Nothing is submitted until you submit it."
            )
        else:
            messages.success(request, "The draft is saved. It is not submitted yet.")
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("orders:sheet", *here)


def _save(request: HttpRequest, seat: Seat, stage: Stage, government: Formation) -> list[PartForm]:
    """Each valid part that this page has changed, unless another page has changed it too."""
    scenario, position = seat.campaign.scenario, known(seat, stage).position
    with seat.locked(at_a_glance=True) as seat:
        require(seat.may_draft(government), f"Only the head of {government} and their staff draft.")
        sheet = drafting.open_sheet(seat, stage, government)
        forms = sheets.forms_of(scenario, position, government.key, sheet.orders, request.POST)
        changed = []
        for form in filter(PartForm.is_valid, forms):
            seen, stored = request.POST.get(form.add_prefix("seen")), sheets.digest(form.shown)
            if not seen or sheets.digest(form.directive) in (seen, stored):
                continue
            if seen == stored:
                changed.append(form.directive)
            else:
                theirs, who = "; ".join(form.in_words()) or "nothing", sheet.edited_by or "someone"
                form.add_error(
                    None, OVERTAKEN.format(title=form.option.title, who=who, theirs=theirs)
                )
        sheets.save(seat, stage, government, tuple(changed))
    return forms


def _page(
    request: HttpRequest,
    seat: Seat,
    worksheet: StoredWorksheet,
    forms: list[PartForm],
    *,
    unsaved: bool = False,
) -> HttpResponse:
    stored = worksheet.directive_forms
    context = {
        "worksheet": worksheet,
        "stage": worksheet.stage,
        "parts": [
            (typed if typed.errors else now, sheets.digest(now.shown))
            for typed, now in zip(forms, stored, strict=True)
        ],
        "books": sheets.books_of(worksheet.scenario, worksheet.position, worksheet.formation.key),
        "unsaved": unsaved,
        "may_submit": seat.may_submit(worksheet.formation),
        "is_owed": drafting.owes_orders(worksheet.position, worksheet.formation),
    }
    return page(request, seat, "orders/national/sheet.html", context)
