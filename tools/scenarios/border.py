"""Which country each land hex is in, and the lines between them."""

import math
from collections import Counter
from collections.abc import Iterator

from gazetteer import Place
from grid import Grid, Hex, Hexside, nearest
from recipe import Country, RecipeError

# Wide enough that every sample of a hex has a place within it, and narrow enough to be quick.
PLACES_CONSULTED = 30


def divide(
    grid: Grid, land: list[Hex], places: list[Place], countries: dict[str, Country]
) -> dict[Hex, str]:
    """A hex is in the country whose places are nearest to the most of its area."""
    country_of = {hex_: _country(hex_, places) for hex_ in land}
    for hex_, name in country_of.items():
        if name not in countries:
            raise RecipeError(f"{hex_} is in {name}, which is among no country's states")
    for name, country in countries.items():
        if country.enclave:
            country_of[nearest(grid.project(*country.enclave), land)] = name
    return country_of


def _country(hex_: Hex, places: list[Place]) -> str:
    center = hex_.center
    near = sorted(places, key=lambda place: math.dist(center, place.point))[:PLACES_CONSULTED]
    votes = Counter(
        min(near, key=lambda place: math.dist(sample, place.point)).country
        for sample in hex_.samples()
    )
    return max(sorted(votes), key=votes.__getitem__)


def border_courses(
    grid: Grid, country_of: dict[Hex, str], between: tuple[str, str]
) -> Iterator[list[Hexside]]:
    """Each unbroken stretch of a border, walked with the first country on the left."""
    onward = {
        hexside.start: hexside
        for hexside in grid.hexsides
        if (country_of.get(hexside.left), country_of.get(hexside.right)) == between
    }
    if not onward:
        raise RecipeError(f"{' and '.join(between)} do not touch on the map")
    while onward:
        # A stretch begins where no other hexside leads in, or anywhere if it rings an enclave.
        corner = min(onward.keys() - {hexside.end for hexside in onward.values()} or onward)
        course = []
        while corner in onward:
            course.append(onward.pop(corner))
            corner = course[-1].end
        yield course
