"""The map editor's page, and the parts of it that are fetched again after a change."""

from contextlib import suppress
from sys import getsizeof
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.views.decorators.cache import cache_control

from campaign.cache import memoized
from scenarios.editing.catalog import OPERATIONS
from scenarios.editing.operations import grid_of
from scenarios.editing.views import offered
from scenarios.maps import drawing
from scenarios.models import Draft, Picture
from scenarios.pages import editing, page
from wargame.cartography.ground.base_map import DARK_STYLE
from wargame.cartography.shapes import sheet
from wargame.formats.fields import Rectangle
from wargame.formats.json_text import Json
from wargame.rulebook.map.places import hex_named, place_named

TOOLS = {
    "picture": "P",
    "area": "A",
    "terrain": "T",
    "road": "R",
    "river": "V",
    "link": "L",
    "town": "N",
    "control": "C",
    "nation": "G",
    "source": "S",
    "objective": "O",
    "unit": "U",
    "works": "W",
    "resize": "M",
}
"""In the order that a map is made, each with its shortcut."""
PICTURE_FORMS = ("pull", "fade", "place", "stretch", "remove")
TRAY_SIZE = 60


@editing
def editor(request: HttpRequest, draft: Draft) -> HttpResponse:
    document, board = draft.shared_document, grid_of(draft.shared_document)
    placement, tool = draft.current.placement, request.GET.get("tool")
    tray = _tray(document)
    fitting = (name for name in TOOLS if isinstance(board.graph, OPERATIONS[name].on_maps))
    forms = ((name, offered(document, name, unit=request.GET.get("unit"))) for name in fitting)
    tools = {name: form for name, form in forms if form.is_possible()}
    if tool not in tools:
        bare = not (placement or any(document.get("geography", {}).get("terrain", {}).values()))
        tool = "picture" if bare and "river" in tools else "unit" if tray["tray"] else "terrain"
    context = {
        "tool": tool,
        "tools": [(name, TOOLS[name], form) for name, form in tools.items()],
        "picture_forms": {n: offered(document, f"{n}-picture", **placement) for n in PICTURE_FORMS},
        "step": draft.current,
        "sheet": sheet(board),
        "lattice": drawing.lattice_of(board),
        "drawing": _whole_drawing(draft),
    }
    return page(request, draft, "scenarios/maps/map.html", context | tray)


@editing
def redrawn(request: HttpRequest, draft: Draft) -> HttpResponse:
    document = draft.shared_document
    board, window = grid_of(document), None
    with suppress(ValueError):
        first, last = map(hex_named, request.GET.get("window", "").split(":"))
        window = Rectangle(first, last)
    return JsonResponse(
        {
            "picture": draft.current.picture_id or "",
            "lattice": drawing.lattice_of(board),
            "drawing": drawing.draw(document, window),
            "tray": render_to_string(
                "scenarios/maps/_tray.html", _tray(document) | {"draft": draft}
            ),
        }
    )


@editing
def picture(request: HttpRequest, draft: Draft, digest: str) -> HttpResponse:
    if digest != draft.current.picture_id:
        raise Http404
    found = get_object_or_404(Picture, pk=digest)
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return HttpResponse(bytes(found.content), content_type=found.media_type, headers=headers)


@cache_control(public=True, max_age=3600)
def ground_style(request: HttpRequest) -> HttpResponse:
    """The editor draws the ground inline, where the site's policy allows it no style of its own."""
    return HttpResponse(DARK_STYLE, content_type="text/css")


@memoized(lambda svg: 2 * getsizeof(svg), lambda draft: bytes(draft.current.packed))
def _whole_drawing(draft: Draft) -> SafeString:
    return drawing.draw(draft.shared_document)


def _tray(document: Json) -> dict[str, Any]:
    board, formations = grid_of(document), {each["id"] for each in document["formations"]}
    units = [unit for unit in document["units"] if unit["formation"] in formations]
    ashore = (unit for unit in units if not unit.get("aboard"))
    waiting = [unit for unit in ashore if not (unit["hex"] and board.has(place_named(unit["hex"])))]
    scenario = drawing.forces_in(document | {"units": waiting[:TRAY_SIZE]})
    return {
        "scenario": scenario,
        "tray": list(scenario.opening.units.values()),
        "more": len(waiting[TRAY_SIZE:]),
        "has_units": bool(units),
    }
