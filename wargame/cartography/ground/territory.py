"""Each side's ground, the front line, and the hexes that matter: objectives, sources and works."""

from collections.abc import Iterator
from functools import cache

from wargame.cartography.geometry import (
    CORNERS,
    Point,
    area,
    between,
    center,
    heading,
    outline,
    placed,
    shifted,
    sides_facing,
)
from wargame.cartography.overlays import badges
from wargame.cartography.svg import GOLD, SIDE, TINTS, group, stroke
from wargame.rulebook.map.hexes import Hex, Layout
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.position import Position

INSET = 0.065

Shape = tuple[tuple[int, int], ...]
Edge = tuple[Point, Point]
"""A stretch of the front, measured from the center of its hex."""


def tint(side: Side, path: str) -> str:
    return f'<path class="held {side}" d="{path}" fill="{TINTS[side]}" fill-opacity=".09"/>'


def held_ground(position: Position) -> str:
    held = {side: [hex for hex, by in position.control.items() if by is side] for side in Side}
    return "".join(tint(side, area(position.board, hexes)) for side, hexes in held.items())


def front_line(position: Position) -> str:
    board, control = position.board, position.control
    held = {side: [hex for hex, by in control.items() if by is side] for side in Side}
    sides = {side: sides_facing(board, held[side], held[side.enemy]) for side in Side}
    return "".join(
        front(side, [*_edges(position, side, sides[side])]) for side in (Side.BLUE, Side.RED)
    )


def front(side: Side, edges: list[tuple[tuple[int, int], Edge]]) -> str:
    """One side's edge of the front, with its own ground on the right. Red's is toothed."""
    line = stroke("".join([_path(at, _rounded(edge)) for at, edge in edges]), SIDE[side], 3.5)
    if side is Side.RED and edges:
        teeth = "".join([f"{_path(at, tooth)}z" for at, edge in edges for tooth in _teeth(edge)])
        line += f'<path class="teeth" d="{teeth}" fill="{SIDE[side]}"/>'
    return group(f"front {side}", line)


def objective_rings(scenario: Scenario) -> str:
    board = scenario.opening.board
    rings = "".join(outline(board, center(board, hex), 0.88) for hex in scenario.victory.objectives)
    return stroke(rings, GOLD, 3.5, 'class="objective"')


def hex_badges(scenario: Scenario, position: Position) -> str:
    board, objectives = position.board, scenario.victory.objectives
    signs = [placed(board, badges.objective(), hex, (-39, -31)) for hex in objectives]
    crowded = position.stacks().keys() | scenario.geography.town_in.keys()
    for side, sources in position.board.sources.items():
        for hex in sources:
            aside = (38 if hex in objectives else -38, -30)
            signs.append(
                placed(board, badges.source(side), hex, aside if hex in crowded else (0, 0))
            )
    for hex, level in sorted(position.works.items()):
        if level:
            signs.append(placed(board, badges.works(level), hex, (-42, 11)))
    return "".join(signs)


def _edges(
    position: Position, side: Side, hexsides: list[tuple[Hex, int]]
) -> Iterator[tuple[tuple[int, int], Edge]]:
    """Each hexside where one of a side's hexes touches the enemy's, with the center of the hex."""
    board, control = position.board, position.control
    for hex, number in hexsides:
        before, after = (board.step(hex, board.directions[n % 6]) for n in (number - 1, number + 1))
        goes_on = control.get(before) is side, control.get(after) is side
        yield center(board, hex), _edge(board.layout, number, goes_on)


@cache
def _edge(layout: Layout, number: int, goes_on: tuple[bool, bool]) -> Edge:
    """A hexside, drawn in a little from the enemy so that it meets the next one exactly.

    `goes_on` says of each end whether the front goes on from there into another hex.
    """
    first, second = CORNERS[layout][number], CORNERS[layout][(number + 1) % 6]
    enemy = first[0] + second[0], first[1] + second[1]

    def end(corner: Point, leaves: bool) -> Point:
        return between(corner, enemy, -INSET) if leaves else between(corner, (0, 0), INSET)

    return end(first, goes_on[0]), end(second, goes_on[1])


@cache
def _teeth(edge: Edge) -> tuple[Shape, ...]:
    way = heading(*edge)
    return tuple(
        _rounded((shifted(at, way, -5), shifted(at, way, 0, 9), shifted(at, way, 5)))
        for at in (between(*edge, 0.3), between(*edge, 0.7))
    )


@cache
def _rounded(points: tuple[Point, ...]) -> Shape:
    return tuple((round(x), round(y)) for x, y in points)


def _path(at: tuple[int, int], shape: Shape) -> str:
    return "M" + " ".join([f"{at[0] + x} {at[1] + y}" for x, y in shape])
