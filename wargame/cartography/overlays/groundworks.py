"""Engineers' roads, bridges and clearings, over the ground that never changes."""

from wargame.cartography.geometry import polyline
from wargame.cartography.ground.base_map import road, town_site
from wargame.cartography.shapes import center, shapes_of
from wargame.rulebook.map.board import Board
from wargame.rulebook.state.groundworks import WorkedBoard

BARE = "#ecd9b8"


def groundworks(board: Board) -> str:
    if not isinstance(board, WorkedBoard):
        return ""
    towns, drawn = board.geography.town_in, []
    if cleared := sorted(board.groundworks.cleared):
        path = shapes_of(board).fill(cleared)
        drawn.append(f'<path class="clearing" d="{path}" fill="{BARE}" fill-opacity=".6"/>')
    for link in sorted(board.new_links):
        if link[0] < link[1] and not board.original.joined_by_road(*link):
            ends = [(town_site if each in towns else center)(board, each) for each in link]
            drawn.append(road(polyline(ends)))
    return "".join(drawn)
