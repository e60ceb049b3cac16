"""Template filters for a battle that is played by turn file."""

from django import template
from django.template import Context

from combat.dossiers import Dossier
from combat.exchanges import wording
from wargame.rulebook.options.konrad.correspondence import game_turns_of
from wargame.rulebook.sides import Side

register = template.Library()
register.filter(wording.standing)
register.filter(wording.caution)
register.filter(wording.progress)
register.filter(wording.pace)
register.filter("battle_turns", game_turns_of)


@register.filter
def time_late(dossier: Dossier, side: Side) -> str:
    late = dossier.exchange and dossier.exchange.lateness(side)
    return wording.in_hours(late) if late else ""


@register.filter
def gains_by_no_show(dossier: Dossier) -> bool:
    return bool(dossier.seat.side and dossier.attendance.no_show is dossier.side.enemy)


@register.simple_tag(takes_context=True)
def turn_file_url(context: Context, number: int) -> str:
    dossier: Dossier = context["dossier"]
    return dossier.url_of("combat:turn-file", number)
