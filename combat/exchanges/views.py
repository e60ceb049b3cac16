"""A battle's moves page, and its turn files. Each button names its action."""

from http import HTTPStatus
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign import clock
from campaign.permissions import require
from campaign.refusal import Refused
from combat.battles.acting import leading_side, why_closed
from combat.dossiers import Dossier, read_again
from combat.exchanges import agreeing, moving, wording
from combat.exchanges.forms import MoveForm, ReturnForm
from combat.models.battles import Offer
from combat.pages import about_a_battle, battle_page
from combat.permissions import may_lead, may_see_turn_files
from wargame.rulebook.options.konrad.correspondence import Correspondence

DONE = {
    "send": "Your move is sent.",
    "replace": "The file is replaced.",
    "return": "The file is sent back, and it is their move again.",
    "offer": "Your offer is made.",
    "agree": "Both sides have agreed.",
    "drop": "The offer is dropped.",
    "concede": "Your side has conceded. Report its losses.",
}


@about_a_battle
def moves(request: HttpRequest, dossier: Dossier) -> HttpResponse:
    require(dossier.seat.is_member(), moving.WHO_FOLLOWS)
    if not (option := dossier.rules.option(Correspondence)):
        return redirect(dossier.url)
    if request.method != "POST":
        return _page(request, dossier, option)
    leading_side(dossier, moving.WHO_MOVES)
    action = request.POST.get("do", "")
    form: forms.Form | None = None
    if action in ("send", "replace"):
        form = MoveForm(option.megabytes, request.POST, request.FILES)
    elif action == "return":
        form = ReturnForm(request.POST, prefix="return")
    if form and not form.is_valid():
        return _page(request, dossier, option, form)
    try:
        _act(request, dossier, action, form.cleaned_data if form else {})
    except Refused as refusal:
        messages.error(request, str(refusal))
        if form:
            return _page(request, read_again(dossier), option, form, HTTPStatus.CONFLICT)
    else:
        messages.success(request, DONE[action])
    return redirect(dossier.url_of("combat:moves"))


@about_a_battle
def turn_file(request: HttpRequest, dossier: Dossier, number: int) -> HttpResponse:
    return moving.fetch(dossier, number)


def _act(request: HttpRequest, dossier: Dossier, action: str, given: dict[str, Any]) -> None:
    version, offer = request.POST.get("version"), request.POST.get("offer", "")
    as_sent: dict[str, Any] = {"arrived": clock.arrival(request), "version": version}
    if action in ("send", "replace"):
        file, move, note = given["turn_file"], given["move"], given["note"]
        moving.send(dossier, file, move, note, replacing=action == "replace", **as_sent)
    elif action == "return":
        moving.send_back(dossier, given["move"], given["fault"], **as_sent)
    elif action == "concede":
        agreeing.concede(dossier, **as_sent)
    elif action not in DONE or offer not in Offer.values:
        raise Refused("Nothing was changed. Use one of the buttons on this page.")
    else:
        agreeing.act_on(dossier, Offer(offer), action, version=version)


def _page(
    request: HttpRequest,
    dossier: Dossier,
    option: Correspondence,
    sent: forms.Form | None = None,
    status: int = HTTPStatus.OK,
) -> HttpResponse:
    exchange, leads = dossier.exchange, may_lead(dossier) and not why_closed(dossier, clock.now())
    context: dict[str, Any] = {
        "exchange": exchange,
        "leads": leads,
        "sees_files": may_see_turn_files(dossier),
        "history": _history(dossier),
        "move_form": sent if isinstance(sent, MoveForm) else MoveForm(option.megabytes),
        "return_form": sent if isinstance(sent, ReturnForm) else ReturnForm(prefix="return"),
    }
    if leads:
        own, theirs = (agreeing.offer_of(dossier, s) for s in (dossier.side, dossier.side.enemy))
        context |= {
            "offers": [(each, wording.OFFERS[each]) for each in agreeing.offers_open(dossier)],
            "own_offer": own,
            "their_offer": theirs,
        }
    if leads and exchange:
        context |= {
            "may_move": not moving.why_no_move(dossier, exchange),
            "may_replace": not moving.why_no_replacement(dossier, exchange),
            "may_return": not moving.why_no_return(dossier, exchange),
        }
    return battle_page(request, dossier, "combat/exchange/moves.html", context, status)


def _history(dossier: Dossier) -> list[dict[str, Any]]:
    """The newest first."""
    files = dossier.turn_files if may_see_turn_files(dossier) else []
    return [
        {"number": number, "file": file, "open": moving.may_fetch(dossier, file)}
        for number, file in reversed(list(enumerate(files, 1)))
    ]
