"""All that never changes: terrain, the grid, rivers, borders, roads and the sites of towns.

The ground has no paper of its own and no lettering. An SVG that is shown as an image can use
neither the page's fonts nor its zoom, so the names are drawn over it by `lettering`.
"""

from collections import Counter

from wargame.cartography.curves import corners_along, nudged, rounded, shores, through
from wargame.cartography.geometry import Point, between, blocks, center, corner, polyline, xy
from wargame.cartography.ink import FAINT, PAPER, WATER, group, stroke
from wargame.cartography.terrain import terrain
from wargame.rulebook.board import Board
from wargame.rulebook.geography import TownSize
from wargame.rulebook.hexes import Hex
from wargame.rulebook.scenario import Scenario

DARK_STYLE = (
    "@media screen and (prefers-color-scheme: dark){"
    ".wash{fill-opacity:.13}.hills .wash{fill-opacity:.07}"
    ".river{stroke:#4583ab}"
    ".casing{stroke:#17191b}.highway{stroke:#a5834e}.road{stroke:#86704f}"
    ".site{fill:#c9c5b8;stroke:#202427}.border{stroke:#b4a6b4}}"
)


def ground(scenario: Scenario) -> str:
    board, geography = scenario.opening.board, scenario.geography
    rivers = (
        river(rounded([line[0], *(nudged(at, 4) for at in line[1:-1]), line[-1]]), course.major)
        for course in geography.rivers
        for line in corners_along(board, course)
    )
    borders = (
        polyline(line) for course in geography.borders for line in corners_along(board, course)
    )
    return "".join(
        [
            terrain(board, geography),
            _grid(board),
            *rivers,
            border("".join(borders)),
            _roads(scenario),
            *(site(town_site(board, town.hex), town.size) for town in geography.towns),
        ]
    )


def town_site(board: Board, hex: Hex) -> Point:
    """Low in the hex, to be near a name that has to stay clear of the counters."""
    x, y = center(board, hex)
    return x, y + 13


def river(path: str, major: bool) -> str:
    return stroke(path, WATER, 7 if major else 3.6, 'class="river"')


def border(path: str) -> str:
    return stroke(path, "#5f5260", 2.4, 'class="border" stroke-dasharray="11 6 1 6"')


def highways(*paths: str) -> str:
    """All the casings come first, so that junctions are open."""
    casings = "".join(stroke(path, "#a9773c", 6.5, 'class="casing"') for path in paths)
    return casings + "".join(stroke(path, "#f6d894", 3.6, 'class="highway"') for path in paths)


def road(path: str) -> str:
    return stroke(path, "#b58d5a", 2.6, 'class="road"')


def site(at: Point, size: TownSize) -> str:
    shape = {
        TownSize.VILLAGE: "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
        TownSize.TOWN: "m-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0",
        TownSize.CITY: "m-8-8h16v16h-16z",
    }[size]
    return f'<path class="site" d="M{xy(at)}{shape}" fill="#4a4843" stroke="{PAPER}"/>'


def _grid(board: Board) -> str:
    hexes = set(board.hexes())
    half = "h58l29 50-29 50" if board.flat_topped else "l50 29v58l-50 29"
    sides = "".join(
        stroke("".join(f"M{xy(corner(board, hex, 0))}{half}" for hex in block), FAINT, 1)
        for block in blocks(hexes)
    )
    edge = "".join(polyline(loop) + "z" for loop in shores(board, hexes))
    return group("grid", sides, 'stroke-opacity=".36"') + stroke(edge, FAINT, 2)


def _roads(scenario: Scenario) -> str:
    """Roads bend gently, but pass right through towns and the hexes where they meet."""
    board, roads = scenario.opening.board, scenario.opening.board.roads
    visits = Counter(hex for hexes in roads.values() for hex in hexes)
    major, minor = [], []
    for name, hexes in roads.items():
        points: list[Point] = [center(board, hex) for hex in hexes]
        for index, hex in enumerate(hexes):
            if hex in scenario.geography.town_in:
                points[index] = town_site(board, hex)
            elif visits[hex] == 1 and 0 < index < len(hexes) - 1:
                chord = between(center(board, hexes[index - 1]), center(board, hexes[index + 1]))
                points[index] = between(center(board, hex), chord, 0.4)
        if name in scenario.geography.highways:
            major.append(through(points))
        else:
            minor.append(through(points))
    return "".join(map(road, minor)) + highways(*major)
