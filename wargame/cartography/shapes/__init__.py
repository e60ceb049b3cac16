"""Where places lie on the sheet, whether they are hexes or areas."""

from collections.abc import Collection, Iterable
from itertools import pairwise
from typing import Any

from wargame.cartography.geometry import Box, Point, xy
from wargame.cartography.shapes.areas import AreaShapes
from wargame.cartography.shapes.base import Shapes
from wargame.cartography.shapes.hexes import HexShapes
from wargame.rulebook.map.area_map import AreaMap
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.hex_grid import HexGrid
from wargame.rulebook.map.places import Place


def shapes_of(board: Board) -> Shapes[Any]:
    graph = board.graph
    if type(graph) is AreaMap:
        return AreaShapes(graph)
    assert isinstance(graph, HexGrid)
    return HexShapes(graph)


def center(board: Board, place: Place) -> tuple[int, int]:
    return shapes_of(board).center(place)


def lines_through(board: Board, places: Iterable[Place]) -> list[list[Point]]:
    """From center to center: one line, or one for each edge of the sheet if it crosses the seam."""
    shapes = shapes_of(board)
    return shapes.repeated(shapes.course(places))


def sheet(board: Board) -> Box:
    return shapes_of(board).box


def is_large(board: Board) -> bool:
    return shapes_of(board).is_large


def bounds(board: Board, places: Collection[Place], across: int, down: int) -> Box:
    """The box around some places' centers, with room to spare on each side for their neighbors.

    It reaches past the sheet's east edge if it is narrower across the seam.
    """
    shapes = shapes_of(board)
    xs, ys = map(sorted, zip(*map(shapes.center, places), strict=True))
    if shapes.lap:
        gaps = pairwise([xs[-1] - shapes.lap, *xs])
        _, west = max(gaps, key=lambda gap: gap[1] - gap[0])
        xs = [x if x >= west else x + shapes.lap for x in xs]
    if isinstance(board.graph, AreaMap):
        across, down = across * 3 // 2, down * 3 // 2
    left, top = min(xs) - across, min(ys) - down
    return Box(left, top, max(xs) + across - left, max(ys) + down - top)


def placed(board: Board, drawing: str, place: Place, offset: Point = (0, 0)) -> str:
    """A drawing moved to a place, or to a spot in it."""
    x, y = center(board, place)
    return f'<g transform="translate({xy((x + offset[0], y + offset[1]))})">{drawing}</g>'
