"""The after-action report."""

from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from campaign import clock
from campaign.pages import answering
from campaign.permissions import require
from campaign.refusal import Refused, explaining
from combat.battles import outcomes
from combat.battles.acting import locked
from combat.dossiers import Dossier
from combat.losses.forms import LogForm, ReplaysForm
from combat.losses.reading import Reading, in_words, read
from combat.losses.storage import add_log, keep_replays, read_as_reported
from combat.losses.views import go_on
from combat.pages import about_a_battle, battle_page
from combat.permissions import may_lead
from combat.reports import drafts, reporting
from combat.reports.forms import ReportForm, ScreenshotsForm
from combat.uploads import served
from wargame.formats.faults import BadFile


@about_a_battle
def report(request: HttpRequest, dossier: Dossier) -> HttpResponse:
    require(may_lead(dossier), reporting.WHO_REPORTS)
    arrived = clock.arrival(request)
    if request.method != "POST":
        closed = reporting.why_no_report(dossier, arrived)
        return redirect(dossier.url) if closed else _fresh_page(request, dossier)
    form = ReportForm(dossier, request.POST)
    if request.headers.get("HX-Request"):
        form.full_clean()
        preview = outcomes.losses_on_the_map(dossier, form.played())
        return battle_page(request, dossier, "combat/reports/_preview.html", {"preview": preview})

    faults, log_form = _keep_files(request, dossier), LogForm(request.POST, request.FILES)
    if "log_step" in request.POST or log_form.is_given():
        drafts.keep(request, form)
        return _log_step(request, dossier, log_form, faults)
    drafts.discard(request, dossier)
    try:
        with locked(dossier) as dossier:
            require(may_lead(dossier), reporting.WHO_REPORTS)
            form = ReportForm(dossier, request.POST)
            filed = form.is_valid() and not faults and "preview" not in request.POST
            if filed:
                reporting.file_report(dossier, form.account(), arrived=arrived)
    except Refused as refusal:
        # Sending it again then says that this edition was played.
        form.data = {**dict(form.data.items()), "edition": dossier.row.edition}
        return _form_page(request, dossier, form, [str(refusal)], HTTPStatus.CONFLICT)
    if not filed:
        return _form_page(request, dossier, form, faults)
    read_as_reported(dossier)
    messages.success(request, "Your side's report is filed.")
    return redirect(dossier.url)


@require_POST
@about_a_battle
def accept(request: HttpRequest, dossier: Dossier) -> HttpResponse:
    shown = request.POST.get("report", "")
    with answering(request, "Both sides' reports now agree."):
        report_id = int(shown) if shown.isascii() and shown.isdecimal() and len(shown) < 19 else 0
        reporting.accept_report(dossier, report_id, **_as_sent(request))
    return redirect(dossier.url)


@require_POST
@about_a_battle
def withdraw(request: HttpRequest, dossier: Dossier) -> HttpResponse:
    with answering(request, "Your side's report is withdrawn."):
        reporting.withdraw_report(dossier, **_as_sent(request))
    return redirect(dossier.url)


@require_POST
@about_a_battle
def unplayed(request: HttpRequest, dossier: Dossier) -> HttpResponse:
    with answering(request, "The other side and the webmasters are told."):
        reporting.object_to_report(dossier, **_as_sent(request))
    return redirect(dossier.url)


@about_a_battle
def screenshot(request: HttpRequest, dossier: Dossier, digest: str) -> HttpResponse:
    require(dossier.seat.is_member(), "Screenshots are for the campaign's own people.")
    picture = get_object_or_404(dossier.row.screenshots.filter(upload=digest)[:1])
    return served(picture.upload, picture.name, picture.media_type)


def _as_sent(request: HttpRequest) -> dict[str, Any]:
    return {"arrived": clock.arrival(request), "version": request.POST.get("version")}


def _keep_files(request: HttpRequest, dossier: Dossier) -> list[str]:
    """Screenshots and replays. Returns what was wrong with them."""
    form = ScreenshotsForm(request.POST, request.FILES)
    form.full_clean()
    if form.pictures or form.removed:
        with explaining(form):
            arrived = clock.arrival(request)
            reporting.keep_screenshots(dossier, form.pictures, form.removed, arrived=arrived)
    more = ReplaysForm(request.POST, request.FILES)
    more.full_clean()
    if more.replays or more.removed:
        with explaining(more):
            keep_replays(dossier, more.replays, more.removed, arrived=clock.arrival(request))
    errors = (*form.non_field_errors(), *more.non_field_errors())
    return [f"This report was not filed. {error}" for error in errors]


def _log_step(
    request: HttpRequest, dossier: Dossier, form: LogForm, faults: list[str]
) -> HttpResponse:
    """Act on a button of the losses panel. A log that came with any other is read as well."""
    step, own_url = request.POST.get("log_step"), dossier.url_of("combat:report")
    for fault in faults:
        messages.error(request, fault)
    if step != "read" and not form.is_given():
        reading = _reading(dossier, request.POST.get("log", ""))
        if reading and step != "drop":
            return go_on(dossier, reading.log, to_the_report=step == "fill")
        return redirect(f"{own_url}?log=")
    if form.is_valid():
        with explaining(form):
            try:
                reading = add_log(dossier, form.sent, arrived=clock.arrival(request))
            except BadFile as error:
                raise Refused(in_words(form.sent.name, error)) from error
            if not step:
                messages.info(request, "The report is not filed yet. Check the file’s losses.")
            return go_on(dossier, reading.log, to_the_report=reading.is_settled)
    return _form_page(request, dossier, drafts.form_for(request, dossier), [], log_form=form)


def _fresh_page(request: HttpRequest, dossier: Dossier) -> HttpResponse:
    """`?log=` names a log to fill it in from, or is empty to do without the side's last."""
    form = drafts.form_for(request, dossier)
    if "log" in request.GET:
        reading = _reading(dossier, request.GET["log"])
        form.initial["log"] = reading and reading.log.upload_id
        if reading:
            form.fill_in(reading.matching.losses)
    return _form_page(request, dossier, form, [])


def _reading(dossier: Dossier, digest: str) -> Reading | None:
    logs = dossier.row.logs.filter(side=dossier.side, upload=digest)
    log = logs.first() if digest.isalnum() else None
    return read(dossier, log) if log else None


def _form_page(
    request: HttpRequest,
    dossier: Dossier,
    form: ReportForm,
    faults: list[str],
    status: int = 200,
    log_form: LogForm | None = None,
) -> HttpResponse:
    side = dossier.side
    own, theirs = dossier.reports.get(side), dossier.reports.get(side.enemy)
    context = {
        "form": form,
        "faults": faults,
        "own": own,
        "overtaken": form.is_overtaken(),
        "theirs": theirs,
        "screenshots": dossier.row.screenshots.filter(side=side, withdrawn=False),
        "pictures": ScreenshotsForm(None, None),
        "reading": _reading(dossier, form["log"].value() or ""),
        "filled": form.is_filled,
        "log_form": log_form or LogForm(),
        "replays": dossier.row.replays.filter(side=side, withdrawn=False),
        "replay_limits": ReplaysForm.LIMITS,
        "preview": outcomes.losses_on_the_map(dossier, form.played()),
        "early": dossier.time and clock.now() < dossier.time,
    }
    return battle_page(request, dossier, "combat/reports/report.html", context, status)
