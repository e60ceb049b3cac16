"""The sandbox's page, its updates as the user chooses, and its turn file."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header

from campaign.history import stories
from campaign.history.timeline import stages_of
from campaign.pages import page, seated, stage_of
from campaign.permissions import Seat
from campaign.refusal import Refused
from orders.sandbox.starts import Start
from orders.sandbox.visits import Step, Visit


@seated
def choose_stage(request: HttpRequest, seat: Seat) -> HttpResponse:
    stages = {str(stage.pk): stage for stage in stages_of(seat.campaign)}
    stage = stages.get(request.GET.get("stage", ""), seat.campaign.current)
    return redirect("orders:sandbox", seat.campaign.slug, stage.pk)


@seated
def sandbox(request: HttpRequest, seat: Seat, stage_id: int) -> HttpResponse:
    stage, stages = stage_of(seat, stage_id), stages_of(seat.campaign)
    if stage not in stages:
        raise Http404
    if not seat.campaign.scenario.opening.formations:
        messages.info(request, "This campaign has no forces to try orders with.")
        return redirect("campaign:map", seat.campaign.slug)
    data = {name: request.POST.get(name, "") for name in request.POST}
    visit = Visit(Start(seat, stage), data)
    if "download" in data and not visit.fault:
        try:
            return _download(seat, visit)
        except Refused as refusal:
            visit.fault = str(refusal)

    as_you_go = request.method == "POST" and request.headers.get("HX-Request")
    template = "orders/sandbox/_update.html" if as_you_go else "orders/sandbox/page.html"
    shared = {"visit": visit, "stage": stage, "stages": stages, "map_svg": visit.map_svg()}
    return page(request, seat, template, shared | _step_context(seat, visit))


def _download(seat: Seat, visit: Visit) -> HttpResponse:
    name = f"{seat.campaign.slug}-turn-{visit.start.position.turn}-sandbox.json"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return JsonResponse(visit.play.turn_file(), json_dumps_params={"indent": 1}, headers=headers)


def _step_context(seat: Seat, visit: Visit) -> dict[str, Any]:
    play, position = visit.play, visit.position
    if visit.step is Step.ORDERS:
        return {
            "worksheet": visit.worksheet,
            "parts": visit.worksheet.parts(visit.data),
            "rows": visit.rows[:-1],
            "spending_row": visit.rows[-1],
            "surprised": position.is_surprised(visit.worksheet.side),
            "to_order": [
                position.units[id]
                for id in visit.start.sightings
                if id not in visit.trial.orders.units
            ],
            "ordered": Counter(
                u.formation for u in position.units.values() if u.id in visit.trial.orders.units
            ),
        }
    if visit.step is Step.BATTLES:
        return {"lines": visit.battles}
    scenario = play.scenario
    return {
        "scenario": scenario,
        "battles": [stories.tell_battle(scenario, b, play.events) for b in play.moved.battles],
        "formations": stories.tell_formations(scenario, play.after, play.events, seat.side),
        "works": stories.tell_works(scenario, play.events),
        "winner": scenario.victory.winner(play.after),
    }
