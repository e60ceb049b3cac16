"""The key to a campaign's map."""

from functools import lru_cache

from django import template
from django.template.loader import render_to_string

from wargame.cartography import legend
from wargame.cartography.layers import PEN
from wargame.rulebook.scenario.definition import Scenario

register = template.Library()


@register.simple_tag
def map_legend(scenario: Scenario) -> str:
    return _drawn(scenario)


@lru_cache(maxsize=32)
def _drawn(scenario: Scenario) -> str:
    context = {"scenario": scenario, "sections": legend.sections(scenario)}
    return render_to_string(
        "campaign/map/legend.html", context | {"box": str(legend.SAMPLE), "pen": PEN}
    )
