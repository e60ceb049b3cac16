"""A simplified map at a few pixels to a hex, which is quick to draw at any size."""

from collections.abc import Collection, Iterable

from wargame.cartography.geometry import Point, polyline, xy
from wargame.cartography.ground import base_map
from wargame.cartography.ground.lettering import town_names
from wargame.cartography.ground.nations import GRAY
from wargame.cartography.ground.terrain import covers, places_under
from wargame.cartography.legend import PATCH, Entry
from wargame.cartography.overlays import badges
from wargame.cartography.palette import recolored
from wargame.cartography.shapes import center, lines_through, shapes_of, sheet
from wargame.cartography.svg import ALARM, BRIGHT, FAINT, PAPER, SIDE, TINTS, WATER, group, stroke
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.fog.intelligence import Intelligence
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.events import Events
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.supply_routes import supply_state

FOG, HELD, SHADE = "#4d5560", 0.16, 0.24
"""The fog's color, and the opacity of held ground and of a shade."""
MARKER, SIGN = 8, 0.55
"""A stack's side in pixels, and a badge's pixels to the unit."""
LINE_PIXELS = 1500
"""Rivers and roads are a pixel wide on a sheet that is shown this wide."""


def far_ground(scenario: Scenario) -> str:
    board, geography = scenario.opening.board, scenario.geography
    box = sheet(board)
    width = max(4, round(max(box.width, box.height) / LINE_PIXELS))
    washes = (
        group(c.css_class, _wash(board, places_under(c, board), c.wash, c.style.opacity, "wash"))
        for c in covers(geography.terrain_types)
    )
    rivers = "".join(path for path, _ in base_map.river_paths(board, geography.rivers))
    return "".join(
        [
            *washes,
            _wash(board, board.water, WATER, 0.42),
            stroke(rivers, WATER, width, 'class="river"'),
            stroke(
                base_map.border_path(board, geography.borders), "#5f5260", width, 'class="border"'
            ),
            stroke(_lines(board, board.roads.values()), "#b58d5a", width, 'class="road"'),
            f'<rect {box.attributes} fill="none" stroke="{FAINT}" stroke-width="{width}"/>',
        ]
    )


def far_territory(position: Position) -> str:
    """Each side's ground, and the fog."""
    board, parts = position.board, []
    for side in Side:
        held = [hex for hex, holder in position.control.items() if holder is side]
        parts.append(_wash(board, held, TINTS[side], HELD))
    if (in_sight := position.state(Intelligence).in_sight) is not None:
        parts.append(_wash(board, in_sight, FOG, SHADE, outside=True))
    return "".join(parts)


def far_map(scenario: Scenario, moved: Moved, zoom: float, *, trails: Events, supply: bool) -> str:
    """A stack is a square, and signs keep their size in pixels."""
    position, board = moved.position, moved.position.board
    parts = [far_ground(scenario), far_territory(position)]
    if board.closed:
        parts.append(_wash(board, board.closed, GRAY, SHADE))
    if supply:
        state = supply_state(position, scenario.rules)
        parts.append(_wash(board, state.pockets, ALARM, SHADE))
        for route in state.routes:
            color = ALARM if route.breaks else BRIGHT[route.side]
            parts.append(stroke(_lines(board, [route.hexes]), color, round(1.5 / zoom)))
    for side in Side:
        steps = ((e.hex, e.to) for e in trails if e.side is side and e.hex and e.to)
        parts.append(stroke(_lines(board, steps), SIDE[side], round(2 / zoom)))
    parts.append(far_signs(board, badges.objective(), scenario.victory.objectives, zoom))
    stacks = position.stacks()
    for side in Side:
        places = [center(board, hex) for hex, units in stacks.items() if units[0].side is side]
        parts.append(far_markers(side, places, max(70, round(MARKER / zoom))))
    parts.append(far_signs(board, badges.battle(), [each.hex for each in moved.battles], zoom))
    return recolored("".join(parts), scenario.colors) + town_names(scenario, zoom)


def key(scenario: Scenario, moved: Moved, *, trails: bool, supply: bool) -> list[Entry]:
    def shade(color: str) -> str:
        return f'<path d="{PATCH}" fill="{color}" fill-opacity="{SHADE}"/>'

    line = "M-27 0H27"
    entries = [(far_markers(side, [(0, 0)], 28), scenario.side_names[side]) for side in Side]
    entries += [(badges.objective(), "Objective"), (badges.battle(), "Battle")]
    if moved.position.state(Intelligence).in_sight is not None:
        entries.append((shade(FOG), "Out of sight"))
    if trails:
        entries.append((stroke(line, SIDE[Side.BLUE], 5), "Moved"))
    if supply:
        entries += [
            (stroke(line, BRIGHT[Side.BLUE], 3), "HQ’s supply line"),
            (stroke(line, ALARM, 3), "Broken line"),
            (shade(ALARM), "No line to a source"),
        ]
    return entries


def _wash(
    board: Board,
    hexes: Iterable[Place],
    color: str,
    opacity: float,
    name: str = "",
    *,
    outside: bool = False,
) -> str:
    path, transform = shapes_of(board).far_fill(hexes, outside=outside)
    return path and (
        f'<path class="{name}" d="{path}" transform="{transform}" fill="{color}"'
        f' fill-opacity="{opacity}" shape-rendering="crispEdges"/>'
    )


def _lines(board: Board, lines: Iterable[Collection[Place]]) -> str:
    ways = (way for way in lines if len(way) > 1)
    return "".join(polyline(line) for way in ways for line in lines_through(board, way))


def far_markers(side: Side, places: Iterable[Point], size: int) -> str:
    path = "".join(f"M{xy((x - size / 2, y - size / 2))}h{size}v{size}h-{size}z" for x, y in places)
    rim = f'stroke="{PAPER}" stroke-width="{size // 10}"'
    return path and f'<path d="{path}" fill="{SIDE[side]}" {rim}/>'


def far_signs(board: Board, sign: str, hexes: Iterable[Place], zoom: float) -> str:
    """Of those that would lie on one another, only one."""
    cell = 2 * MARKER / zoom
    places = {(x // cell, y // cell): (x, y) for x, y in (center(board, hex) for hex in hexes)}
    return "".join(
        f'<g transform="translate({xy(at)})scale({SIGN / zoom:.2f})">{sign}</g>'
        for at in places.values()
    )
