"""What the reader has to do in a campaign, for its map page."""

from typing import Any

from django import template
from django.template.loader import render_to_string

from campaign.permissions import Seat
from combat.dossiers import dossiers_of
from umpire.home.duties import duties_of

register = template.Library()


@register.inclusion_tag("umpire/home/_duties.html")
def duty_list(seat: Seat) -> dict[str, Any]:
    return {"duties": duties_of(seat, dossiers_of(seat, seat.campaign.current))}


@register.simple_tag
def other_duties(seat: Seat) -> str:
    """Any but giving orders, for the page on which they are given."""
    duties = duties_of(seat, [], orders=False)
    return render_to_string("umpire/home/_duties.html", {"duties": duties}) if duties else ""
