"""The turn report, a finished turn's file, and the log."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect

from campaign import history, honors, stories
from campaign.history import Turn
from campaign.models import LogEntry
from campaign.pages import page, seated
from campaign.refusal import Refused
from campaign.seats import Seat

ENTRIES_A_PAGE = 100


@seated
def latest_report(request: HttpRequest, seat: Seat) -> HttpResponse:
    turns = history.turns_of(seat.campaign)
    latest = next((turn for turn in reversed(turns) if turn.battles), turns[0])
    return redirect("campaign:turn", seat.campaign.slug, latest.number)


@seated
def report(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    turns = history.turns_of(seat.campaign, with_situations=True)
    turn = _numbered(turns, number)
    context = {
        "turn": turn,
        "turns": turns,
        "battles": stories.battle_stories(seat, turn),
        "formations": stories.formation_stories(seat, turn),
        "works": stories.works_lost(seat, turn),
        "honors": honors.newly_decorated(seat, turns, number),
        "seed_hash": turn.seed_hash,
        "file_name": _file_name(seat, number),
    }
    return page(request, seat, "campaign/turn.html", context)


@seated
def turn_file(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    try:
        document = history.turn_file(seat, _numbered(history.turns_of(seat.campaign), number))
    except Refused as refusal:
        raise Http404 from refusal
    headers = {"Content-Disposition": f'attachment; filename="{_file_name(seat, number)}"'}
    return JsonResponse(document, json_dumps_params={"indent": 1}, headers=headers)


@seated
def log(request: HttpRequest, seat: Seat) -> HttpResponse:
    entries = LogEntry.objects.filter(stage__campaign=seat.campaign).select_related("author")
    entries_page = Paginator(entries, ENTRIES_A_PAGE).get_page(request.GET.get("page"))
    return page(request, seat, "campaign/log.html", {"entries": entries_page})


def _file_name(seat: Seat, number: int) -> str:
    return f"{seat.campaign.slug}-turn-{number}.json"


def _numbered(turns: list[Turn], number: int) -> Turn:
    for turn in turns:
        if turn.number == number:
            return turn
    raise Http404
