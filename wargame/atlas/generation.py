"""Generates a scenario's map from the atlas. numpy is imported only when one is asked for."""

from dataclasses import dataclass

from wargame.atlas.request import Country, MapRequest
from wargame.formats.json_text import Json
from wargame.rulebook.sides import Side


@dataclass(frozen=True)
class Generated:
    document: Json
    """A scenario with its map, geography, control, globe, sides and credits, but no forces."""
    armies: dict[Side, tuple[str, ...]]
    """Each side's country codes, as asked for or as chosen."""
    countries: tuple[Country, ...]
    """All that are on the map, the largest first."""


def generate(request: MapRequest) -> Generated:
    """Raises `AtlasError`."""
    from wargame.atlas.mapping.document import lay_cells, write_document
    from wargame.atlas.mapping.sides import countries_of, divide

    cells = lay_cells(request)
    countries = countries_of(cells)
    division = divide(cells, countries)
    return Generated(write_document(cells, division), division.armies, countries)


def countries_on(request: MapRequest) -> tuple[Country, ...]:
    """The largest first, whatever the request's sides. Raises `AtlasError` for open sea."""
    from wargame.atlas.mapping.document import lay_cells
    from wargame.atlas.mapping.sides import countries_of

    return countries_of(lay_cells(request))
