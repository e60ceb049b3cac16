"""The after-action report."""

from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from accounts.visits import posted
from campaign import clock
from campaign.pages import answering
from campaign.refusal import Refused
from campaign.seats import require
from combat import outcomes, reporting
from combat.acting import why_closed
from combat.dossiers import Dossier
from combat.forms import ReportForm, ScreenshotsForm
from combat.pages import about_a_battle, battle_page
from combat.uploads import served


@about_a_battle
def report(request: HttpRequest, dossier: Dossier) -> HttpResponse:
    require(dossier.may_lead(), reporting.WHO_REPORTS)
    form, arrived = ReportForm(dossier, posted(request)), clock.arrival(request)
    if not form.is_bound:
        closed = why_closed(dossier, arrived)
        return redirect(dossier.url) if closed else _form_page(request, dossier, form, [])
    valid = form.is_valid()
    if request.headers.get("HX-Request"):
        preview = outcomes.losses_on_the_map(dossier, form.played())
        return battle_page(request, dossier, "combat/_preview.html", {"preview": preview})

    pictures = ScreenshotsForm(request.POST, request.FILES)
    faults = [str(error) for error in pictures.non_field_errors()]
    try:
        if pictures.pictures or pictures.removed:
            reporting.keep_screenshots(
                dossier, pictures.pictures, pictures.removed, arrived=arrived
            )
        if faults or not valid or "preview" in request.POST:
            return _form_page(request, dossier, form, faults)
        reporting.file_report(dossier, form.account(), arrived=arrived)
    except Refused as refusal:
        return _refused(request, dossier, refusal)
    messages.success(request, "Your side's report is filed.")
    return redirect(dossier.url)


@require_POST
@about_a_battle
def accept(request: HttpRequest, dossier: Dossier) -> HttpResponse:
    shown = request.POST.get("report", "")
    with answering(request, "Both sides' reports now agree."):
        report_id = int(shown) if shown.isascii() and shown.isdecimal() and len(shown) < 19 else 0
        reporting.accept_report(dossier, report_id, arrived=clock.arrival(request))
    return redirect(dossier.url)


@require_POST
@about_a_battle
def withdraw(request: HttpRequest, dossier: Dossier) -> HttpResponse:
    with answering(request, "Your side's report is withdrawn."):
        reporting.withdraw_report(dossier, arrived=clock.arrival(request))
    return redirect(dossier.url)


@require_POST
@about_a_battle
def unplayed(request: HttpRequest, dossier: Dossier) -> HttpResponse:
    with answering(request, "The other side and the webmasters are told."):
        reporting.object_to_report(dossier, arrived=clock.arrival(request))
    return redirect(dossier.url)


@about_a_battle
def screenshot(request: HttpRequest, dossier: Dossier, digest: str) -> HttpResponse:
    require(dossier.seat.is_member(), "Screenshots are for the campaign's own people.")
    picture = get_object_or_404(dossier.row.screenshots.filter(upload=digest)[:1])
    return served(picture.upload, picture.name, picture.media_type)


def _refused(request: HttpRequest, dossier: Dossier, refusal: Refused) -> HttpResponse:
    """The form as typed, brought up to date so that sending it again is a knowing act."""
    dossier = dossier.fresh()
    data, fresh = request.POST.copy(), ReportForm(dossier, None).initial
    data["edition"], data["replaces"] = fresh["edition"], fresh["replaces"] or ""
    form = ReportForm(dossier, data)
    form.full_clean()
    return _form_page(request, dossier, form, [str(refusal)], HTTPStatus.CONFLICT)


def _form_page(
    request: HttpRequest, dossier: Dossier, form: ReportForm, faults: list[str], status: int = 200
) -> HttpResponse:
    side = dossier.side
    own, theirs = dossier.reports.get(side), dossier.reports.get(side.enemy)
    context = {
        "form": form,
        "faults": faults,
        "own": own,
        "theirs": theirs,
        "screenshots": dossier.row.screenshots.filter(side=side, withdrawn=False),
        "pictures": ScreenshotsForm(None, None),
        "preview": outcomes.losses_on_the_map(dossier, form.played()),
        "early": dossier.time and clock.now() < dossier.time,
    }
    return battle_page(request, dossier, "combat/report.html", context, status)
