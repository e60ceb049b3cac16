"""The pictures of a scenario's opening, as a spectator would know it."""

from sys import getsizeof

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from campaign.cache import memoized
from campaign.maps.drawing import ground_of
from scenarios.library import playable
from scenarios.models import Draft
from scenarios.pages import editing
from wargame.cartography.maps import draw_excerpt
from wargame.cartography.pictures.thumbnail import busiest_scene, draw_thumbnail
from wargame.formats.library import shipped_ids, shipped_scenario
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.visibility.secrets import known_to

SVG = "image/svg+xml"
for_a_day = cache_control(public=True, max_age=24 * 60 * 60)


@require_safe
@for_a_day
def of_shipped(request: HttpRequest, key: str) -> HttpResponse:
    return HttpResponse(_thumbnail(_shipped(key)), content_type=SVG)


@require_safe
@for_a_day
def ground_of_shipped(request: HttpRequest, key: str) -> HttpResponse:
    return HttpResponse(ground_of(_shipped(key))[0], content_type=SVG)


@require_safe
@editing
def of_draft(request: HttpRequest, draft: Draft) -> HttpResponse:
    if not (scenario := playable(draft)):
        raise Http404
    return HttpResponse(_thumbnail(scenario), content_type=SVG)


@memoized(getsizeof)
def opening_scene(key: str) -> SafeString:
    """Inline, and in more detail: the busiest part of a shipped scenario's map."""
    scenario, ground = shipped_scenario(key), reverse("scenarios:shipped-ground", args=[key])
    moved = _opening(scenario)
    around = busiest_scene(scenario, moved)
    return mark_safe(draw_excerpt(scenario, moved, around, ground_url=ground, aspect=4 / 3))


@memoized(getsizeof)
def _thumbnail(scenario: Scenario) -> str:
    return draw_thumbnail(scenario, _opening(scenario))


def _opening(scenario: Scenario) -> Moved:
    return known_to(scenario.rules, None, Moved(scenario.opening), (), turn_is_over=False).moved


def _shipped(key: str) -> Scenario:
    if key not in shipped_ids():
        raise Http404
    return shipped_scenario(key)
