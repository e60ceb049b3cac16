"""A new scenario from a file, with no site and no database."""

from collections.abc import Mapping

from scenarios.unfinished import blank, id_from
from wargame.formats.areas.polygon_map import PolygonMap
from wargame.formats.faults import BadFile, Fault
from wargame.formats.imports.reading import ConvertedScenario, Reading
from wargame.formats.imports.summary import map_of, terrain_areas, towns_of
from wargame.formats.imports.tiled.hex_map import TiledMap
from wargame.formats.json_text import Json
from wargame.formats.spreadsheets.order_of_battle import OrderOfBattle


def title_in(reading: Reading) -> str:
    """The title that another program's game gives itself, if any."""
    return reading.title if isinstance(reading, ConvertedScenario) else ""


def as_scenario(reading: Reading, title: str, grounds: Mapping[int, str]) -> Json:
    """A map alone gives one with no forces or objectives, to be finished in the editor."""
    if isinstance(reading, OrderOfBattle):
        raise BadFile(Fault("", "is a spreadsheet, which has no map; import it in the editor"))
    if isinstance(reading, TiledMap):
        ground = reading.ground(grounds)
        geography = {"terrain": terrain_areas(ground), "towns": towns_of(reading)}
        document = blank(title) | {"map": map_of(reading, ground), "geography": geography}
    elif isinstance(reading, PolygonMap):
        document = blank(title) | reading.parts
    elif isinstance(reading, ConvertedScenario):
        document = reading.document | {"title": title, "id": id_from(title, "scenario")}
    else:
        document = reading.document
    return document
