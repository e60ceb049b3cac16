"""Type a place, see its map, and make it a draft."""

import json
from hashlib import sha256
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.models import User
from campaign.refusal import Refused
from scenarios import drafts
from scenarios.generating.forms import NEUTRAL, PlaceForm
from scenarios.generating.sketches import sketch_of
from scenarios.maps.drawing import drawable, preview
from scenarios.pages import authoring, new_token, token_of
from scenarios.unfinished import blank
from wargame.atlas.request import Location
from wargame.catalogs.catalog import ESTIMATES
from wargame.rulebook.sides import Side

ACROSS, DOWN = 25, 20
"""The squares that can be clicked to draw a front. They are buttons, and so need no script."""
SQUARES = [
    (round(100 * (column + 0.5) / ACROSS), round(100 * (row + 0.5) / DOWN))
    for row in range(DOWN)
    for column in range(ACROSS)
]


@authoring
def from_a_place(request: HttpRequest, user: User) -> HttpResponse:
    """The choices are in the address, for a post too."""
    form = PlaceForm(request.GET)
    sketch = sketch_of(form)
    if request.method == "POST" and sketch.document:
        token = token_of(request) and sha256(f"{token_of(request)}{form.data}".encode()).hexdigest()
        try:
            return redirect("scenarios:review", drafts.create(user, sketch.document, token).pk)
        except Refused as refusal:
            sketch.trouble = str(refusal)
    context = {
        "form": form,
        "sketch": sketch,
        "choices": [(each, _address_of(request, each)) for each in sketch.choices],
        "sides": [
            *((side.value, side.title()) for side in (Side.RED, Side.BLUE)),
            (NEUTRAL, "Neutral"),
        ],
        "squares": SQUARES,
        "estimates": ESTIMATES,
        "token": new_token(),
    }
    if shown := sketch.document or (sketch.ground and blank("") | sketch.ground):
        context |= {"map": preview(shown), "scenario": drawable(json.dumps(shown))}
    return render(request, "scenarios/generating/place.html", context)


def _address_of(request: HttpRequest, town: Location) -> str:
    return "?" + urlencode(request.GET.dict() | {"place": town.label})
