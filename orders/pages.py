"""What the views of a turn's orders share."""

from django.http import Http404
from django.views.decorators.cache import cache_control

from campaign.models import Stage, StageKind
from campaign.pages import stage_of
from campaign.permissions import Seat

unstored = cache_control(private=True, no_store=True)
"""For a page that shows a draft. Back would otherwise show the browser's old copy of it."""


def orders_stage(seat: Seat, stage_id: int) -> Stage:
    """Recruiting counts, since it becomes turn 1's orders."""
    stage = stage_of(seat, stage_id)
    if stage.kind not in (StageKind.ORDERS, StageKind.RECRUITING):
        raise Http404
    return stage
