"""A side's annotations, on any page that has the map of a stage."""

from functools import lru_cache
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaign.maps.annotations import reading
from campaign.maps.annotations.figures import LONGEST_TEXT, MOST_POINTS
from campaign.maps.annotations.layer import layer_of
from campaign.models import Stage
from campaign.models.annotations import COLORS
from campaign.permissions import Seat
from wargame.cartography.shapes import shapes_of, sheet

register = template.Library()


@register.simple_tag
def annotations_at(seat: Seat, stage: Stage | None) -> dict[str, Any] | None:
    """None for a reader with no side, and for a map of the past that has none."""
    if not (seat.side and stage):
        return None
    layer, present = layer_of(seat, stage), reading.is_present(seat, stage)
    if not (layer or present):
        return None
    return {
        "layer": layer,
        "sheet": sheet(seat.campaign.scenario.opening.board),
        "lap": shapes_of(seat.campaign.scenario.opening.board).lap,
        "tools": _tools(seat.campaign.slug, present),
    }


@lru_cache(maxsize=256)
def _tools(slug: str, present: bool) -> SafeString:
    context = {"colors": COLORS, "most_points": MOST_POINTS, "longest": LONGEST_TEXT}
    return render_to_string(
        "campaign/annotations/_tools.html", context | {"slug": slug, "present": present}
    )
