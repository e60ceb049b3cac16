"""Play a solo game's turn in the request that submits its last orders, and show the report."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import Resolver404, resolve

from accounts.form_safety.double_clicks import once
from accounts.visits import Handler, signed_in
from umpire.solo import games


def play_solo_turns(get_response: Handler) -> Handler:
    @once  # The second half of a double click would find the next turn, and miss the report.
    def submit_and_play(request: HttpRequest) -> HttpResponse:
        rows = games.every_game().filter(slug=solo_slug(request))
        game, response = rows.first(), get_response(request)
        if game and signed_in(request) and response.status_code == HTTPStatus.FOUND:
            games.play_on(game)
            if rows.filter(stage__turn__gt=game.current.turn).exists():
                return redirect("campaign:turn", game.slug, game.current.turn)
        return response

    def middleware(request: HttpRequest) -> HttpResponse:
        is_a_form = request.method == "POST" and "HX-Request" not in request.headers
        return (submit_and_play if is_a_form and solo_slug(request) else get_response)(request)

    return middleware


def solo_slug(request: HttpRequest) -> str:
    """If the address is one of the orders stage's, in what may be a solo game. It has no query."""
    if not request.path_info.startswith(f"/c/{games.SLUG_PREFIX}"):
        return ""
    try:
        match = resolve(request.path_info)
    except Resolver404:
        return ""
    return str(match.kwargs["slug"]) if match.namespace == "orders" else ""
