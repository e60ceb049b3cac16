"""A large map is drawn in outline, and in detail only where someone looks."""

import io

import pytest
import resvg_py
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops

from tests.wargame.cartography.sketches import vast
from wargame.cartography.geometry import Box, polyline
from wargame.cartography.maps import draw_excerpt, draw_ground, draw_map
from wargame.cartography.overlays.supply import supply_overlay
from wargame.cartography.shapes import center, hex_paths, sheet
from wargame.cartography.shapes.hex_paths import area, area_outside, sides_facing
from wargame.formats.library import shipped_scenario
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.hex_grid import HexGrid, Layout
from wargame.rulebook.map.places import Hex
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.supply_routes import SupplyRoute, SupplyState

HEXES = st.sets(st.builds(Hex, st.integers(1, 6), st.integers(1, 5)))


def rendered(svg):
    png = resvg_py.svg_to_bytes(svg_string=svg, background="#fff", skip_system_fonts=True)
    return Image.open(io.BytesIO(png)).convert("L")


def differences(one, other):
    return sum(ImageChops.difference(one, other).histogram()[100:])


def test_the_page_and_the_ground_of_the_largest_map_are_small():
    scenario = vast(500)
    moved = Moved(scenario.opening)
    assert len(draw_map(scenario, moved, ground_url="/ground")) < 500_000
    assert len(draw_ground(scenario)) < 1_000_000
    excerpt = draw_excerpt(scenario, moved, [Hex(300, 300)], ground_url="/ground")
    assert (">KN300<" in excerpt, 'href="/ground?window=' in excerpt) == (True, True)


def test_supply_lines_that_run_together_are_drawn_once():
    position = vast(100).opening
    trunk = [Hex(column, 1) for column in range(5, 0, -1)]
    ways = [trunk, [Hex(4, 3), Hex(4, 2), *trunk[1:]], trunk[2:]]
    routes = tuple(SupplyRoute(Side.RED, tuple(way), ()) for way in ways)
    drawn = supply_overlay(position, SupplyState(frozenset(), frozenset(), routes)).under
    stretches = ([center(position.board, hex) for hex in way] for way in (trunk, ways[1][:3]))
    assert f'd="{"".join(map(polyline, stretches))}"' in drawn


def test_a_window_of_the_ground_is_the_same_as_that_part_of_the_whole():
    scenario, window = shipped_scenario("fulda-gap"), Box(350, 420, 600, 500)
    whole = rendered(draw_ground(scenario)).crop((350, 420, 950, 920))
    part = rendered(draw_ground(scenario, window))
    assert sum(ImageChops.difference(whole, part).histogram()[30:]) < 20


@pytest.mark.parametrize("layout", Layout)
@settings(max_examples=15, derandomize=True, deadline=None, database=None)
@given(hexes=HEXES)
def test_an_outline_fills_the_same_hexes_as_their_runs(layout, hexes):
    board = Board(HexGrid(6, 5, layout))
    box, rest = sheet(board), set(board.graph) - hexes

    def filled(path):
        size = f'width="{box.width}" height="{box.height}"'
        return rendered(f'<svg xmlns="http://www.w3.org/2000/svg" {size}><path d="{path}"/></svg>')

    runs = filled(area(board.graph, hexes))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(hex_paths, "MANY", 0)
        assert differences(filled(area(board.graph, hexes)), runs) == 0
    assert differences(filled(area_outside(board.graph, rest)), runs) == 0
    assert sides_facing(board.graph, hexes, rest) == [
        (hex, side)
        for hex in sorted(hexes)
        for side, direction in enumerate(board.graph.directions)
        if board.graph.step(hex, direction) in rest
    ]
