"""The map's fixed layer: terrain, the grid, rivers, borders, roads and the sites of towns.

The ground has no paper of its own and no lettering. An SVG that is shown as an image can use
neither the page's fonts nor its zoom, so the names are drawn over it by `lettering`.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import starmap

from wargame.cartography.curves import nudged, rounded, through
from wargame.cartography.geometry import Box, Point, between, polyline, xy
from wargame.cartography.ground.nation_colors import nation_colors
from wargame.cartography.ground.terrain import terrain
from wargame.cartography.shapes import center, shapes_of
from wargame.cartography.svg import PAPER, WATER, stroke
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.geography import Course, TownSize
from wargame.rulebook.map.hex_grid import HexGrid
from wargame.rulebook.map.places import Place
from wargame.rulebook.scenario.definition import Scenario

OVERLAP = 200
"""So much is drawn beyond a window, which puts the cut edges of its patches out of sight."""
SITE_DROP = 13
"""A town lies low in its hex, to be near a name that has to stay clear of the counters."""
DARK_STYLE = (
    "@media screen and (prefers-color-scheme: dark){"
    ".wash{fill-opacity:.13}.hills .wash{fill-opacity:.07}"
    ".river{stroke:#4583ab}"
    ".casing{stroke:#17191b}.highway{stroke:#a5834e}.road{stroke:#86704f}"
    ".site{fill:#c9c5b8;stroke:#202427}.border{stroke:#b4a6b4}}"
)


def ground(scenario: Scenario, window: Box | None = None, *, plain: bool = False) -> str:
    """Whole, or right only within a window. A plain one has no grid and no signs of terrain."""
    board, geography = scenario.opening.board, scenario.geography
    within = set(shapes_of(board).in_window(window, OVERLAP)) if window else None

    def near(hexes: Iterable[Place]) -> bool:
        return within is None or not within.isdisjoint(hexes)

    rivers, borders = (
        [course for course in courses if near(hex for hex, _ in course.links)]
        for courses in (geography.rivers, geography.borders)
    )
    hexes = set(board.graph) if within is None else within
    towns = (town for town in geography.towns if near([town.hex]))
    return "".join(
        [
            terrain(board, within, signs=not plain, faint=bool(nation_colors(scenario))),
            shapes_of(board).rules(hexes, faint=plain),
            *starmap(river, river_paths(board, rivers)),
            border(border_path(board, borders)),
            _roads(scenario, {name: road for name, road in board.roads.items() if near(road)}),
            *(site(town_site(board, town.hex), town.size) for town in towns),
        ]
    )


def river_paths(board: Board, rivers: Iterable[Course]) -> Iterator[tuple[str, bool]]:
    """Each stretch, and whether it is of a major river."""
    for course in rivers:
        for line in shapes_of(board).along(course.links):
            bends = (nudged(at, 4 * isinstance(board.graph, HexGrid)) for at in line[1:-1])
            yield rounded([line[0], *bends, line[-1]]), course.major


def border_path(board: Board, borders: Iterable[Course]) -> str:
    return "".join(
        polyline(line) for course in borders for line in shapes_of(board).along(course.links)
    )


def town_site(board: Board, hex: Place) -> Point:
    x, y = center(board, hex)
    return x, y + SITE_DROP


def road_stops(board: Board, hexes: Sequence[Place]) -> list[Point]:
    """A road's course, through the sites of its towns."""
    course, towns = shapes_of(board).course(hexes), board.geography.town_in
    return [(x, y + SITE_DROP * (hex in towns)) for hex, (x, y) in zip(hexes, course, strict=True)]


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


def _roads(scenario: Scenario, roads: Mapping[str, Sequence[Place]]) -> str:
    """Roads bend gently, but pass right through towns and the hexes where they meet."""
    board = scenario.opening.board
    visits = Counter(hex for hexes in board.roads.values() for hex in hexes)
    shapes, major, minor = shapes_of(board), list[str](), list[str]()
    for name, hexes in roads.items():
        points, centers = road_stops(board, hexes), shapes.course(hexes)
        for index, hex in enumerate(hexes[1:-1], 1):
            if visits[hex] == 1 and hex not in scenario.geography.town_in:
                chord = between(centers[index - 1], centers[index + 1])
                points[index] = between(centers[index], chord, 0.4)
        kind = major if name in scenario.geography.highways else minor
        kind.extend(map(through, shapes.repeated(points)))
    return "".join(map(road, minor)) + highways(*major)
