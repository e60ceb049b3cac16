"""The supply overlay: lines from the HQs, pockets, and the places where lines break."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from wargame.cartography.curves import rounded
from wargame.cartography.geometry import polyline, xy
from wargame.cartography.overlays import badges
from wargame.cartography.shapes import center, is_large, lines_through, placed, shapes_of
from wargame.cartography.shapes.hex_paths import MANY
from wargame.cartography.svg import ALARM, BRIGHT, Overlay, group, stroke
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.hex_grid import HexGrid, Layout
from wargame.rulebook.map.places import Place
from wargame.rulebook.sides import Side
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.supply_routes import SupplyRoute, SupplyState

HATCHING = {
    Layout.POINTY: "m-50 0l58-53m-58 82l79-70m-54 85l75-68m-54 80l54-48",
    Layout.FLAT: "m0-50l-53 58m82-58l-70 79m85-54l-68 75m80-54l-48 54",
}


def whole_line(side: Side, path: str) -> str:
    """Beaded, so that Blue's is not taken for a river."""
    beads = stroke(path, BRIGHT[side], 10, 'stroke-dasharray=".1 25"')
    return stroke(path, BRIGHT[side], 2.5) + beads


def broken_line(path: str) -> str:
    return stroke(path, ALARM, 4.5, 'class="broken" stroke-dasharray="9 10"')


def pocket(shape: str, hatching: str) -> str:
    wash = f'<path d="{shape}" fill="{ALARM}" fill-opacity=".13"/>' if shape else ""
    return wash + stroke(hatching, ALARM, 2, 'class="broken" stroke-opacity=".45"')


def supply_overlay(position: Position, state: SupplyState) -> Overlay:
    return Overlay(_lines(position.board, state), _badges(position, state))


def _lines(board: Board, state: SupplyState) -> str:
    def path(routes: Iterable[SupplyRoute]) -> str:
        ways = [route.hexes for route in routes if len(route.hexes) > 1]
        draw, shown = (polyline, _once(ways)) if is_large(board) else (rounded, iter(ways))
        return "".join(draw(line) for way in shown for line in lines_through(board, way))

    whole = {s: path(r for r in state.routes if r.side is s and not r.breaks) for s in Side}
    broken = path(route for route in state.routes if route.breaks)
    layout = board.graph.layout if isinstance(board.graph, HexGrid) else Layout.POINTY
    hatched = sorted(state.pockets) if len(state.pockets) <= MANY else []
    hatching = "".join(f"M{xy(center(board, hex))}{HATCHING[layout]}" for hex in hatched)
    lines = "".join(whole_line(side, whole[side]) for side in Side)
    return group(
        "supply",
        pocket(shapes_of(board).fill(state.pockets), hatching) + lines + broken_line(broken),
    )


def _once(ways: Iterable[Sequence[Place]]) -> Iterator[list[Place]]:
    """The stretches of each way that no earlier one covers, as lines to a source run together."""
    covered: set[tuple[Place, Place]] = set()
    for way in ways:
        for is_covered, run in groupby(pairwise(way), covered.__contains__):
            if not is_covered:
                steps = list(run)
                yield [steps[0][0], *(end for _, end in steps)]
        covered.update(pairwise(way))


def _badges(position: Position, state: SupplyState) -> str:
    stacks = position.stacks()
    breaks = sorted({hex for route in state.routes for hex in route.breaks})
    signs = [
        placed(position.board, badges.line_break(), hex, (-14, -42) if hex in stacks else (0, 0))
        for hex in breaks
    ]
    for hex, stack in stacks.items():
        if any(unit.id in state.cut_off for unit in stack):
            signs.append(placed(position.board, badges.cut_off(), hex, (22, -38)))
    return "".join(signs)
