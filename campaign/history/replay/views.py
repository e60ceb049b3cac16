"""The replay's page, the parts of it that change from step to step, and its pictures."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import content_disposition_header

from campaign.history.replay import pictures
from campaign.history.replay.captions import Caption, caption_of
from campaign.history.replay.steps import Step, steps_of
from campaign.pages import page, seated
from campaign.permissions import Seat
from campaign.refusal import Refused


@seated
def replay(request: HttpRequest, seat: Seat, step: str = "start") -> HttpResponse:
    steps = steps_of(seat.campaign)
    try:
        number = _number_of(step, steps)
    except Http404:
        messages.info(request, "The campaign has no such step now. This is its latest.")
        return redirect("campaign:replay-step", seat.campaign.slug, steps[-1].name)
    caption = caption_of(seat, steps[number])
    first = reverse("campaign:replay", args=[seat.campaign.slug])
    context = _context(seat, steps[number], caption) | {
        "steps": [(f"{first}{each.name}/", each) for each in steps],
        "number": number,
        "earlier": steps[number - 1] if number else None,
        "later": steps[number + 1] if steps[number + 1 :] else None,
        "map_svg": pictures.whole_map(seat, steps[number], caption.marks),
    }
    return page(request, seat, "campaign/replay/replay.html", context)


@seated
def frame(request: HttpRequest, seat: Seat, step: str) -> HttpResponse:
    """What the page's script swaps in."""
    shown = _named(seat, step)
    caption = caption_of(seat, shown)
    context = _context(seat, shown, caption) | {
        "drawing": pictures.changing_parts(seat, shown, caption.marks),
        "ways": pictures.ways_in(seat, shown),
    }
    return page(request, seat, "campaign/replay/_frame.html", context)


@seated
def sketch(request: HttpRequest, seat: Seat, step: str) -> HttpResponse:
    return HttpResponse(pictures.sketch_of(seat, _named(seat, step)), content_type="image/svg+xml")


@seated
def animation(request: HttpRequest, seat: Seat) -> HttpResponse:
    try:
        gif = pictures.animation_of(seat)
    except Refused as refusal:
        messages.warning(request, str(refusal))
        return redirect("campaign:replay", seat.campaign.slug)
    name = f"{seat.campaign.slug}-replay.gif"
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return HttpResponse(gif, content_type="image/gif", headers={"Content-Disposition": disposition})


def _context(seat: Seat, step: Step, caption: Caption) -> dict[str, object]:
    """By `edition` an open page can tell that the campaign has gone on, or been rolled back."""
    now = seat.campaign.current
    return {"step": step, "caption": caption, "edition": f"{now.pk}-{now.situation_id}"}


def _named(seat: Seat, name: str) -> Step:
    steps = steps_of(seat.campaign)
    return steps[_number_of(name, steps)]


def _number_of(name: str, steps: list[Step]) -> int:
    for number, step in enumerate(steps):
        if step.name == name:
            return number
    raise Http404
