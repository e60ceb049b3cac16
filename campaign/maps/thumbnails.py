"""The picture on a campaign's card, drawn from what the reader may know."""

from sys import getsizeof

from django.http import HttpRequest, HttpResponse
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from campaign.cache import memoized
from campaign.maps.drawing import moves_around
from campaign.pages import seated
from campaign.permissions import Seat
from campaign.storage.situations import VIEWPOINT, Viewpoint, viewpoint
from wargame.cartography.pictures.thumbnail import busiest_scene, draw_thumbnail
from wargame.rulebook.map.places import Place


@require_safe
@seated
def thumbnail(request: HttpRequest, seat: Seat) -> HttpResponse:
    """A browser asks again each time, so a change of reader or of turn shows at once."""
    svg = _thumbnail(viewpoint(seat, seat.campaign.current))
    return HttpResponse(svg, content_type="image/svg+xml")


def scene_of(seat: Seat) -> SafeString:
    """Inline, and in more detail: the busiest part of the map, with the latest moves."""
    stage = seat.campaign.current
    return moves_around(seat, stage, _scene(viewpoint(seat, stage)))


@memoized(lambda svg: VIEWPOINT + getsizeof(svg))
def _thumbnail(point: Viewpoint) -> str:
    return draw_thumbnail(point.scenario, point.known.moved)


@memoized(lambda hexes: VIEWPOINT)
def _scene(point: Viewpoint) -> frozenset[Place]:
    return busiest_scene(point.scenario, point.known.moved)
