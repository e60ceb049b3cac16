"""A replay's maps and its animation, drawn from what the user may know."""

import json
from collections.abc import Callable, Hashable, Iterator
from sys import getsizeof
from threading import Lock

from django.utils.safestring import SafeString, mark_safe

from campaign import progress
from campaign.cache import memoized
from campaign.history.chronicle import chronicle_of
from campaign.history.outcome import outcome_at
from campaign.history.replay.captions import caption_of
from campaign.history.replay.steps import Step, steps_of, thinned
from campaign.maps.drawing import ground_url
from campaign.permissions import Seat
from campaign.refusal import Refused
from campaign.storage.situations import VIEWPOINT, Viewpoint, known_uncached, viewpoint
from wargame.cartography.replay.scenes import (
    Marks,
    Scene,
    Still,
    draw_changing_parts,
    draw_scene,
    ways,
)
from wargame.cartography.replay.sketch import draw_sketch
from wargame.cartography.shapes import is_large

MOST_STEPS, MOST_STEPS_IF_LARGE = 60, 12
"""In an animation, which so takes a bounded time however long the campaign."""

_animating = Lock()


def whole_map(seat: Seat, step: Step, marks: Marks) -> SafeString:
    return mark_safe(_drawn(draw_scene, _point(seat, step), marks, ground_url(seat.campaign)))


def changing_parts(seat: Seat, step: Step, marks: Marks) -> SafeString:
    return mark_safe(_drawn(draw_changing_parts, _point(seat, step), marks))


def sketch_of(seat: Seat, step: Step) -> str:
    return _drawn(draw_sketch, _point(seat, step), caption_of(seat, step).marks)


def ways_in(seat: Seat, step: Step) -> str:
    """As JSON, for the units that did not go straight from one hex to another."""
    found = ways(seat.campaign.scenario.rules, _point(seat, step).known.events)
    return json.dumps({id: list(map(str, way)) for id, way in found.items() if way[2:]})


def animation_of(seat: Seat) -> bytes:
    """A GIF of the campaign so far."""
    campaign, chronicle = seat.campaign, chronicle_of(seat)
    steps = steps_of(campaign, [chapter.turn for chapter in chronicle])
    most = MOST_STEPS_IF_LARGE if is_large(campaign.scenario.opening.board) else MOST_STEPS
    content = (
        campaign.title,
        _point(seat, steps[0]),
        tuple(chapter.content for chapter in chronicle),
        outcome_at(seat, campaign.current),
    )
    return _animation(content, seat, thinned(steps, most))


def _point(seat: Seat, step: Step) -> Viewpoint:
    return viewpoint(seat, step.stage, step.situation)


@memoized(lambda svg: VIEWPOINT + getsizeof(svg))
def _drawn(draw: Callable[..., str], point: Viewpoint, marks: Marks, *more: str) -> str:
    return draw(point.scenario, Scene(point.known.moved, point.known.events, marks), *more)


@memoized(lambda gif: VIEWPOINT + len(gif), lambda content, *_: content)
def _animation(content: Hashable, seat: Seat, steps: list[Step]) -> bytes:
    """One is drawn at a time, which leaves threads and memory for orders."""
    # Imported late, so that a server starts without Pillow.
    from wargame.cartography.replay.animation import draw_animation

    if not _animating.acquire(blocking=False):
        raise Refused("The site is drawing another animation. Ask again in a few seconds.")
    try:
        return draw_animation(seat.campaign.scenario, _stills(seat, steps), len(steps))
    finally:
        _animating.release()


def _stills(seat: Seat, steps: list[Step]) -> Iterator[Still]:
    for step in progress.counting(steps, "Steps drawn"):
        caption, known = caption_of(seat, step), known_uncached(seat, step.stage, step.situation)
        yield Still(
            Scene(known.moved, known.events, caption.marks),
            f"{seat.campaign} · {step.title}",
            caption.headline,
            {each.side: each.held for each in caption.score.tallies} if caption.score else {},
        )
