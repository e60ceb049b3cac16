"""Sending a log, saying what its names mean, and fetching logs and replays."""

from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from accounts.visits import posted
from campaign import clock
from campaign.permissions import require
from campaign.refusal import Refused, explaining
from combat.battles.acting import locked, why_closed
from combat.dossiers import Dossier
from combat.losses import keeping
from combat.losses.forms import LogForm, MeaningsForm
from combat.losses.reading import Reading, in_words, read
from combat.models import GameLog
from combat.pages import about_a_battle, battle_page
from combat.permissions import may_lead
from combat.reports.reporting import WHO_REPORTS
from combat.uploads import served
from wargame.formats.faults import BadFile
from wargame.tactical.losses.questions import Topic


@require_POST
@about_a_battle
def add_log(request: HttpRequest, dossier: Dossier) -> HttpResponse:
    require(may_lead(dossier), WHO_REPORTS)
    form = LogForm(request.POST, request.FILES)
    if form.is_valid():
        with explaining(form):
            try:
                reading = keeping.add_log(dossier, form.sent, arrived=clock.arrival(request))
            except BadFile as error:
                raise Refused(in_words(form.sent.name, error)) from error
            return _go_on(dossier, reading.log, to_the_report=reading.is_settled)
    return battle_page(request, dossier, "combat/losses/add.html", {"log_form": form})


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
                    reading = keeping.answer(fresh, digest, form.answers(), arrived=arrived)
                    return _after_answers(request, dossier, reading)
        except Refused as refusal:
            form.add_error(None, str(refusal))
            status = HTTPStatus.CONFLICT
    context = {"form": form, "reading": reading}
    return battle_page(request, dossier, "combat/losses/meanings.html", context, status)


@about_a_battle
def log_file(request: HttpRequest, dossier: Dossier, digest: str) -> HttpResponse:
    log = get_object_or_404(keeping.logs_shown(dossier).filter(upload=digest)[:1])
    return served(log.upload, log.filename)


@about_a_battle
def replay(request: HttpRequest, dossier: Dossier, digest: str) -> HttpResponse:
    kept = get_object_or_404(keeping.replays_shown(dossier).filter(upload=digest)[:1])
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
    return _go_on(dossier, reading.log, to_the_report=not (waiting or reading.fault))


def _go_on(dossier: Dossier, log: GameLog, *, to_the_report: bool) -> HttpResponse:
    if to_the_report:
        return redirect(f"{dossier.url_of('combat:report')}?log={log.upload_id}")
    return redirect(dossier.url_of("combat:log", log.upload_id))
