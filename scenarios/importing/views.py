"""Importing a spreadsheet, a map or a scenario file: choose it, preview it, confirm it."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import User
from accounts.visits import posted
from campaign.refusal import Refused
from scenarios.checks.problems import findings_of
from scenarios.drafts import drafts_of
from scenarios.importing import previews, uploads
from scenarios.importing.converting import title_in
from scenarios.importing.forms import (
    PASTED,
    MendedCellsForm,
    SourceForm,
    answers_in,
    fingerprint,
    wishes_in,
)
from scenarios.importing.proposals import Proposal, Wishes, propose
from scenarios.maps import drawing
from scenarios.models import Draft, Upload
from scenarios.pages import authoring, editing
from wargame.formats.areas.polygon_map import PolygonMap
from wargame.formats.faults import BadFile, Fault
from wargame.formats.imports.reading import ConvertedScenario, Reading
from wargame.formats.imports.tiled.hex_map import TiledMap
from wargame.formats.json_text import decode
from wargame.formats.limits import LARGEST_FILE
from wargame.formats.spreadsheets import template
from wargame.formats.spreadsheets.order_of_battle import OrderOfBattle
from wargame.formats.spreadsheets.sheets import tidy
from wargame.formats.vocabulary import KINDS, words_of

MOST_LINES_SHOWN = 30
TEMPLATES = {
    "csv": (template.as_csv, "text/csv; charset=utf-8"),
    "xlsx": (template.as_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}
with_a_form = require_http_methods(["GET", "HEAD", "POST"])


@with_a_form
@authoring
def into_new(request: HttpRequest, user: User) -> HttpResponse:
    return _choose(request, user, None)


@with_a_form
@editing
def into_draft(request: HttpRequest, draft: Draft) -> HttpResponse:
    return _choose(request, draft.owner, draft)


def _choose(request: HttpRequest, user: User, into: Draft | None) -> HttpResponse:
    form = SourceForm(posted(request), request.FILES or None)
    if form.is_valid():
        name, content = form.source()
        try:
            upload = uploads.receive(user, into, name, content, form.cleaned_data["tilesets"])
        except BadFile as error:
            for fault in error.faults[:MOST_LINES_SHOWN]:
                form.add_error(None, _cause(name, fault))
        else:
            return redirect("scenarios:import-preview", upload.pk)
    context: dict[str, Any] = {"form": form, "into": into}
    context["own"] = drafts_of(user)[:MOST_LINES_SHOWN]
    context["kinds"] = words_of(into.document if into else {}).tables[KINDS]
    return render(request, "scenarios/imports/choose.html", context)


@with_a_form
@authoring
def preview(request: HttpRequest, user: User, key: UUID) -> HttpResponse:
    upload = Upload.objects.filter(owner=user, pk=key, into__deleted_at=None).first()
    if not upload:
        messages.warning(request, "That file is no longer waiting here. Choose it again.")
        return redirect("scenarios:import")
    if upload.made:
        return redirect(upload.made)
    into = upload.into
    back = redirect("scenarios:import-into", into.pk) if into else redirect("scenarios:import")
    if request.POST.get("do") == "cancel":
        upload.delete()
        return back
    pasted = _mend(request, upload)
    try:
        reading = uploads.reading_of(upload, answers_in(request.POST))
    except BadFile as error:
        messages.error(request, _cause(upload.name, error.faults[0]))
        # The answers may be at fault, as when they choose a bad game from a zip.
        return redirect("scenarios:import-preview", upload.pk) if request.POST else back
    wishes = wishes_in(request.POST, upload, title_in(reading))
    proposal = propose(reading, into.document if into else None, wishes)
    # A new scenario's title is typed on this page, and needs no second look.
    outcome = proposal.document and proposal.document | {"title": "", "id": ""}
    shown = fingerprint(upload, proposal.changes, outcome)
    if request.POST.get("do") == "import":
        try:
            if proposal.document and request.POST.get("shown") != shown:
                raise Refused("The preview has changed. Look it over, then import.")
            made = uploads.confirm(upload, proposal)
        except Refused as refusal:
            messages.warning(request, str(refusal))
        else:
            messages.success(request, f"Imported {upload.name}.")
            in_the_tray = any(not (u["hex"] or u.get("aboard")) for u in made.document["units"])
            return redirect(made.get_absolute_url() + "?tool=unit" * in_the_tray)
    context: dict[str, Any] = {
        "upload": upload,
        "into": into,
        "proposal": proposal,
        "wishes": wishes,
    }
    context |= {"pasted": pasted, "shown": shown}
    page, details = _details(reading, proposal, wishes)
    return render(request, f"scenarios/imports/{page}.html", context | details)


def _mend(request: HttpRequest, upload: Upload) -> MendedCellsForm | None:
    """Take the mended file or cells, if any. For a pasted sheet, gives the form to mend it in."""
    file, form = request.FILES.get("mended"), MendedCellsForm(request.POST)
    typed = form.cleaned_data["cells"] if upload.name == PASTED and form.is_valid() else ""
    if file or typed:
        name = file.name or "" if file else PASTED
        try:
            uploads.replace(upload, name, file.read(LARGEST_FILE + 1) if file else typed.encode())
        except BadFile as error:
            messages.error(request, _cause(name, error.faults[0]))
    if upload.name != PASTED:
        return None
    if typed or form.errors:
        return form
    return MendedCellsForm(initial={"cells": decode(bytes(upload.content))})


def _cause(name: str | None, fault: Fault) -> str:
    return tidy(f"{name}: {fault}")


def _details(reading: Reading, proposal: Proposal, wishes: Wishes) -> tuple[str, dict[str, Any]]:
    left = {"left": findings_of(proposal.document) if proposal.document else None}
    if isinstance(reading, OrderOfBattle):
        return "forces", left | previews.of_forces(reading)
    if isinstance(reading, TiledMap):
        return "map", left | previews.of_map(reading, wishes)
    drawn = {"drawing": drawing.preview(proposal.document) if proposal.document else ""}
    if isinstance(reading, ConvertedScenario):
        return "scenario", left | drawn | previews.of_a_game(reading)
    if isinstance(reading, PolygonMap):
        return "areas", left | drawn | previews.of_areas(reading)
    return "scenario", left | drawn


@require_safe
@authoring
def standard_template(request: HttpRequest, user: User, suffix: str) -> HttpResponse:
    return _template(None, suffix)


@require_safe
@editing
def own_template(request: HttpRequest, draft: Draft, suffix: str) -> HttpResponse:
    return _template(draft, suffix)


def _template(draft: Draft | None, suffix: str) -> HttpResponse:
    if suffix not in TEMPLATES:
        raise Http404
    write, media_type = TEMPLATES[suffix]
    disposition = content_disposition_header(True, f"order-of-battle.{suffix}") or ""
    content = write(uploads.known_to(draft))
    return HttpResponse(content, media_type, headers={"Content-Disposition": disposition})
