"""A campaign's decorated players, for any of its pages."""

from typing import Any

from django import template
from django.template import Context

from personnel.records.reading import services_in

register = template.Library()


@register.inclusion_tag("personnel/_campaign_medals.html", takes_context=True)
def campaign_medals(context: Context, most: int | None = 6) -> dict[str, Any]:
    """Every awarded medal, and the `most` notable players. With None, all who have anything."""
    seat = context["seat"]
    services = services_in(seat)
    awarded = [each for service in services for each in service.decorations if each.award]
    notable = [s for s in services if s.battles or s.awards or (s.decorations and not most)]
    return {
        "campaign": seat.campaign,
        "scenario": seat.campaign.scenario,
        "awarded": sorted(awarded, key=lambda each: each.precedence),
        "notable": notable[:most],
        "is_all": not most,
    }
