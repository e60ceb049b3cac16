"""Each side's ground, the front line, and the hexes that matter: objectives, sources and works."""

from wargame.cartography import badges
from wargame.cartography.geometry import (
    Point,
    area,
    between,
    center,
    corner,
    heading,
    outline,
    placed,
    polyline,
    shifted,
)
from wargame.cartography.ink import GOLD, SIDE, TINTS, group, stroke
from wargame.rulebook.forces import Side
from wargame.rulebook.hexes import Hex
from wargame.rulebook.position import Position
from wargame.rulebook.scenario import Scenario

INSET = 0.065


def tint(side: Side, path: str) -> str:
    return f'<path class="held {side}" d="{path}" fill="{TINTS[side]}" fill-opacity=".09"/>'


def held_ground(position: Position) -> str:
    held = {side: [hex for hex, by in position.control.items() if by is side] for side in Side}
    return "".join(tint(side, area(position.board, hexes)) for side, hexes in held.items())


def contacts(position: Position) -> list[tuple[Hex, Hex]]:
    """Each Red hex with each Blue hex that it touches."""
    blue = {hex for hex, side in position.control.items() if side is Side.BLUE}
    return sorted(
        (hex, other)
        for hex, side in position.control.items()
        if side is Side.RED
        for other in blue.intersection(position.board.neighbors(hex))
    )


def front_line(position: Position) -> str:
    pairs = contacts(position)
    red = [_edge(position, hex, other) for hex, other in pairs]
    blue = [_edge(position, other, hex) for hex, other in pairs]
    return front(Side.BLUE, blue) + front(Side.RED, red)


def front(side: Side, edges: list[tuple[Point, Point]]) -> str:
    """One side's edge of the front, with its own ground on the right. Red's is toothed."""
    line = stroke("".join(map(polyline, edges)), SIDE[side], 3.5)
    if side is Side.RED and edges:
        teeth = "".join(_tooth(*edge, share) for edge in edges for share in (0.3, 0.7))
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


def _edge(position: Position, hex: Hex, enemy: Hex) -> tuple[Point, Point]:
    """A hexside, drawn in a little from the enemy so that it meets the next one exactly."""
    board = position.board
    side = board.directions.index(board.bearing(hex, enemy))

    def end(number: int, beyond: int) -> Point:
        third = board.step(hex, board.directions[beyond % 6])
        if position.control.get(third) is position.control[hex]:
            return between(corner(board, hex, number), center(board, enemy), -INSET)
        return between(corner(board, hex, number), center(board, hex), INSET)

    return end(side, side - 1), end(side + 1, side + 1)


def _tooth(start: Point, end: Point, share: float) -> str:
    at, way = between(start, end, share), heading(start, end)
    return polyline([shifted(at, way, -5), shifted(at, way, 0, 9), shifted(at, way, 5)]) + "z"
