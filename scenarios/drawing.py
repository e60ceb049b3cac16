"""A half-made scenario, drawn as the real map is. A large one is drawn a window at a time."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from functools import lru_cache

from django.utils.safestring import SafeString, mark_safe

from scenarios.editing.hexes import whole
from scenarios.sketches import sketch_of
from wargame.cartography import badges
from wargame.cartography.curves import corners_along
from wargame.cartography.geometry import area, center, corner, placed, polyline, sheet, xy
from wargame.cartography.ground import ground
from wargame.cartography.ink import GOLD, PAPER, SIDE, WATER, escape, group, stroke
from wargame.cartography.layers import PEN, layers
from wargame.cartography.palette import recolored
from wargame.cartography.terrain import COVERS, water
from wargame.cartography.territory import held_ground
from wargame.formats.fields import Area
from wargame.formats.json_text import Json
from wargame.formats.rules_section import read_rules
from wargame.rulebook.battle import Moved
from wargame.rulebook.board import Board
from wargame.rulebook.forces import Holdings, Unit
from wargame.rulebook.geography import Course
from wargame.rulebook.hexes import Hex
from wargame.rulebook.scenario import Scenario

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
    sketch = sketch_of(json.loads(text))
    rules, board = read_rules(sketch.rules), sketch.map.board()
    board = replace(board, roads={name: road for name, road in board.roads.items() if road[1:]})
    scenario = sketch.scenario(rules, board)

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


def draw(scenario: Scenario, window: Area | None = None) -> SafeString:
    """In detail if the map or the window is small enough, and otherwise in outline."""
    board = scenario.opening.board
    if _size(whole(board)) <= MOST_IN_DETAIL:
        body = _in_detail(scenario)
    elif window and 0 < _size(window) <= MOST_IN_DETAIL:
        body = _in_detail(_cropped(scenario, window))
    else:
        body = recolored(_in_outline(scenario), scenario.colors)
    box = sheet(board)
    return mark_safe(
        f'<svg class="chart" viewBox="{box}" width="{box.width}" height="{box.height}" {PEN}'
        f' role="img" aria-label="Map of {escape(scenario.title)}">{body}</svg>'
    )


def preview(document: Json) -> SafeString:
    """A still picture that fits its frame."""
    svg = draw(drawable(json.dumps(document)))
    return mark_safe(svg.replace('class="chart"', 'class="chart excerpt"', 1))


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


def _in_detail(scenario: Scenario) -> str:
    position = scenario.opening
    turns = (
        placed(position.board, badges.count(unit.arrival.turn), unit.hex, (-33, 14))
        for unit in position.units.values()
        if unit.arrival and unit.hex
    )
    body = layers(scenario, Moved(position), ground(scenario)).svg()
    return body + group("arrivals", "".join(turns))


def _cropped(scenario: Scenario, window: Area) -> Scenario:
    position, land, inside = scenario.opening, scenario.geography, set(window.hexes())
    board = Window(**{f.name: getattr(position.board, f.name) for f in fields(Board)}, part=window)
    roads = {name: road for name, road in board.roads.items() if not inside.isdisjoint(road)}

    def near(courses: tuple[Course, ...]) -> tuple[Course, ...]:
        return tuple(each for each in courses if any(side[0] in inside for side in each.hexsides))

    return replace(
        scenario,
        geography=replace(
            land,
            terrain={hex: land.terrain[hex] for hex in inside & land.terrain.keys()},
            towns=tuple(town for town in land.towns if town.hex in inside),
            rivers=near(land.rivers),
            borders=near(land.borders),
        ),
        opening=replace(
            position,
            board=replace(board, water=board.water & inside, roads=roads),
            control={hex: position.control[hex] for hex in inside & position.control.keys()},
            units={id: unit for id, unit in position.units.items() if unit.hex in inside},
        ),
    )


def _in_outline(scenario: Scenario) -> str:
    position, land = scenario.opening, scenario.geography
    board = position.board

    def dots(hexes: list[Hex], color: str, width: int) -> str:
        return stroke("".join(f"M{xy(center(board, hex))}h1" for hex in hexes), color, width)

    washes = (
        cover.fill(area(board, (h for h, kind in land.terrain.items() if kind in cover.terrains)))
        for cover in COVERS
    )
    rivers = (polyline(line) for river in land.rivers for line in corners_along(board, river))
    roads = (polyline(center(board, hex) for hex in road) for road in board.roads.values())
    stacks = position.stacks()
    return "".join(
        [
            f'<rect class="paper" {sheet(board).attributes} fill="{PAPER}"/>',
            held_ground(position),
            *washes,
            water(area(board, board.water)),
            stroke("".join(rivers), WATER, 16),
            stroke("".join(roads), "#b58d5a", 16),
            dots(list(scenario.victory.objectives), GOLD, 150),
            *(
                dots([hex for hex, units in stacks.items() if units[0].side is side], color, 75)
                for side, color in SIDE.items()
            ),
        ]
    )
