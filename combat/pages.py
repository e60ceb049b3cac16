"""The lookups and rendering that all of a battle's views share."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

from django.http import HttpRequest, HttpResponse

from campaign import clock
from campaign.models import StageKind
from campaign.pages import page, seated, stage_of
from campaign.permissions import Seat
from combat.battles import outcomes
from combat.battles.acting import why_closed
from combat.dossiers import Dossier, dossier_of

BattleView = Callable[Concatenate[HttpRequest, Dossier, ...], HttpResponse]


def about_a_battle(view: BattleView) -> Callable[..., HttpResponse]:
    """Turn the campaign, stage and place in the URL into the reader's dossier."""

    @seated
    @wraps(view)
    def wrapper(
        request: HttpRequest, seat: Seat, stage_id: int, place: str, **kwargs: Any
    ) -> HttpResponse:
        stage = stage_of(seat, stage_id, StageKind.BATTLES)
        return view(request, dossier_of(seat, stage, place), **kwargs)

    return wrapper


def battle_page(
    request: HttpRequest,
    dossier: Dossier,
    template: str,
    context: dict[str, Any],
    status: int = 200,
) -> HttpResponse:
    """For templates that extend `combat/base.html`."""
    shared = {
        "dossier": dossier,
        "stage": dossier.stage,
        "status": outcomes.status(dossier),
        "closed": why_closed(dossier, clock.now()),
        "undecided": dossier.undecided,
    }
    return page(request, dossier.seat, template, shared | context, status)
