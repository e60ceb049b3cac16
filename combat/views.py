from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaign import clock
from campaign.drawing import excerpt_of
from campaign.history import turns_of
from campaign.models import Stage, StageKind
from campaign.pages import page, posted, seated, stage_of
from campaign.refusal import Refused
from campaign.seats import Seat, require
from campaign.stories import BattleStory, battle_stories
from combat import outcomes, reporting
from combat.dossiers import Dossier, dossier_of, dossiers_of
from combat.forms import LeaderForm, ReportForm


@seated
def battles(request: HttpRequest, seat: Seat) -> HttpResponse:
    stage = seat.campaign.current
    undecided = [
        {
            "dossier": dossier,
            "parties": outcomes.parties(seat, dossier),
            "status": outcomes.status(dossier),
            "mine": dossier.may_report(seat),
        }
        for dossier in dossiers_of(seat, stage)
    ]
    finished = [turn for turn in turns_of(seat.campaign, with_situations=True) if turn.after]
    context = {
        "stage": stage,
        "undecided": sorted(undecided, key=lambda battle: not battle["mine"]),
        "past": [(turn, battle_stories(seat, turn)) for turn in reversed(finished)],
    }
    return page(request, seat, "combat/battles.html", context)


@seated
def battle(request: HttpRequest, seat: Seat, stage_id: int, place: str) -> HttpResponse:
    stage = stage_of(seat, stage_id, StageKind.BATTLES)
    dossier = dossier_of(seat, stage, place)
    closed = reporting.why_closed(dossier, stage, clock.now())
    context = battle_context(seat, stage, dossier) | {
        "excerpt": excerpt_of(seat, stage, dossier.battle),
        "story": _story(seat, stage, dossier),
        "basis": outcomes.IN_THE_END[dossier.settlement.basis],
        "ruled": outcomes.ruling_in_words(dossier),
        "closed": closed,
        "may_report": dossier.may_report(seat) and not closed,
        "leader_form": None if closed else _leader_form(seat, dossier, None),
    }
    return page(request, seat, "combat/battle.html", context)


@seated
def report(request: HttpRequest, seat: Seat, stage_id: int, place: str) -> HttpResponse:
    stage = stage_of(seat, stage_id, StageKind.BATTLES)
    dossier = dossier_of(seat, stage, place)
    require(dossier.may_report(seat), reporting.WHO_REPORTS)
    assert seat.side
    own, theirs = dossier.reports.get(seat.side), dossier.reports.get(seat.side.enemy)
    latest = own or theirs
    form = ReportForm(dossier, posted(request), latest.result if latest else None)
    form.initial["narrative"] = own.narrative if own else ""

    status, arrived = HTTPStatus.OK, clock.arrival(request)
    if form.is_valid():
        narrative = form.cleaned_data["narrative"]
        try:
            reporting.file_report(seat, stage, place, form.played(), narrative, arrived=arrived)
        except Refused as refusal:
            form.add_error(None, str(refusal))
            status = HTTPStatus.CONFLICT
        else:
            messages.success(request, "Your side's report is filed.")
            return redirect(dossier.url)
    elif not form.is_bound and reporting.why_closed(dossier, stage, arrived):
        return redirect(dossier.url)
    context = battle_context(seat, stage, dossier) | {"form": form, "own": own, "theirs": theirs}
    return page(request, seat, "combat/report.html", context, status)


@require_POST
@seated
def leader(request: HttpRequest, seat: Seat, stage_id: int, place: str) -> HttpResponse:
    stage = stage_of(seat, stage_id, StageKind.BATTLES)
    dossier = dossier_of(seat, stage, place)
    form = _leader_form(seat, dossier, request.POST)
    require(form is not None, "Only a commander in this battle names its leader.")
    assert form
    try:
        if not form.is_valid():
            raise Refused("Choose someone on your side.")
        reporting.name_leader(seat, stage, place, form.cleaned_data["player"])
        messages.success(request, "Saved.")
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect(dossier.url)


def battle_context(seat: Seat, stage: Stage, dossier: Dossier) -> dict[str, Any]:
    return {
        "stage": stage,
        "dossier": dossier,
        "parties": outcomes.parties(seat, dossier),
        "compared": outcomes.compared(dossier),
        "status": outcomes.status(dossier),
        "undecided": seat.campaign.current.battles_stage_id == stage.pk,
    }


def _leader_form(seat: Seat, dossier: Dossier, data: Any) -> LeaderForm | None:
    if not (seat.side and dossier.may_name_leader(seat)):
        return None
    named = dossier.leaders.get(seat.side)
    return LeaderForm(reporting.players_of_side(seat), data, named.user if named else None)


def _story(seat: Seat, stage: Stage, dossier: Dossier) -> BattleStory | None:
    turns = (turn for turn in turns_of(seat.campaign) if turn.battles == stage and turn.after)
    stories = (story for turn in turns for story in battle_stories(seat, turn))
    return next((story for story in stories if story.battle.hex == dossier.battle.hex), None)
