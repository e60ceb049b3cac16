"""What a scenario's optional rules have to say about something on a page."""

from typing import Any

from django import template
from django.template import Context

from wargame.rulebook.battle import Battle
from wargame.rulebook.forces import Formation, Unit
from wargame.rulebook.hexes import Hex
from wargame.rulebook.position import Position

register = template.Library()


@register.inclusion_tag("campaign/_facts.html", takes_context=True)
def facts(
    context: Context, position: Position, about: Unit | Hex | Formation | Battle | None = None
) -> dict[str, Any]:
    """`position` must be one that the reader may know."""
    rules = context["scenario"].rules
    found = [fact for option in rules.options for fact in option.facts(rules, position, about)]
    return {"facts": found, "campaign": context["campaign"]}
