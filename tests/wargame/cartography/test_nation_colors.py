"""Whose ground and counters are whose, on a map with many nations."""

import re
from dataclasses import replace
from math import dist

from tests.wargame.cartography.sketches import drawn, with_class
from wargame.cartography.ground.nation_colors import ground_by_color, nation_colors
from wargame.cartography.overlays.counters import face_of
from wargame.cartography.shapes import center
from wargame.formats.library import shipped_file, shipped_scenario
from wargame.formats.scenario.checking import check
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.map.places import Area
from wargame.rulebook.sides import Side


def world_with(color):
    file = shipped_file("world-1941")
    options = file["rules"]["options"]
    nations = [each | {"color": color} for each in options["nations"]["nations"]]
    return file | {
        "rules": file["rules"] | {"options": options | {"nations": {"nations": nations}}}
    }


def test_ground_has_the_color_of_the_nation_that_it_pays():
    world = shipped_scenario("world-1941")
    colors, kiev = nation_colors(world), Area("Kiev")
    freed = replace(world.opening, control={**world.opening.control, kiev: Side.BLUE})
    assert kiev in ground_by_color(world, world.opening)[colors["germany"]]
    assert kiev in ground_by_color(world, freed)[colors["ussr"]]
    assert {each.get("fill") for each in with_class(drawn(world), "homeland")} == {*colors.values()}


def test_like_counters_of_two_allies_differ():
    world = shipped_scenario("world-1941")
    german = world.opening.units["4th-army"]
    assert face_of(world, german) != face_of(world, german._replace(formation="comando-supremo"))


def test_major_nations_with_no_colors_get_one_each_on_areas_and_none_on_hexes():
    assert len(set(nation_colors(read_scenario(world_with(None))).values())) == 8
    assert nation_colors(shipped_scenario("europe-1941")) == {}


def test_a_color_that_is_no_color_is_refused():
    assert "the color of Germany should be one such as" in str(check(world_with('"><script>')))


def test_an_areas_marks_stand_side_by_side_above_its_counters():
    world = shipped_scenario("world-1941")
    (marks,) = with_class(drawn(world), "area-marks")
    x, y = center(world.opening.board, Area("Berlin"))
    boxes = sorted(
        (east + int(rect.get("x")), east - int(rect.get("x")), south)
        for each in marks
        for east, south in [map(int, re.findall(r"-?\d+", each.get("transform")))]
        for rect in each.iter("rect")
        if dist((east, south), (x, y)) < 90
    )
    (_, first_ends, row), (second_starts, _, same_row) = boxes
    assert first_ends < second_starts
    assert row == same_row < y - 50
