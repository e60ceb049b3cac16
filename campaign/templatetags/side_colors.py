"""Gives a page, or a part of one, the colors of a scenario's sides."""

from django import template
from django.urls import reverse
from django.utils.html import format_html

from campaign.maps.colors import STANDARD
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side

register = template.Library()


@register.simple_tag
def side_colors(scenario: Scenario) -> str:
    if not scenario.colors:
        return ""
    colors = {side.value: scenario.colors.get(side, STANDARD).lstrip("#") for side in Side}
    return format_html('<link rel="stylesheet" href="{}">', reverse("side-colors", kwargs=colors))
