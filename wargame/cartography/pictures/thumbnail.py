"""A card's picture: the busiest part of the map, as a small standalone SVG.

It shows a window of bounded size, so the largest map costs about what the smallest does.
"""

from collections import Counter

from wargame.cartography.geometry import Box
from wargame.cartography.ground.base_map import DARK_STYLE, ground
from wargame.cartography.ground.lettering import Lettering, town_names
from wargame.cartography.layers import PEN, layers
from wargame.cartography.shapes import center, shapes_of, sheet
from wargame.rulebook.map.places import Place
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved

WIDTH, HEIGHT = 480, 300
WIDEST = 1700
"""In the drawing's units, of which a hex has 100. Any wider, and a counter is only a speck."""
NEAR, MOST_COMPARED = 4, 40
STYLE = (
    ".designation{display:none}.held{fill-opacity:.16}.front path{stroke-width:7}"
    "@media screen and (prefers-color-scheme: dark){"
    ".paper{fill:#202427}.towns{fill:#e6e2d6;stroke:#202427}.fog{fill:#000;fill-opacity:.42}}"
)


def draw_thumbnail(scenario: Scenario, moved: Moved) -> str:
    board, whole = moved.position.board, sheet(moved.position.board)
    width = min(WIDEST, whole.width, whole.height * WIDTH // HEIGHT)
    height = width * HEIGHT // WIDTH
    x, y = center(board, busiest_hex(scenario, moved))
    left = max(0, min(round(x) - width // 2, whole.width - width))
    top = max(0, min(round(y) - height // 2, whole.height - height))
    window = Box(left, top, width, height)
    names = Lettering("", town_names(scenario, WIDTH / width * 0.7))
    body = layers(scenario, moved, ground(scenario, window), window=window, names=names).svg()
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{window}" width="{WIDTH}"'
        f' height="{HEIGHT}" {PEN}><style>{DARK_STYLE}{STYLE}</style>{body}</svg>'
    )


def busiest_hex(scenario: Scenario, moved: Moved) -> Place:
    """Of the battles and objectives, the one with the most of both sides' stacks around it."""
    board, stacks = moved.position.board, moved.position.stacks()
    places = [*(battle.hex for battle in moved.battles), *scenario.victory.objectives]

    def crowd(place: Place) -> int:
        near = (units for hex, units in stacks.items() if board.distance(hex, place) <= NEAR)
        sides = Counter(units[0].side for units in near)
        return (sides[Side.RED] + 1) * (sides[Side.BLUE] + 1)

    box = sheet(board)
    middle: Place = shapes_of(board).nearest((box.width / 2, box.height / 2))
    return max([*places[:MOST_COMPARED], middle], key=crowd)


def busiest_scene(scenario: Scenario, moved: Moved) -> frozenset[Place]:
    """The hexes for a larger picture to frame: the busiest, and the stacks around it."""
    board, heart = moved.position.board, busiest_hex(scenario, moved)
    near = (hex for hex in moved.position.stacks() if board.distance(hex, heart) < NEAR)
    return frozenset([heart, *near])
