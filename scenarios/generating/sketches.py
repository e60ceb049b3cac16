"""The scenario that the page's choices make, before it is anyone's draft."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from campaign.cache import memoized
from scenarios.editing.operations import side_names
from scenarios.generating.forms import NEUTRAL, PlaceForm
from wargame.atlas.generation import Generated, countries_on, generate
from wargame.atlas.request import AtlasError, Country, Location, MapRequest
from wargame.atlas.search import find_place
from wargame.catalogs.catalog import catalog
from wargame.catalogs.proposals import propose
from wargame.catalogs.theater import CannotPropose
from wargame.formats.json_text import Json
from wargame.rulebook.sides import Side


@dataclass
class Sketch:
    """As far as the choices go."""

    document: Json | None = None
    ground: Json | None = None
    """The map with no sides on it, until they are settled."""
    center: Location | None = None
    countries: Sequence[tuple[Country, str]] = ()
    """Each on the map, with its side."""
    trouble: str = ""
    choices: Sequence[Location] = ()


def sketch_of(form: PlaceForm) -> Sketch:
    if not (form.is_valid() and form.cleaned_data["place"]):
        return Sketch()
    try:
        request = form.map_request(find_place(form.cleaned_data["place"]))
        countries = [(each, form.side_of(each)) for each in _countries_on(request)]
    except AtlasError as error:
        return Sketch(trouble=str(error), choices=error.choices)
    sketch = Sketch(center=request.center, countries=countries)
    try:
        if request.front or form.cleaned_data["division"] != "front":
            _add_the_war(sketch, request, form.cleaned_data)
    except (AtlasError, CannotPropose) as error:
        sketch.trouble = str(error)
    if not sketch.document:
        with suppress(AtlasError):
            sketch.ground = _generated(replace(request, front=None)).document | {"control": {}}
    return sketch


def _add_the_war(sketch: Sketch, request: MapRequest, given: Mapping[str, Any]) -> None:
    red, blue = (
        tuple(each.code for each, chosen in sketch.countries if chosen == side)
        for side in (Side.RED, Side.BLUE)
    )
    generated = _generated(replace(request, red=red, blue=blue))
    sketch.countries = [(each, _side_in(generated, each)) for each in generated.countries]
    chosen = {side: army for side in Side if (army := given[f"{side}_army"])}
    armies = generated.armies | {side: (army,) for side, army in chosen.items()}
    sketch.document = document = propose(generated.document, given["era"], armies)
    for side, id in chosen.items():
        army, sides = catalog(given["era"]).armies[id], document.setdefault("sides", {})
        if army.adjective and army.name not in side_names(document).values():
            sides[side.value] = sides.get(side, {}) | {"name": army.name}


def _side_in(generated: Generated, country: Country) -> str:
    """Nothing, for a country that the sides divide."""
    sides = [side.value for side, codes in generated.armies.items() if country.code in codes]
    return "" if len(sides) > 1 else sides[0] if sides else NEUTRAL


@memoized(lambda generated: 12 * len(json.dumps(generated.document)))
def _generated(request: MapRequest) -> Generated:
    return generate(request)


@memoized(lambda countries: 500 * len(countries))
def _countries_on(request: MapRequest) -> tuple[Country, ...]:
    return countries_on(request)
