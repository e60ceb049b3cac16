"""The turn report, a finished turn's file, and the log."""

from django.core.paginator import Page, Paginator
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse

from campaign.history import honors, stories, timeline
from campaign.history.chronicle import Chapter, chapters_of
from campaign.history.news.front_page import news_of
from campaign.history.news.own_units import own_units
from campaign.history.outcome import Outcome, outcome_at
from campaign.history.report_pages import part_of_report, rows_in, share_of
from campaign.history.timeline import Turn
from campaign.maps.drawing import moves_around
from campaign.models import LogEntry, Stage
from campaign.pages import page, seated, stage_of
from campaign.permissions import Seat
from campaign.refusal import Refused
from campaign.storage.situations import as_opened

ENTRIES_A_PAGE = 100


@seated
def latest_report(request: HttpRequest, seat: Seat) -> HttpResponse:
    branch = _branch(request, seat)
    turns = timeline.turns_of(seat.campaign, up_to=branch)
    turns = [turn for turn in turns if not branch or turn.stages[-1].undone] or turns
    latest = next((turn for turn in reversed(turns) if turn.battles), turns[0])
    url = reverse("campaign:turn", args=[seat.campaign.slug, latest.number])
    return redirect(url + _query_for(branch))


@seated
def report(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    branch = _branch(request, seat)
    turns = timeline.turns_of(seat.campaign, up_to=branch)
    turn = _numbered(turns, number)
    so_far = chapters_of(seat, [each for each in turns if each.number <= number])
    chapter = so_far[-1]
    is_last = not any(each.battles for each in turns if each.number > number)
    outcome = outcome_at(seat, branch or seat.campaign.current) if is_last else None
    formations = stories.formation_stories(seat, chapter)
    part = part_of_report(len(chapter.battles), formations, request.GET.get("page"))
    context: dict[str, object] = {
        "part": part,
        "stage": turn.stages[-1],
        "on_branch": _query_for(branch),
        "loose_ends": [each for each in timeline.loose_ends(seat.campaign) if each != branch],
        "corrections": stories.corrections(seat, turn),
        "turn": turn,
        "turns": turns,
        "earlier": next((each for each in turns if each.number == number - 1), None),
        "later": next((each for each in turns if each.number == number + 1), None),
        "outcome": outcome,
        "formations": share_of(formations, part, rows_in),
        "works": share_of(stories.tell_works(seat.campaign.scenario, chapter.events), part),
        "honors": share_of(honors.newly_decorated(seat, so_far), part),
        "seed_hash": turn.seed_hash,
        "file_name": _file_name(seat, number),
    }
    if turn.battles:
        context |= _front_page(seat, so_far, outcome, part)
    return page(request, seat, "campaign/turns/turn.html", context)


@seated
def turn_file(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    try:
        turns = timeline.turns_of(seat.campaign, up_to=_branch(request, seat))
        document = timeline.turn_file(seat, _numbered(turns, number))
    except Refused as refusal:
        raise Http404 from refusal
    headers = {"Content-Disposition": f'attachment; filename="{_file_name(seat, number)}"'}
    return JsonResponse(document, json_dumps_params={"indent": 1}, headers=headers)


@seated
def log(request: HttpRequest, seat: Seat) -> HttpResponse:
    entries = LogEntry.objects.filter(stage__campaign=seat.campaign).select_related(
        "author", "stage"
    )
    entries_page = Paginator(entries, ENTRIES_A_PAGE).get_page(request.GET.get("page"))
    any_undone = any(entry.stage.undone for entry in entries_page)
    context = {"entries": entries_page, "any_undone": any_undone}
    return page(request, seat, "campaign/turns/log.html", context)


def _front_page(
    seat: Seat, so_far: list[Chapter], outcome: Outcome | None, part: "Page[int]"
) -> dict[str, object]:
    news = news_of(seat, so_far, outcome)
    battles = share_of(news.battles, part)
    return {
        "news": news,
        "battle_news": battles,
        "battles": [each.story for each in battles],
        "own": own_units(seat, so_far[-1], as_opened(seat, news.stage).position),
        "map_svg": moves_around(seat, news.stage, news.scene),
    }


def _branch(request: HttpRequest, seat: Seat) -> Stage | None:
    """The undone stage whose history is asked for, if one is."""
    if (asked := request.GET.get("undone")) is None:
        return None
    if not (asked.isascii() and asked.isdigit() and len(asked) < 18):
        raise Http404
    stage = stage_of(seat, int(asked))
    return stage if stage.undone else None


def _query_for(branch: Stage | None) -> str:
    return f"?undone={branch.pk}" if branch else ""


def _file_name(seat: Seat, number: int) -> str:
    return f"{seat.campaign.slug}-turn-{number}.json"


def _numbered(turns: list[Turn], number: int) -> Turn:
    for turn in turns:
        if turn.number == number:
            return turn
    raise Http404
