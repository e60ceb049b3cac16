"""Choosing the tactical game in which a battle is played."""

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel

from api.calls import Slug, StageId
from api.errors import Invalid
from api.shapes import Given, about
from api.v1.battles import BATTLE, Place, dossier_in
from campaign.permissions import require
from combat.battles.acting import leading_side
from combat.dossiers import Dossier, read_again
from combat.games import choosing
from wargame.formats.faults import Fault
from wargame.rulebook.sides import Side

router = Router(tags=["Battles"])


class Games(BaseModel):
    """A battle's tactical game, and those that its leaders may agree on instead."""

    game: str = about("One of `choices`. A map follows the slash, if it is a stand-in.", "dcs")
    choices: dict[str, str] = about("Each in words.", {"dcs": "DCS World"})
    proposed: dict[Side, str] = about("What a side proposes, if one does.", {"red": "dcs/Syria"})
    fixed: str | None = about("Why it can no longer change, if it cannot.", None)


class GameChoice(Given):
    """A proposal of the tactical game."""

    game: str = about("One of the battle’s `choices`.", "dcs", max_length=81)


@router.get(f"{BATTLE}/game", response=Games, summary="A battle’s tactical game")
def get_battle_game(request: HttpRequest, slug: Slug, stage: StageId, hex: Place) -> Games:
    dossier = dossier_in(request, slug, stage, hex)
    require(dossier.seat.is_member(), "Proposals are for the campaign's own people.")
    return _games(dossier)


@router.post(f"{BATTLE}/game", response=Games, summary="Propose a game")
def propose_game(
    request: HttpRequest, slug: Slug, stage: StageId, hex: Place, body: GameChoice
) -> Games:
    """To agree to the enemy's, give the same. To decline or withdraw, give the present `game`."""
    dossier = dossier_in(request, slug, stage, hex)
    leading_side(dossier)
    if body.game not in (choices := choosing.choices_for(dossier)):
        raise Invalid(Fault("game", f"give one of {', '.join(choices)}"))
    choosing.choose(dossier, body.game)
    return _games(read_again(dossier))


def _games(dossier: Dossier) -> Games:
    offers = {side: party.game_offered for side, party in dossier.parties.items()}
    return Games(
        game=choosing.choice_of(dossier),
        choices=choosing.choices_for(dossier),
        proposed={side: offer for side, offer in offers.items() if offer},
        fixed=choosing.why_fixed(dossier),
    )
