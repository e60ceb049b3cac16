"""Spreadsheets, a campaign's archive and its import, and the site's backup."""

import tempfile
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path
from typing import IO, Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import connection
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header

from accounts.models import User
from accounts.visits import account_of, posted
from campaign import clock
from campaign.pages import page, seated
from campaign.permissions import Seat, require, require_webmaster
from campaign.refusal import Refused
from campaign.roster.appointments import may_start_campaigns
from umpire.archives import downloads, exporting, importing, uploads
from umpire.archives.forms import ArchiveForm, BackupForm, ImportForm
from umpire.archives.reading import Archive, read_archive
from umpire.exports import backups, spreadsheets
from umpire.exports.tables import RETURNS
from umpire.setup import founding
from wargame.formats.faults import BadFile

MOST_FAULTS_SHOWN = 20
KINDS = {
    "csv": (spreadsheets.as_csv, "text/csv; charset=utf-8"),
    "xlsx": (
        spreadsheets.as_xlsx,
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ),
}


@seated
def spreadsheet(request: HttpRequest, seat: Seat, table: str, extension: str) -> HttpResponse:
    if table not in RETURNS or extension not in KINDS:
        raise Http404
    write, media_type = KINDS[extension]
    name = f"{seat.campaign.slug}-{table}-turn-{seat.campaign.current.turn}.{extension}"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(write(RETURNS[table](seat)), content_type=media_type, headers=headers)


@seated
def archive(request: HttpRequest, seat: Seat) -> Any:
    require_webmaster(seat)
    if request.method == "POST":
        try:
            return _download(seat.campaign.slug, lambda file: exporting.export(seat, file))
        except Refused as refusal:
            messages.error(request, str(refusal))
    context = {
        "running": downloads.is_running(seat.campaign),
        "may_take": downloads.may_take(seat),
        "who_takes": downloads.WHO_TAKES,
    }
    return page(request, seat, "umpire/archives/archive.html", context)


@login_required
def import_archive(request: HttpRequest) -> HttpResponse:
    user = account_of(request)
    require(may_start_campaigns(user), importing.WHO_IMPORTS)
    if request.method == "POST":
        importing.discard_the_abandoned()
    if "ticket" in request.POST:
        return _import(request, user)
    form = ArchiveForm(posted(request), request.FILES or None)
    if not form.is_valid():
        return _choose(request, form)
    file = form.cleaned_data["file"]
    try:
        found = read_archive(file)
    except BadFile as error:
        faults = [str(f) if f.field else f"The file {f.cause}" for f in error.faults]
        return _choose(request, form, faults)
    title = found.contents.campaign.title
    if founding.runs_one_titled(user, title):
        title = f"{title[:89]} (imported)"
    initial = {"ticket": uploads.hold(request.session, file), "title": title}
    return _preview(request, found, ImportForm(initial=initial))


@login_required
def backup(request: HttpRequest) -> HttpResponseBase:
    owner, database = account_of(request), _embedded_database()
    require(owner.is_superuser, downloads.WHO_BACKS_UP)
    form, playing = BackupForm(owner, posted(request)), downloads.played_and_running(owner)
    if database and not playing and form.is_valid():
        downloads.hand_over_the_site(owner)
        try:
            return _download("fulda-backup", lambda file: backups.write_backup(database, file))
        except backups.CannotProceed as error:
            form.add_error(None, f"No backup was made: {error}")
    context = {"form": form, "embedded": bool(database), "playing": playing}
    return render(request, "umpire/archives/backup.html", context)


def _import(request: HttpRequest, user: User) -> HttpResponse:
    form, file = ImportForm(request.POST), uploads.held(request.session, request.POST["ticket"])
    if file is None:
        messages.error(
            request,
            "That preview has been used or has lapsed, so nothing more was imported. "
            "If the campaign is not on your home page, choose its archive again.",
        )
        return redirect("umpire:import-archive")
    with file:
        found = read_archive(file)
        try:
            if not form.is_valid():
                return _preview(request, found, form)
            campaign = importing.import_archive(user, found, title=form.cleaned_data["title"])
        except Refused as refusal:
            form.add_error("title", str(refusal))
            return _preview(request, found, form, HTTPStatus.CONFLICT)
    uploads.release(request.session)
    resume = ", then resume it from the Webmaster page" if campaign.current.paused_at else ""
    messages.success(request, f"It is imported. Put real people in its posts{resume}.")
    return redirect("campaign:roster", campaign.slug)


def _choose(
    request: HttpRequest, form: ArchiveForm, faults: list[str] | None = None
) -> HttpResponse:
    faults = faults or []
    context = {
        "form": form,
        "faults": faults[:MOST_FAULTS_SHOWN],
        "more": len(faults[MOST_FAULTS_SHOWN:]),
    }
    return render(request, "umpire/archives/choose.html", context)


def _preview(
    request: HttpRequest, found: Archive, form: ImportForm, status: int = 200
) -> HttpResponse:
    contents = found.contents
    context = {
        "archive": found,
        "contents": contents,
        "form": form,
        "running": found.current.kind in downloads.RUNNING,
        "waiting": sum(decision.verdict == "waiting" for decision in contents.decisions),
    }
    return render(request, "umpire/archives/preview.html", context, status=status)


def _download(stem: str, write: Callable[[IO[bytes]], None]) -> FileResponse:
    file = tempfile.TemporaryFile()  # noqa: SIM115  # The response closes it.
    try:
        write(file)
    except BaseException:
        file.close()
        raise
    file.seek(0)
    name = f"{stem}-{clock.now():%Y%m%d-%H%M}.zip"
    return FileResponse(
        file, as_attachment=True, filename=name, headers={"Cache-Control": "no-store"}
    )


def _embedded_database() -> Path | None:
    """None unless it is SQLite in a folder of the site's own, which the key's file shows."""
    path = Path(connection.settings_dict["NAME"])
    return (
        path if connection.vendor == "sqlite" and path.with_name("secret-key").is_file() else None
    )
