"""The players' own words and pictures, for a turn's report and the war's history."""

from collections import defaultdict
from typing import NamedTuple

from django import template
from django.template import Context
from django.utils.text import Truncator

from campaign.history.timeline import Turn
from campaign.permissions import Seat
from combat.models import Party, Report, Screenshot
from wargame.rulebook.map.places import Place, place_named

LONGEST_OPENING = 700

register = template.Library()


class Narrative(NamedTuple):
    report: Report
    opening: str
    pictures: list[Screenshot]


ByTurn = dict[int, dict[Place, list[Narrative]]]


@register.simple_tag(takes_context=True)
def narratives_of(context: Context, turn: Turn) -> dict[Place, list[Narrative]]:
    return _narratives(context["seat"], [turn], LONGEST_OPENING)[turn.number]


@register.simple_tag(takes_context=True)
def narratives_by_turn(context: Context, turns: list[Turn]) -> ByTurn:
    """Each in full."""
    return _narratives(context["seat"], turns, None)


def _narratives(seat: Seat, turns: list[Turn], longest: int | None) -> ByTurn:
    """From the reports that count. As on a battle's page, screenshots are only for members."""
    numbers = {turn.battles.pk: turn.number for turn in turns if turn.battles}
    pictures = defaultdict(list)
    if seat.is_member():
        for picture in Screenshot.objects.filter(battle__stage__in=numbers, withdrawn=False):
            pictures[picture.battle_id, picture.side].append(picture)
    parties = Party.objects.filter(battle__stage__in=numbers).order_by("report")
    narratives: ByTurn = {turn.number: {} for turn in turns}
    for party in parties.exclude(report=None).select_related("battle", "report__author"):
        report, own = party.report, pictures[party.battle_id, party.side]
        if report and (report.narrative or own):
            opening = Truncator(report.narrative).chars(longest) if longest else report.narrative
            told = narratives[numbers[party.battle.stage_id]]
            told.setdefault(place_named(party.battle.place), []).append(
                Narrative(report, opening, own)
            )
    return narratives
