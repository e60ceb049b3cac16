"""A step on the whole map at a small size, where only the front, stacks and battles can show."""

from wargame.cartography.geometry import Box
from wargame.cartography.ground import nations, territory
from wargame.cartography.ground.base_map import ground
from wargame.cartography.ground.lettering import town_names
from wargame.cartography.layers import PEN
from wargame.cartography.maps import CLOSE
from wargame.cartography.overlays import badges, fog, operations
from wargame.cartography.palette import recolored
from wargame.cartography.pictures import overview
from wargame.cartography.replay.scenes import Scene, edited_ground
from wargame.cartography.shapes import center, is_large, shapes_of, sheet
from wargame.cartography.svg import PAPER
from wargame.rulebook.map.places import Place
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.events import What

SKETCH_SIDE = 420
"""Pixels, along the longer side."""
HELD = 0.17
FRONT_PIXELS = 1.6
MARKER, LEAST_MARKER = 54, 6
"""A stack's side: in the sheet's units, and in pixels."""
FAR = 0.1
"""Pixels to the unit below which the ground is drawn as bricks."""


def sketch_size(scenario: Scenario) -> tuple[int, int]:
    box = sheet(scenario.opening.board)
    return max(1, round(box.width * _zoom(box))), max(1, round(box.height * _zoom(box)))


def draw_sketch(scenario: Scenario, scene: Scene) -> str:
    """A standalone SVG, in its light colors."""
    board, stacks = scenario.opening.board, scene.moved.position.stacks()
    box = sheet(board)
    zoom, (width, height) = _zoom(box), sketch_size(scenario)
    markers = "".join(
        overview.far_markers(
            side,
            (center(board, hex) for hex, units in stacks.items() if units[0].side is side),
            marker_size(zoom),
        )
        for side in Side
    )
    body = land(scenario, zoom) + held_ground(scenario, scene, zoom)
    body += recolored(markers, scenario.colors) + signs(scenario, scene, zoom)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" width="{width}"'
        f' height="{height}" {PEN}><rect {box.attributes} fill="{PAPER}"/>'
        f"{body}{landmarks(scenario, zoom)}</svg>"
    )


def marker_size(zoom: float) -> int:
    return max(MARKER, round(LEAST_MARKER / zoom))


def land(scenario: Scenario, zoom: float) -> str:
    if is_large(scenario.opening.board) or zoom < FAR:
        return overview.far_ground(scenario)
    return ground(scenario, plain=zoom < CLOSE)


def held_ground(scenario: Scenario, scene: Scene, zoom: float) -> str:
    """All that lies under the counters. The tints and the front are bolder than on a page."""
    position = scene.moved.position
    if is_large(position.board):
        drawn = overview.far_territory(position)
    else:
        width = max(3.5, FRONT_PIXELS / zoom)
        drawn = (
            f"<style>.held{{fill-opacity:{HELD}}}.front path{{stroke-width:{width:.1f}}}</style>"
            f"{territory.held_ground(scenario, position)}{fog.ground_out_of_sight(position)}"
            f"{operations.battle_hexes(scene.moved)}{territory.front_line(position)}"
        )
        drawn += nations.shade(shapes_of(position.board).fill(position.board.closed))
    return recolored(drawn + edited_ground(position.board, scene.marks.edited), scenario.colors)


def landmarks(scenario: Scenario, zoom: float) -> str:
    """What lies over the counters in every step: the objectives, and the names of towns."""
    objectives = badges.objective(), list(scenario.victory.objectives), "-36 -31"
    return _far_signs(scenario, [objectives], zoom) + town_names(scenario, zoom)


def signs(scenario: Scenario, scene: Scene, zoom: float) -> str:
    """What lies over them in this one: battles, and where units were lost."""
    gone = What.DESTROYED, What.ELIMINATED
    wanted = [
        (badges.past_battle(), [each.hex for each in scene.marks.losses], "36 -24"),
        (badges.battle(), [each.hex for each in scene.moved.battles], "36 -24"),
    ]
    for side in Side:
        lost = [e.hex for e in scene.events if e.what in gone and e.side is side and e.hex]
        wanted.append((badges.destroyed(side), lost, "30 24"))
    return _far_signs(scenario, wanted, zoom)


def _far_signs(scenario: Scenario, wanted: list[tuple[str, list[Place], str]], zoom: float) -> str:
    board = scenario.opening.board
    drawn = (
        f'<g transform="translate({aside})">{overview.far_signs(board, sign, hexes, zoom)}</g>'
        for sign, hexes, aside in wanted
    )
    return recolored("".join(drawn), scenario.colors)


def _zoom(box: Box) -> float:
    return SKETCH_SIDE / max(box.width, box.height)
