"""Sides' own colors, and flat-topped sheets."""

from itertools import product
from math import dist

import pytest

from tests.wargame.another_era import ERA
from wargame.cartography import legend, svg
from wargame.cartography.diagrams.guide import diagrams
from wargame.cartography.maps import counter, draw_map
from wargame.cartography.palette import contrast, inks
from wargame.cartography.shapes import center, sheet
from wargame.cartography.shapes.hex_paths import corner
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.hex_grid import HexGrid, Layout
from wargame.rulebook.state.battle import Moved

STANDARD_INKS = [c for table in (svg.SIDE, svg.PALE, svg.BRIGHT, svg.TINTS) for c in table.values()]


def test_contrast_is_as_wcag_defines_it():
    assert (contrast("#000000", "#ffffff"), round(contrast("#777777", "#ffffff"), 2)) == (21, 4.48)


def test_any_color_can_be_read_on_both_papers():
    for channels in product((0, 85, 170, 255), repeat=3):
        own = inks("#" + bytes(channels).hex())
        assert min(contrast(own.deep, paper) for paper in ("#ffffff", "#f4f1e8", "#e9e5d6")) >= 4.5
        assert min(contrast(own.on_dark, paper) for paper in ("#191c1f", "#2d3237")) >= 4.5
        assert contrast(own.pale, svg.INK) >= 4.5
        assert contrast(own.bright, svg.PAPER) >= 3


def test_no_drawing_keeps_a_standard_ink_when_the_sides_have_their_own():
    scenario = read_scenario(ERA)
    drawings = [
        draw_map(scenario, Moved(scenario.opening), ground_url="/", supply=True),
        counter(scenario, scenario.opening.units["town"]),
        str(legend.sections(scenario)),
        str(diagrams(scenario)),
    ]
    for drawing in drawings:
        assert f'fill="{inks("#1b5e20").deep}"' in drawing
        assert [color for color in STANDARD_INKS if color in drawing] == []


@pytest.mark.parametrize("layout", Layout)
def test_neighbors_share_the_hexside_that_faces_them_and_all_lie_on_the_sheet(layout):
    board = Board(HexGrid(5, 4, layout))
    for hex, (side, direction) in product(board.graph, enumerate(board.graph.directions)):
        other = board.graph.step(hex, direction)
        assert corner(board.graph, hex, side) == corner(board.graph, other, side + 4)
        assert round(dist(center(board, hex), center(board, other))) == 100
        assert sheet(board).holds(corner(board.graph, hex, side))


def test_the_guides_diagrams_tell_the_same_stories_on_flat_hexes():
    found = diagrams(read_scenario(ERA))
    assert found["directions"].panels[0].title == "From an odd column"
    assert found["road_move"].notes[-2].text == "1st Brigade moved in column by road from A1 to A3"
    assert found["supply"].notes[0].text.startswith("With A3 lost")
    assert not any("refused" in note.text for each in found.values() for note in each.notes)
