"""The players' own words and pictures, for a turn's report."""

from collections import defaultdict
from typing import NamedTuple

from django import template
from django.template import Context
from django.utils.text import Truncator

from campaign.history.timeline import Turn
from combat.models import Party, Report, Screenshot
from wargame.rulebook.map.hexes import Hex, hex_named

LONGEST_OPENING = 700

register = template.Library()


class Narrative(NamedTuple):
    report: Report
    opening: str
    pictures: list[Screenshot]


@register.simple_tag(takes_context=True)
def narratives_of(context: Context, turn: Turn) -> dict[Hex, list[Narrative]]:
    """From the reports that count. As on a battle's page, screenshots are only for members."""
    pictures = defaultdict(list)
    if context["seat"].is_member():
        for picture in Screenshot.objects.filter(battle__stage=turn.battles, withdrawn=False):
            pictures[picture.battle_id, picture.side].append(picture)
    parties = Party.objects.filter(battle__stage=turn.battles).order_by("report")
    narratives = defaultdict(list)
    for party in parties.exclude(report=None).select_related("battle", "report__author"):
        report, own = party.report, pictures[party.battle_id, party.side]
        if report and (report.narrative or own):
            opening = Truncator(report.narrative).chars(LONGEST_OPENING)
            narratives[hex_named(party.battle.place)].append(Narrative(report, opening, own))
    return narratives
