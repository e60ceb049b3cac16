"""The roll on a battle's page."""

from typing import Any

from django import template
from django.template import Context

from combat.dossiers import Dossier
from combat.rolls.correcting import eligible, sides_to_correct
from combat.rolls.reading import roll_of
from wargame.rulebook.sides import Side

register = template.Library()


@register.inclusion_tag("combat/rolls/_roll.html", takes_context=True)
def roll(context: Context) -> dict[Any, Any]:
    dossier: Dossier = context["dossier"]
    if (entries := roll_of(dossier)) is None:
        return {}
    sides = [] if dossier.stage.undone else sides_to_correct(dossier)
    people = eligible(dossier, entries) if sides else {}
    return context.flatten() | {
        "roll": {side: [each for each in entries if each.side is side] for side in Side},
        "listed": [each.user for each in entries if each.user in people],
        "eligible": {side: [user for user in people if people[user] is side] for side in sides},
    }
