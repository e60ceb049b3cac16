"""Engineers' roads, bridges and clearings, over the ground that never changes."""

from wargame.cartography.geometry import polyline
from wargame.cartography.ground.base_map import road, road_stops
from wargame.cartography.shapes import shapes_of
from wargame.rulebook.map.board import Board
from wargame.rulebook.state.groundworks import WorkedBoard

BARE = "#ecd9b8"


def groundworks(board: Board) -> str:
    if not isinstance(board, WorkedBoard):
        return ""
    shapes, drawn = shapes_of(board), []
    if cleared := sorted(board.groundworks.cleared):
        path = shapes.fill(cleared)
        drawn.append(f'<path class="clearing" d="{path}" fill="{BARE}" fill-opacity=".6"/>')
    for link in sorted(board.new_links):
        if link[0] < link[1] and not board.original.joined_by_road(*link):
            drawn += (road(polyline(line)) for line in shapes.repeated(road_stops(board, link)))
    return "".join(drawn)
