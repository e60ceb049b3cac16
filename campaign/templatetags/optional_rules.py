"""What a scenario's optional rules have to say about something on a page."""

from typing import Any

from django import template
from django.template import Context

from campaign.situations import known
from wargame.rulebook.battle import Battle
from wargame.rulebook.forces import Formation, Unit
from wargame.rulebook.hexes import Hex
from wargame.rulebook.rule_option import Fact

register = template.Library()


@register.inclusion_tag("campaign/_facts.html", takes_context=True)
def facts(context: Context, about: Unit | Hex | Formation | Battle | None = None) -> dict[str, Any]:
    """As the reader knows things during the page's stage."""
    seat, found = context["seat"], list[Fact]()
    rules, stage = seat.campaign.scenario.rules, context.get("stage") or seat.campaign.current
    for option in rules.options:
        found += option.facts(rules, known(seat, stage).position, about)
    return {"facts": found, "campaign": seat.campaign}
