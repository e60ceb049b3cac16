"""The strategic map at any stage, its picture, its search and the details of a hex."""

import re
from sys import getsizeof
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import content_disposition_header

from campaign.cache import memoized
from campaign.history.outcome import outcome_at
from campaign.history.timeline import stage_after
from campaign.maps import drawing, search
from campaign.models import Stage
from campaign.pages import page, seated, stage_of
from campaign.permissions import Seat
from campaign.refusal import Refused
from campaign.storage.situations import VIEWPOINT, Viewpoint, known, viewpoint
from wargame.cartography.geometry import Box
from wargame.cartography.maps import LARGEST_WINDOW, draw_ground
from wargame.rulebook.map.places import Place
from wargame.rulebook.sides import Side
from wargame.rulebook.state.supply_routes import supply_state

MOST_MATCHES = 12


@seated
def strategic_map(request: HttpRequest, seat: Seat, stage_id: int) -> HttpResponse:
    return map_page(request, seat, stage_of(seat, stage_id))


def map_page(request: HttpRequest, seat: Seat, stage: Stage) -> HttpResponse:
    moves, supply = overlays_of(request)
    context = situation_of(request, seat, stage) | {
        "later": stage_after(seat.campaign, stage),
        "map_svg": drawing.map_of(seat, stage, moves=moves, supply=supply),
        "outcome": outcome_at(seat, stage),
    }
    return page(request, seat, "campaign/map/map.html", context)


def situation_of(request: HttpRequest, seat: Seat, stage: Stage) -> dict[str, Any]:
    """What a page shows beside the map: the battles, the objectives and the other views."""
    campaign, (moves, supply) = seat.campaign, overlays_of(request)
    moved, victory = known(seat, stage).moved, campaign.scenario.victory
    control = moved.position.control
    return {
        "stage": stage,
        "earlier": stage.parent,
        "moves": moves,
        "supply": supply,
        "overlays": f"?{query}" if (query := urlencode(overlay_query(request))) else "",
        "hex_url": reverse("campaign:hex", args=[campaign.slug, stage.pk]),
        "battles": list(zip(moved.battles, drawing.battle_urls(seat, stage), strict=True)),
        "objectives": tuple((hex, str(hex), control.get(hex)) for hex in victory.objectives),
        "red_holds": len(victory.held_by(Side.RED, moved.position)),
        "progress": victory.progress(moved.position),
    }


@seated
def matches(request: HttpRequest, seat: Seat, stage_id: int) -> HttpResponse:
    """What a search finds: a fragment for the map's box, or a whole page for a plain form."""
    stage, asked = stage_of(seat, stage_id), request.GET.get("q", "")
    too_long, position = len(asked) > search.LONGEST, known(seat, stage).position
    found = [] if too_long else search.search(seat.campaign.scenario, position, asked)
    context = {
        "stage": stage,
        "asked": asked[: search.LONGEST],
        "too_long": too_long and search.LONGEST,
        "matches": found[:MOST_MATCHES],
        "count": len(found),
    }
    name = "_matches" if request.headers.get("HX-Request") else "search"
    response = page(request, seat, f"campaign/map/{name}.html", context)
    response["Vary"] = "HX-Request"
    return response


@seated
def hex_details(request: HttpRequest, seat: Seat, stage_id: int) -> HttpResponse:
    """A fragment for the map's side panel, or a whole page for a plain form."""
    stage = stage_of(seat, stage_id)
    moved, asked = known(seat, stage).moved, request.GET.get("hex", "").strip()
    position, board = moved.position, moved.position.board
    beside_the_map = bool(request.headers.get("HX-Request"))
    template = "campaign/map/_hex.html" if beside_the_map else "campaign/map/hex.html"
    if not (hex := board.graph.find(asked)):
        return page(request, seat, template, {"stage": stage, "asked": asked}, status=404)

    owner = position.control.get(hex)
    fought_in = (b for b in moved.battles if hex in b.hexes)
    context = {
        "stage": stage,
        "hex": hex,
        "excerpt": None if beside_the_map else drawing.map_around(seat, stage, [hex]),
        "terrain": position.board.geography.terrain_of(hex) if board.is_land(hex) else "water",
        "owner": owner,
        "cut_off": hex in _pockets(viewpoint(seat, stage)),
        "sightings": [u for u in position.units.values() if u.last_seen and u.last_seen.hex == hex],
        "works": position.works.get(hex, 0),
        "roads": [name for name, road in board.roads.items() if hex in road],
        "source_of": [side for side, sources in board.sources.items() if hex in sources],
        "position": position,
        "drafted": "draft" in request.GET,
        "chosen": request.GET.get("unit"),
        "commanded": [formation.key for formation in seat.formations],
        "battle_url": next((drawing.battle_url(seat.campaign, stage, b) for b in fought_in), None),
    }
    response = page(request, seat, template, context)
    response["Vary"] = "HX-Request"
    return response


@seated
def picture(request: HttpRequest, seat: Seat, stage_id: int) -> HttpResponse:
    stage, (moves, supply) = stage_of(seat, stage_id), overlays_of(request)
    try:
        png = drawing.picture_to_download(seat, stage, moves=moves, supply=supply)
    except Refused as refusal:
        messages.warning(request, str(refusal))
        return redirect("campaign:stage", seat.campaign.slug, stage.pk)
    name = f"{seat.campaign.slug}-turn-{stage.turn}-{stage.kind}.png"
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return HttpResponse(png, content_type="image/png", headers={"Content-Disposition": disposition})


@seated
def ground(request: HttpRequest, seat: Seat, digest: str) -> HttpResponse:
    svg, current = drawing.ground_of(seat.campaign.scenario)
    if "window" in request.GET:
        svg = draw_ground(seat.campaign.scenario, window_in(request, LARGEST_WINDOW))
    # A page from before an upgrade may still ask by an old hash, and that must not be kept.
    lifetime = "max-age=31536000, immutable" if digest == current else "no-cache"
    headers = {"Cache-Control": f"private, {lifetime}"}
    return HttpResponse(svg, content_type="image/svg+xml", headers=headers)


@memoized(lambda hexes: VIEWPOINT + getsizeof(hexes))
def _pockets(point: Viewpoint) -> frozenset[Place]:
    """Kept, since tracing supply crosses the whole map, and each click on a hex asks."""
    return supply_state(point.known.position, point.scenario.rules).pockets


def window_in(request: HttpRequest, largest: int) -> Box:
    if not (window := window_named(request.GET.get("window", ""), largest)):
        raise Http404
    return window


def window_named(text: str, largest: int) -> Box | None:
    if not re.fullmatch(r"-?[0-9]{1,5} -?[0-9]{1,5} [1-9][0-9]{0,3} [1-9][0-9]{0,3}", text):
        return None
    window = Box(*map(int, text.split()))
    return window if max(window.width, window.height) <= largest else None


def overlays_of(request: HttpRequest) -> tuple[bool, bool]:
    return "moves" in request.GET, "supply" in request.GET


def overlay_query(request: HttpRequest) -> dict[str, str]:
    """For an address that keeps the overlays."""
    return {name: "on" for name in ("moves", "supply") if name in request.GET}
