"""Maps that wrap from east to west: the short way across the seam, and how it is drawn."""

import re
from dataclasses import replace
from io import BytesIO
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops

from scenarios.editing.operations import grid_of
from tests.wargame.boards import unit
from tests.wargame.cartography.sketches import drawn, sketch_file, with_class
from tests.wargame.tactical.sheet.fixtures import fixture
from wargame.cartography.ground.base_map import ground
from wargame.cartography.maps import draw_excerpt, draw_png
from wargame.cartography.overlays.arrows import Arrow, Stroke, arrows
from wargame.cartography.replay.animation import Canvas
from wargame.cartography.shapes import bounds, sheet
from wargame.formats.scenario.checking import check
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.formats.sections.board import write_map
from wargame.rulebook.forces.orders import Action, Order, Orders
from wargame.rulebook.map.places import Area
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.events import Event, What
from wargame.rulebook.turn import move
from wargame.tactical.sheet.building import build_sheet

NAMES = ["West", "Second", "Third", "Fourth", "East"]
WEST, EAST, THIRD, LAP = Area("West"), Area("East"), Area("Third"), 1000


def ring_file(**keys):
    """Five areas in a row, of which the last touches the first."""
    areas = [
        {
            "name": name,
            "center": [x + 100, 100],
            "outline": [f"{x},0 {x + 200},0 {x + 200},200 {x},200"],
            "links": [NAMES[number - 1]],
        }
        for number, name in enumerate(NAMES)
        for x in [200 * number]
    ]
    file = sketch_file({"b1": unit("brigade", "D4"), "r1": unit("division", "E4")}, geography={})
    file["units"][0]["hex"], file["units"][1]["hex"] = "West", "East"
    file["victory"]["objectives"] = ["Third"]
    ground = {"areas": areas, "wraps_at": LAP, "roads": {"Belt": ["Fourth", "East", "West"]}}
    return file | {"map": ground | keys, "control": {"blue": ["West"], "red": ["East"]}}


@pytest.fixture(scope="module")
def ring():
    return read_scenario(ring_file())


def spans(svg):
    """The least and the most x of each path that is in absolute coordinates."""
    paths = re.findall(r' d="(M[-\d MLQC]+z?)"', svg)
    xs = [list(map(int, re.findall(r"-?\d+", path)))[::2] for path in paths]
    return {(min(each), max(each)) for each in xs}


def test_a_bearing_takes_the_short_way(ring):
    graph = ring.opening.board.graph
    assert (graph.bearing(EAST, WEST), graph.bearing(WEST, EAST)) == (90, 270)
    assert (graph.zigzag(EAST, WEST), graph.bearing(WEST, THIRD)) == (2, 90)
    assert replace(graph, wraps_at=None).bearing(EAST, WEST) == 270


def test_the_seam_is_kept_when_a_map_is_written_or_edited(ring):
    assert write_map(ring.opening.board)["wraps_at"] == sheet(ring.opening.board).width == LAP
    assert grid_of(ring_file()).graph.wraps_at == LAP


def test_a_seam_must_lie_beyond_every_area_and_hexes_have_none():
    assert "East reaches beyond it, to 1000" in str(check(ring_file(wraps_at=900)))
    hexes = sketch_file()
    hexes["map"]["wraps_at"] = 900
    assert "only a map of areas can wrap" in str(check(hexes))


@pytest.mark.parametrize("stroke", [Stroke.ATTACK, Stroke.MOVE])
def test_an_arrow_leaves_one_edge_and_enters_the_other(ring, stroke):
    found = spans("".join(arrows(ring.opening.board, [Arrow(stroke, Side.RED, (EAST, WEST))], ())))
    assert max(east - west for west, east in found) <= 200
    assert all(any(west < edge < east for west, east in found) for edge in (0, LAP))


def test_a_road_does_so_too(ring):
    roads = "".join(re.findall(r'<path[^>]*class="road"', ground(ring)))
    assert spans(roads) == {(700, 1100), (-300, 100)}


def test_a_front_along_the_seam_is_drawn_at_each_side_s_own_edge(ring):
    root = drawn(ring)
    blue, red = (with_class(root, f"front {side}")[0][0].get("d") for side in ("blue", "red"))
    assert (spans(f' d="{blue}"'), spans(f' d="{red}"')) == ({(3, 3)}, {(997, 997)})


def test_an_edge_of_the_seam_is_shared_out_among_the_areas_beyond_it():
    file = ring_file()
    areas = file["map"]["areas"]
    areas[0] |= {"center": [100, 40], "outline": ["0,0 200,0 200,80 0,80"]}
    areas.append({"name": "Low", "center": [100, 140], "outline": ["0,80 200,80 200,200 0,200"]})
    borders = read_scenario(file).opening.board.graph.borders
    assert borders[EAST, WEST] == [((LAP, 0), (LAP, 80))]
    assert borders[EAST, Area("Low")] == [((LAP, 80), (LAP, 200))]


def test_an_excerpt_across_the_seam_shows_both_shores_side_by_side(ring):
    assert bounds(ring.opening.board, [WEST, EAST], 0, 0)[::2] == (900, 200)
    svg = draw_excerpt(ring, Moved(ring.opening), [WEST, EAST], ground_url="/ground.svg")
    root = ElementTree.fromstring(svg)
    (beyond,) = (each for each in root if each.get("transform") == f"translate({LAP})")
    assert [each.get("data-unit") for each in with_class(beyond, "counter")] == ["b1"]
    assert [each.get("data-unit") for each in with_class(root, "counter")] == ["r1", "b1"]


def test_a_counter_in_an_animation_slides_off_one_edge_and_onto_the_other(ring):
    canvas = Canvas(ring)
    start, end = (100 * canvas.zoom, 0), (900 * canvas.zoom, 0)
    xs = [canvas.along([start, end], share)[0] / canvas.zoom for share in (0.25, 0.75)]
    assert xs == pytest.approx([50, 950])


def test_a_picture_shows_a_move_at_both_edges_and_nothing_of_it_between(ring):
    step = Event(What.MOVED, "M1", Side.RED, unit="r1", hex=EAST, to=WEST)
    plain, with_move = (
        Image.open(BytesIO(draw_png(ring, Moved(ring.opening), caption="", trails=trails)))
        for trails in ((Event(What.INCOME, "L5"),), (step,))
    )
    change = ImageChops.difference(plain.convert("RGB"), with_move.convert("RGB"))
    change = change.point(lambda shade: shade > 64)  # Each picture has a palette of its own.
    fifths = [(n * plain.width // 5, 0, (n + 1) * plain.width // 5, plain.height) for n in range(5)]
    assert [bool(change.crop(each).getbbox()) for each in fifths] == [1, 0, 0, 0, 1]


def test_a_mission_sheet_has_an_attack_across_the_seam_come_from_the_near_side(ring):
    orders = Orders({"r1": Order(Action.MOVE, (ring.opening.board.graph.leg(EAST, WEST),))})
    moved, _ = move(ring.rules, ring.opening, orders, Dice("seam"))
    sheet = build_sheet(fixture(ring, moved.position, moved.battles[0]))
    assert "From the west (East)" in repr(sheet)
