"""The map on which orders are given. One formation's sheet is its simple case."""

from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django_htmx.http import HttpResponseClientRedirect

from campaign.maps.views import map_page, overlay_query, overlays_of, situation_of, window_named
from campaign.models import Stage, StageKind
from campaign.pages import page, seated
from campaign.permissions import Seat
from campaign.refusal import refusing
from campaign.storage.situations import known
from orders.command_map.addresses import one_sheet, stage_of_all
from orders.command_map.saving import Saved, save
from orders.command_map.sections import Section
from orders.command_map.sheet_set import SheetSet
from orders.computer.advice import draft_by_computer
from orders.national.views import national_sheet
from orders.pages import unstored
from orders.sheets import drafting
from orders.sheets.rows import Row
from wargame.cartography.crowding import WIDEST_WINDOW
from wargame.rulebook.narration.sentences import counted


@seated
def campaign_map(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The campaign's own address, which takes orders from whoever has some to give."""
    stage = seat.campaign.current
    if _has_orders_to_give(seat, stage) and (sheets := SheetSet.of(seat, stage)).open:
        return _sheets_page(request, sheets, more={"with_duties": True})
    return map_page(request, seat, stage)


@unstored
@seated
def all_sheets(request: HttpRequest, seat: Seat) -> HttpResponse:
    stage = stage_of_all(request, seat)
    if request.method == "POST":
        return _save(request, SheetSet(seat, stage))
    sheets = SheetSet.of(seat, stage)
    if sheets.sole and sheets.governments:
        return redirect(sheets.url())
    if sheets.open:
        return _sheets_page(request, sheets)
    context = {"sheets": sheets, "stage": stage, "map_svg": sheets.map()}
    return page(request, seat, "orders/command_map/done.html", context)


@unstored
@seated
def sheet(request: HttpRequest, seat: Seat, stage_id: int, key: str) -> HttpResponse:
    """While it is open, it comes with its commander's other sheets. Anyone else gets a receipt."""
    stage, formation = one_sheet(seat, stage_id, key)
    if key in seat.campaign.scenario.rules.governments:
        alone = SheetSet(seat, stage, formation)
        if request.method == "POST" or (alone.open and seat.may_draft(formation)):
            return national_sheet(request, seat, stage, formation)
        return _receipt(request, alone)
    if request.method == "POST":
        return _save(request, SheetSet(seat, stage, formation))
    if seat.may_draft(formation) and seat.formations[1:]:
        together = SheetSet(seat, stage)
        if key in together.keys:
            return _sheets_page(request, together, first=key)
    alone = SheetSet(seat, stage, formation)
    if alone.open and seat.may_draft(formation):
        return _sheets_page(request, alone)
    return _receipt(request, alone)


def _has_orders_to_give(seat: Seat, stage: Stage) -> bool:
    """Asked before any sheet is made, since for that the computer may have to plan."""
    if not (seat.formations and stage.kind == StageKind.ORDERS and drafting.takes_drafts(stage)):
        return False
    rules = seat.campaign.scenario.rules
    owing = drafting.formations_that_owe(rules, known(seat, stage).position) - rules.governments
    own = {formation.key for formation in seat.formations}
    return bool(own & owing - drafting.who_has_submitted(stage))


@unstored
def _sheets_page(
    request: HttpRequest,
    sheets: SheetSet,
    *,
    first: str = "",
    posted: Mapping[str, Section] = {},
    more: Mapping[str, Any] = {},
) -> HttpResponse:
    """It opens on the `first` formation, unless the address asks for another."""
    # Both open a unit's row. With `unit`, the next tap on the map gives it its order.
    chosen, opened = (request.GET.get(name, "") for name in ("unit", "open"))
    chosen, opened = (
        unit if sheets.sheet_with(unit) else "" for unit in (chosen, chosen or opened)
    )
    first = request.GET.get("formation", first)
    in_front = sheets.sheet_with(opened) or next(
        (each for each in sheets.open if each.formation.key == first), None
    )
    sections = [
        posted.get(each.formation.key)
        or Section(each, folded=sheets.folds and each is not in_front)
        for each in sheets.open
    ]
    moves, supply = overlays_of(request)
    context = situation_of(request, sheets.seat, sheets.stage) | {
        "sheets": sheets,
        "sections": sections,
        "action": sheets.url(overlay_query(request)),
        "chosen": chosen,
        "opened": opened,
        "in_front": in_front and in_front.formation.key,
        "map_svg": sheets.map(in_front.units if in_front else (), moves=moves, supply=supply),
    }
    return page(request, sheets.seat, "orders/command_map/sheet.html", context | dict(more))


def _receipt(request: HttpRequest, sheets: SheetSet) -> HttpResponse:
    """Straight after the review it has no forecast, which the last minute could not afford."""
    (worksheet,), stage = sheets.every, sheets.stage
    *rows, spending_row = worksheet.rows()
    context = {
        "worksheet": worksheet,
        "rows": rows,
        "spending_row": spending_row,
        "stage": stage,
        "surprised": worksheet.surprised,
        "closing": None if drafting.takes_drafts(stage) else drafting.closing_of(stage),
        "just_reviewed": "received" in request.GET,
        "void": stage.undone or drafting.was_cut_short(stage),
        "may_submit": sheets.may_submit,
        "map_svg": sheets.map(),
    }
    return page(request, sheets.seat, "orders/sheets/receipt.html", context)


def _save(request: HttpRequest, sheets: SheetSet) -> HttpResponse:
    as_you_go = bool(request.headers.get("HX-Request"))
    data = {name: request.POST.get(name, "") for name in request.POST}
    # htmx sends the button that has the focus, though no one has pressed it.
    saved = save(sheets, data, with_buttons=not as_you_go)
    if saved.refusals or saved.outdated or saved.chosen:
        _say_what_was_lost(request, saved)
        chosen = {"open" if saved.refusals else "unit": saved.chosen} if saved.chosen else {}
        url = saved.sheets.url(overlay_query(request) | chosen)
        return HttpResponseClientRedirect(url) if as_you_go else redirect(url)
    if as_you_go:
        return _changes(request, saved, data.get("unfolded", ""))
    if saved.unsaved:
        messages.error(request, "One or more lines were not saved. The rest were. See below.")
        return _sheets_page(request, saved.sheets, posted=saved.sections, more={"unsaved": True})
    for row in (row for each in saved.sections.values() for row in each.every_row or ()):
        if row.overtaken:
            who = "You" if row.author == sheets.seat.user else row.author
            messages.warning(
                request, f"{who} changed a line from another page. {row.line.in_full()}."
            )
    if "computer" in data:
        _ask_the_computer(request, saved.sheets)
    if "review" in data:
        return redirect(sheets.review_url)
    return redirect(_where_it_was(request, saved.sheets, data))


def _changes(request: HttpRequest, saved: Saved, unfolded: str) -> HttpResponse:
    """What a save changes on the page, with the rows of a formation that it has just unfolded."""
    sheets, (moves, supply) = saved.sheets, overlays_of(request)
    sections = [
        saved.sections.get(key) or Section(each, folded=key != unfolded)
        for key, each in zip(sheets.keys, sheets.open, strict=True)
    ]
    window = window_named(request.headers.get("Map-Window", ""), WIDEST_WINDOW)
    context = {
        "sheets": sheets,
        "sections": sections,
        "stage": sheets.stage,
        "unsaved": saved.unsaved,
        "map_svg": sheets.map(moves=moves, supply=supply, window=window),
    }
    return page(request, sheets.seat, "orders/command_map/_saved.html", context)


def _say_what_was_lost(request: HttpRequest, saved: Saved) -> None:
    """The page is about to be loaded afresh, without any line that it could not save."""
    for words in saved.refusals:
        messages.error(request, words)
    if lost := [_name_of(row) for each in saved.sections.values() for row in each.unsaved]:
        messages.error(request, f"Not saved, so give these again: {'; '.join(lost)}.")
    stage = saved.sheets.stage
    if not (saved.refusals or saved.sheets.sole or drafting.takes_drafts(stage)):
        closing = drafting.closing_of(stage)
        messages.error(request, f"Too late: {closing}. Your drafts are kept, but are no orders.")


def _name_of(row: Row) -> str:
    insignia = row.worksheet.scenario.insignia.get(row.line.key)
    return (
        f"the order for {insignia.name}"
        if insignia
        else f"the assets for {row.worksheet.formation}"
    )


def _ask_the_computer(request: HttpRequest, sheets: SheetSet) -> None:
    with refusing(request):
        lines = draft_by_computer(sheets.seat, sheets.stage, [s.formation for s in sheets.open])
        done = f"drafted {counted(lines, 'line')}" if lines else "has nothing to add"
        messages.success(request, f"The computer {done}. Nothing is submitted until you submit it.")


def _where_it_was(request: HttpRequest, sheets: SheetSet, data: Mapping[str, str]) -> str:
    """The page again, open at the unit or the formation whose button was pressed."""
    unit = data.get("fill") or (data.get("insist") or data.get("keep", "")).removeprefix("u.")
    overlays, formation = overlay_query(request), data.get("formation") or data.get("unfolded", "")
    if sheets.sheet_with(unit):
        return sheets.url(overlays | {"open": unit})
    if formation not in sheets.keys:
        return sheets.url(overlays)
    url = sheets.url(overlays | {"formation": formation})
    return f"{url}#sheet-{formation}" if "formation" in data else url
