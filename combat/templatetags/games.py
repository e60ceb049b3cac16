"""What pages say of a campaign's games, a battle's game and its generated mission."""

from typing import Any

from django import template

from campaign.models import Campaign
from combat.dossiers import Dossier
from combat.games import allowed_games, choosing, generating
from combat.games.forms import about_missions
from combat.missions.mission_changes import state_of
from combat.permissions import may_lead
from wargame.rulebook.sides import Side

register = template.Library()
register.filter(generating.is_being_written)
register.filter(generating.is_outdated)
register.filter(generating.has_failed)


@register.simple_tag
def game_names(campaign: Campaign) -> str:
    return " or ".join(game.name for game in allowed_games.allowed_games(campaign))


@register.inclusion_tag("combat/games/_game.html")
def game_panel(dossier: Dossier) -> dict[str, Any]:
    choices, side = choosing.choices_for(dossier), dossier.seat.side
    is_open = not choosing.why_fixed(dossier)
    offers = [party for party in dossier.parties.values() if party.game_offered in choices]
    offer = offers[0] if offers and is_open else None
    return {
        "dossier": dossier,
        "choices": choices,
        "chosen": choosing.choice_of(dossier),
        "offer": offer,
        "offered_by": offer and dossier.campaign.scenario.side_names[Side(offer.side)],
        "may_answer": offer and offer.side != side,
        "may_choose": is_open and may_lead(dossier) and len(choices) > 1,
        "about_missions": about_missions(dossier.game),
        "may_generate": dossier.seat.may_umpire() and generating.may_generate_again(dossier),
        "seen": state_of(dossier),
    }
