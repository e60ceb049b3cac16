"""A half-made scenario, drawn as the real map is. A large one is drawn a window at a time."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from django.utils.safestring import SafeString, mark_safe

from scenarios.editing.map_tools.hexes import clipped
from scenarios.editing.operations import grid_of
from scenarios.maps.outline import outline
from scenarios.unfinished import read_unfinished
from wargame.cartography.ground.base_map import ground
from wargame.cartography.layers import PEN, layers
from wargame.cartography.overlays import badges
from wargame.cartography.palette import recolored
from wargame.cartography.shapes import center, placed, shapes_of, sheet
from wargame.cartography.shapes.hex_paths import CORNERS
from wargame.cartography.svg import escape, group
from wargame.formats.fields import Rectangle
from wargame.formats.json_text import Json
from wargame.formats.place_ranges import as_ranges, places_listed
from wargame.formats.sections.rules import read_rules
from wargame.rulebook.forces.units import Holdings, Unit
from wargame.rulebook.map.area_map import AreaMap
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.geography import Course
from wargame.rulebook.map.hex_grid import HexGrid
from wargame.rulebook.map.place_sets import PlaceSet
from wargame.rulebook.map.places import Hex
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.state.battle import Moved

MOST_IN_DETAIL = 2500
"""More hexes than this are too small to see, and too slow to draw after every stroke."""


@dataclass(frozen=True)
class Window(HexGrid):
    """A grid that lists only some of its hexes, so that only they are ruled and named."""

    part: Rectangle = Rectangle(Hex(1, 1), Hex(1, 1))  # noqa: RUF009

    def __iter__(self) -> Iterator[Hex]:
        return self.part.hexes()


@lru_cache(maxsize=4)
def drawable(text: str) -> Scenario:
    """A draft without whatever cannot be drawn. Reinforcements stand where they will enter."""
    unfinished = read_unfinished(json.loads(text))
    rules, board = read_rules(unfinished.rules), unfinished.board()
    # Hexes that are off the map can be drawn all the same, and areas that it lacks cannot.
    drawn = board.has if isinstance(board.graph, AreaMap) else bool

    def sound(courses: tuple[Course, ...]) -> tuple[Course, ...]:
        return tuple(
            replace(each, links=tuple(link for link in each.links if board.graph.follow(*link)))
            for each in courses
        )

    land = board.geography
    land = replace(
        land,
        rivers=sound(land.rivers),
        borders=sound(land.borders),
        towns=tuple(town for town in land.towns if drawn(town.hex)),
        regions=tuple(region for region in land.regions if drawn(region.hex)),
    )
    roads = {name: tuple(filter(drawn, road)) for name, road in board.roads.items()}
    sources = {side: tuple(filter(drawn, places)) for side, places in board.sources.items()}
    roads = {name: road for name, road in roads.items() if road[1:]}
    board = replace(board, roads=roads, sources=sources, geography=land)
    unfinished.victory.objectives = tuple(filter(drawn, unfinished.victory.objectives))
    unfinished.works = {place: level for place, level in unfinished.works.items() if drawn(place)}
    scenario = unfinished.scenario(rules, board)

    def priced(holdings: Holdings) -> Holdings:
        return {item: count for item, count in holdings.items() if item in rules.equipment}

    def shown(unit: Unit) -> Unit:
        hex = unit.arrival.hex if unit.arrival else unit.hex
        return unit._replace(
            hex=hex if hex and board.has(hex) else None,
            equipment=priced(unit.equipment),
            authorized=priced(unit.authorized),
        )

    units = {id: shown(unit) for id, unit in scenario.opening.units.items()}
    control = {place: side for place, side in scenario.opening.control.items() if drawn(place)}
    return replace(scenario, opening=replace(scenario.opening, units=units, control=control))


def forces_in(document: Json) -> Scenario:
    """For a page that shows no map, however large the map is."""
    return drawable(json.dumps(_excerpt(document, None) | {"units": document["units"]}))


def draw(document: Json, window: Rectangle | None = None) -> SafeString:
    """In detail if the map or the window is small enough, and otherwise in outline."""
    grid = (board := grid_of(document)).graph
    if not isinstance(grid, HexGrid):
        body = _in_detail(drawable(json.dumps(document)))
    elif window := _shown(grid, window):
        scenario = drawable(json.dumps(_excerpt(document, window)))
        part = replace(
            scenario.opening.board, graph=Window(grid.columns, grid.rows, grid.layout, window)
        )
        body = _in_detail(replace(scenario, opening=replace(scenario.opening, board=part)))
    else:
        scenario = drawable(json.dumps(_excerpt(document, None)))
        body = recolored(outline(document, grid, scenario.geography.terrain_types), scenario.colors)
    box = sheet(board)
    return mark_safe(
        f'<svg class="chart" viewBox="{box}" width="{box.width}" height="{box.height}" {PEN}'
        f' role="img" aria-label="Map of {escape(document["title"])}">{body}</svg>'
    )


def preview(document: Json) -> SafeString:
    """A still picture that fits its frame."""
    return mark_safe(draw(document).replace('class="chart"', 'class="chart excerpt"', 1))


def lattice_of(board: Board) -> Json:
    """What a script needs to tell which place is under the pointer."""
    grid = board.graph
    if isinstance(grid, AreaMap):
        fill = shapes_of(board).fill
        areas = [[a, *s.center, fill([a]), sorted(s.links)] for a, s in grid.shapes.items()]
        return {"whole": sheet(board), "areas": areas}
    assert isinstance(grid, HexGrid)
    return {
        "columns": grid.columns,
        "rows": grid.rows,
        "whole": sheet(board),
        "centers": [[center(board, Hex(column, row)) for column in (1, 2, 3)] for row in (1, 2, 3)],
        "corners": CORNERS[grid.layout],
        "mostInDetail": MOST_IN_DETAIL,
    }


def _shown(grid: HexGrid, window: Rectangle | None) -> Rectangle | None:
    """The hexes to draw in detail, if any."""
    if len(grid) <= MOST_IN_DETAIL:
        return Rectangle(Hex(1, 1), Hex(grid.columns, grid.rows))
    if not window:
        return None
    (left, top), (right, bottom) = window = clipped(window, grid)
    size = max(right - left + 1, 0) * max(bottom - top + 1, 0)
    return window if 0 < size <= MOST_IN_DETAIL else None


def _in_detail(scenario: Scenario) -> str:
    position = scenario.opening
    turns = (
        placed(position.board, badges.count(unit.arrival.turn), unit.hex, (-33, 14))
        for unit in position.units.values()
        if unit.arrival and unit.hex
    )
    body = layers(scenario, Moved(position), ground(scenario)).svg()
    return body + group("arrivals", "".join(turns))


def _excerpt(document: Json, window: Rectangle | None) -> Json:
    """The file with only what lies in the window, since a large one is slow even to read."""
    board, ground, land = grid_of(document), document["map"], document.get("geography", {})
    hexes = list(window.hexes()) if window else []
    inside, names = PlaceSet.of(board.graph, hexes), set(map(str, hexes))

    def areas(listed: list[str]) -> list[str]:
        return as_ranges(places_listed(board.graph, listed) & inside) if window else []

    def places(listed: list[Json]) -> list[Json]:
        return [each for each in listed if each["hex"] in names] if window else []

    def courses(listed: list[Json]) -> Iterator[Json]:
        for each in listed if window else ():
            if course := [side for side in each["course"] if side.partition("/")[0] in names]:
                yield each | {"course": course}

    every_road = ground.get("roads", {}) if window else {}
    roads = {name: at for name, at in every_road.items() if not names.isdisjoint(at)}
    geography = {
        "terrain": {kind: areas(listed) for kind, listed in land.get("terrain", {}).items()},
        **{key: places(land.get(key, [])) for key in ("towns", "regions")},
        **{key: list(courses(land.get(key, []))) for key in ("rivers", "borders")},
    }
    objectives = [hex for hex in document["victory"]["objectives"] if hex in names]
    return document | {
        "map": ground | {"water": areas(ground.get("water", [])), "roads": roads},
        "geography": land | geography,
        "control": {side: areas(listed) for side, listed in document.get("control", {}).items()},
        "works": {hex: level for hex, level in document.get("works", {}).items() if hex in names},
        "victory": document["victory"] | {"objectives": objectives},
        "units": places(document["units"]),
    }
