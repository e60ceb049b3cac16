"""Saying what a log's names mean, and fetching logs and replays."""

from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from accounts.visits import posted
from campaign import clock
from campaign.permissions import require
from campaign.refusal import Refused
from combat.battles.acting import locked, why_closed
from combat.dossiers import Dossier
from combat.losses import storage
from combat.losses.forms import MeaningsForm
from combat.losses.reading import Reading, read
from combat.models import GameLog
from combat.pages import about_a_battle, battle_page
from combat.permissions import may_lead
from combat.reports.reporting import WHO_REPORTS
from combat.uploads import served
from wargame.tactical.losses.questions import Topic


@about_a_battle
def meanings(request: HttpRequest, dossier: Dossier, digest: str) -> HttpResponse:
    require(may_lead(dossier), WHO_REPORTS)
    arrived, reading = clock.arrival(request), _own(dossier, digest)
    form, status = MeaningsForm(reading, posted(request)), HTTPStatus.OK
    if not form.is_bound and why_closed(dossier, arrived):
        return redirect(dossier.url)
    if form.is_bound:
        try:
            with locked(dossier) as fresh:
                require(may_lead(fresh), WHO_REPORTS)
                form = MeaningsForm(_own(fresh, digest), request.POST)
                if form.is_valid():
                    reading = storage.answer(fresh, digest, form.answers(), arrived=arrived)
                    return _after_answers(request, dossier, reading)
        except Refused as refusal:
            form.add_error(None, str(refusal))
            status = HTTPStatus.CONFLICT
    context = {"form": form, "reading": reading}
    return battle_page(request, dossier, "combat/losses/meanings.html", context, status)


@about_a_battle
def log_file(request: HttpRequest, dossier: Dossier, digest: str) -> HttpResponse:
    log = get_object_or_404(storage.logs_shown(dossier).filter(upload=digest)[:1])
    return served(log.upload, log.filename)


@about_a_battle
def replay(request: HttpRequest, dossier: Dossier, digest: str) -> HttpResponse:
    kept = get_object_or_404(storage.replays_shown(dossier).filter(upload=digest)[:1])
    return served(kept.upload, kept.filename)


def _own(dossier: Dossier, digest: str) -> Reading:
    return read(dossier, get_object_or_404(dossier.row.logs, side=dossier.side, upload=digest))


def _after_answers(request: HttpRequest, dossier: Dossier, reading: Reading) -> HttpResponse:
    """A type that the user saw and left open is only listed. Anything else holds up the rest."""
    waiting = [
        each
        for each in reading.inquiry.open
        if each.topic is not Topic.TYPE or each.key not in request.POST
    ]
    if waiting:
        messages.info(request, "Your answers are saved. Some more are needed.")
    return go_on(dossier, reading.log, to_the_report=not (waiting or reading.fault))


def go_on(dossier: Dossier, log: GameLog, *, to_the_report: bool) -> HttpResponse:
    if to_the_report:
        return redirect(f"{dossier.url_of('combat:report')}?log={log.upload_id}")
    return redirect(dossier.url_of("combat:log", log.upload_id))
