"""A half-made scenario, drawn as the real map is. A large one is drawn a window at a time."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from functools import lru_cache

from django.utils.safestring import SafeString, mark_safe

from scenarios.editing.hexes import whole
from scenarios.editing.operations import grid_of
from scenarios.maps.outline import outline
from scenarios.unfinished import read_unfinished
from wargame.cartography.geometry import center, corner, placed, sheet
from wargame.cartography.ground.base_map import ground
from wargame.cartography.layers import PEN, layers
from wargame.cartography.overlays import badges
from wargame.cartography.palette import recolored
from wargame.cartography.svg import escape, group
from wargame.formats.fields import Area
from wargame.formats.hex_sets import HexSet
from wargame.formats.json_text import Json
from wargame.formats.sections.rules import read_rules
from wargame.rulebook.forces.units import Holdings, Unit
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.geography import Course
from wargame.rulebook.map.hexes import Hex
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.state.battle import Moved

MOST_IN_DETAIL = 2500
"""More hexes than this are too small to see, and too slow to draw after every stroke."""


@dataclass(frozen=True)
class Window(Board):
    """A board that lists only some of its hexes, so that only they are ruled and named."""

    part: Area = Area(Hex(1, 1), Hex(1, 1))  # noqa: RUF009

    def hexes(self) -> Iterator[Hex]:
        return self.part.hexes()


@lru_cache(maxsize=4)
def drawable(text: str) -> Scenario:
    """A draft without whatever cannot be drawn. Reinforcements stand where they will enter."""
    unfinished = read_unfinished(json.loads(text))
    rules, board = read_rules(unfinished.rules), unfinished.map.board()
    board = replace(board, roads={name: road for name, road in board.roads.items() if road[1:]})
    scenario = unfinished.scenario(rules, board)

    def priced(holdings: Holdings) -> Holdings:
        return {item: count for item, count in holdings.items() if item in rules.equipment}

    def shown(unit: Unit) -> Unit:
        hex = unit.arrival.hex if unit.arrival else unit.hex
        return replace(
            unit,
            hex=hex if hex and board.has(hex) else None,
            equipment=priced(unit.equipment),
            authorized=priced(unit.authorized),
        )

    def sound(courses: tuple[Course, ...]) -> tuple[Course, ...]:
        return tuple(
            replace(each, hexsides=tuple(s for s in each.hexsides if board.distance(*s) == 1))
            for each in courses
        )

    land, units = scenario.geography, scenario.opening.units
    return replace(
        scenario,
        geography=replace(land, rivers=sound(land.rivers), borders=sound(land.borders)),
        opening=replace(scenario.opening, units={id: shown(unit) for id, unit in units.items()}),
    )


def forces_in(document: Json) -> Scenario:
    """For a page that shows no map, however large the map is."""
    return drawable(json.dumps(_excerpt(document, None) | {"units": document["units"]}))


def draw(document: Json, window: Area | None = None) -> SafeString:
    """In detail if the map or the window is small enough, and otherwise in outline."""
    board = grid_of(document)
    if _size(whole(board)) <= MOST_IN_DETAIL:
        window = whole(board)
    if window and 0 < _size(window) <= MOST_IN_DETAIL:
        body = _in_detail(drawable(json.dumps(_excerpt(document, window))), window)
    else:
        colors = drawable(json.dumps(_excerpt(document, None))).colors
        body = recolored(outline(document, board), colors)
    box = sheet(board)
    return mark_safe(
        f'<svg class="chart" viewBox="{box}" width="{box.width}" height="{box.height}" {PEN}'
        f' role="img" aria-label="Map of {escape(document["title"])}">{body}</svg>'
    )


def preview(document: Json) -> SafeString:
    """A still picture that fits its frame."""
    return mark_safe(draw(document).replace('class="chart"', 'class="chart excerpt"', 1))


def lattice_of(board: Board) -> Json:
    """What a script needs to tell which hex is under the pointer, without knowing their shape."""
    x, y = center(board, Hex(1, 1))
    corners = (corner(board, Hex(1, 1), number) for number in range(6))
    return {
        "columns": board.columns,
        "rows": board.rows,
        "whole": sheet(board),
        "centers": [[center(board, Hex(column, row)) for column in (1, 2, 3)] for row in (1, 2, 3)],
        "corners": [(across - x, down - y) for across, down in corners],
        "mostInDetail": MOST_IN_DETAIL,
    }


def _size(window: Area) -> int:
    (left, top), (right, bottom) = window
    return max(right - left + 1, 0) * max(bottom - top + 1, 0)


def _in_detail(scenario: Scenario, window: Area) -> str:
    parts = {each.name: getattr(scenario.opening.board, each.name) for each in fields(Board)}
    position = replace(scenario.opening, board=Window(**parts, part=window))
    scenario = replace(scenario, opening=position)
    turns = (
        placed(position.board, badges.count(unit.arrival.turn), unit.hex, (-33, 14))
        for unit in position.units.values()
        if unit.arrival and unit.hex
    )
    body = layers(scenario, Moved(position), ground(scenario)).svg()
    return body + group("arrivals", "".join(turns))


def _excerpt(document: Json, window: Area | None) -> Json:
    """The file with only what lies in the window, since a large one is slow even to read."""
    board, ground, land = grid_of(document), document["map"], document.get("geography", {})
    hexes = list(window.hexes()) if window else []
    inside, names = HexSet.of(board, hexes), set(map(str, hexes))

    def areas(listed: list[str]) -> list[str]:
        return (HexSet.listed(board, listed) & inside).areas() if window else []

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
