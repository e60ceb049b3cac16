"""Nations on the map: their borders and names, their capitals, and a shade over the neutrals."""

from collections.abc import Mapping
from functools import lru_cache, partial
from html import escape
from math import dist
from statistics import fmean

from wargame.cartography.geometry import xy
from wargame.cartography.ground.nation_colors import nation_colors
from wargame.cartography.ground.territory import nation_tint
from wargame.cartography.shapes import shapes_of
from wargame.cartography.svg import group, stroke
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.theater.nations.option import Nations
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.state.position import Position

GRAY = "#7d7f84"
"""It shows on light and dark ground alike."""
FEWEST_NAMED = 4
"""A nation with fewer places has no room for its name."""


def countries(scenario: Scenario, position: Position) -> str:
    if not scenario.rules.option(Nations):
        return ""
    closed = _neutral(scenario, shapes_of(position.board).fill(position.board.closed))
    return group("nations", closed + _unchanging(scenario))


def colors_key(scenario: Scenario, patch: str) -> list[tuple[str, str]]:
    nations, colors = scenario.rules.option(Nations), nation_colors(scenario).items()
    return [(nation_tint(color, patch), nations.name_of(id)) for id, color in colors if nations]


def key(scenario: Scenario, patch: str) -> list[tuple[str, str]]:
    if not (nations := scenario.rules.option(Nations)):
        return []
    entries = [*colors_key(scenario, patch), (_border("M-27 0H27"), "National border")]
    if scenario.opening.board.closed:
        entries.append((_neutral(scenario, patch), "Neutral: closed to both sides"))
    if any(nation.capital for nation in nations.nations):
        entries.append((_ring("M-20-14h40v28h-40z"), "Capital"))
    return entries


def shade(path: str) -> str:
    return f'<path class="neutral" d="{path}" fill="{GRAY}" fill-opacity=".42"/>' if path else ""


def _neutral(scenario: Scenario, path: str) -> str:
    """Among colored nations, a neutral is the one that is almost blank."""
    return f'<g opacity=".35">{shade(path)}</g>' if nation_colors(scenario) else shade(path)


def borders(board: Board, homes: Mapping[Place, object]) -> str:
    """A path between the land of different nations."""
    links = [
        (place, near)
        for place, home in homes.items()
        for near in board.graph.adjacent(place)
        if board.is_land(place)
        and board.is_land(near)
        and homes.get(near) is not home
        and (near not in homes or place < near)
    ]
    return "".join("M" + " ".join(map(xy, corners)) for corners in shapes_of(board).along(links))


def _border(path: str) -> str:
    return stroke(path, GRAY, 5, 'stroke-dasharray="16 8 1 8"')


def _ring(path: str) -> str:
    return stroke(path, GRAY, 4) if path else ""


@lru_cache(maxsize=8)
def _unchanging(scenario: Scenario) -> str:
    nations, board = scenario.rules.option(Nations), scenario.opening.board
    assert nations
    shapes = shapes_of(board)
    capitals = "".join(shapes.outline(n.capital, 13) for n in nations.nations if n.capital)
    names = []
    # The key names colored nations, whose ground may be strewn all over the world.
    named = () if nation_colors(scenario) else nations.nations
    for nation in (each for each in named if len(each.ground) >= FEWEST_NAMED):
        free = (
            set(nation.ground).difference(board.geography.town_in, scenario.opening.stacks())
            or nation.ground
        )
        centers = sorted(map(shapes.center, free))
        middle = [fmean(axis) for axis in zip(*centers, strict=True)]
        x, y = min(centers, key=partial(dist, middle))
        names.append(
            f'<text x="{x}" y="{y + 12}" font-size="40" font-weight="600" letter-spacing="5"'
            f' fill="{GRAY}">{escape(nation.name.upper())}</text>'
        )
    return _border(borders(board, nations.by_place)) + _ring(capitals) + "".join(names)
