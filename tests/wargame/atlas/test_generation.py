import subprocess
import sys
from functools import cache

import pytest

from wargame.atlas import world
from wargame.atlas.generation import countries_on, generate
from wargame.atlas.request import AtlasError, Front, Location, MapRequest, Shape
from wargame.atlas.search import find_place
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.map.places import Hex
from wargame.rulebook.sides import Side

EVERY_SHAPE = pytest.mark.parametrize("shape", Shape)


@cache
def mapped(place, **settings):
    document = generate(MapRequest(find_place(place), **settings)).document
    objective = document["control"]["blue"][0].partition(":")[0]
    victory = {"last_turn": 1, "objectives": [objective], "red_needs": 1}
    return read_scenario(document | {"victory": victory})


def at(scenario, name):
    return next(town.hex for town in scenario.geography.towns if town.name == name)


def holder(scenario, name):
    return scenario.opening.control.get(at(scenario, name))


def reached(scenario, town, may_step):
    board, found = scenario.opening.board, [at(scenario, town)]
    for place in found:
        found += [n for n in board.neighbors(place) if n not in found and may_step(place, n)]
    return set(found)


def terrains(scenario):
    return list(scenario.geography.terrain.values())


def test_the_atlas_is_at_most_ten_megabytes():
    assert world.FILE.stat().st_size <= 10_000_000


def test_numpy_is_not_imported_until_it_is_needed():
    code = (
        "import sys, fulda.cli, wargame.atlas.generation, wargame.atlas.search; print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "wargame.atlas.search" in modules
    assert "numpy" not in modules


@EVERY_SHAPE
def test_countries_go_to_their_sides_and_others_are_neutral(shape):
    made = mapped("Suwałki", red=("ru", "BY"), blue=("PL",), shape=shape)
    assert made.side_names == {Side.RED: "Russia and Belarus", Side.BLUE: "Poland"}
    holders = [holder(made, town) for town in ("Hrodna", "Suwałki", "Kaunas")]
    assert holders == [Side.RED, Side.BLUE, None]
    assert "Lithuania–Poland border" in {border.name for border in made.geography.borders}


@EVERY_SHAPE
@pytest.mark.parametrize(("place", "km"), [("Fulda", 10), ("Labasa", 15), ("Tromsø", 50)])
def test_the_globe_puts_every_town_in_its_place(place, km, shape):
    made = mapped(place, km=km, shape=shape)
    for town in made.geography.towns:
        assert made.globe.position_of(made.opening.board, town)
        latitude, _ = made.globe.locate(made.opening.board, town.hex)
        assert abs(latitude - town.position[0]) * 111.2 / km < (2.5 if shape == "areas" else 0.7)


def test_a_map_runs_on_across_the_date_line():
    made = mapped("Anadyr", km=40)
    assert {town.position[1] > 0 for town in made.geography.towns} == {True, False}
    assert "tundra" in terrains(made)


@EVERY_SHAPE
def test_the_rhine_is_unbroken_and_keeps_towns_on_their_banks(shape):
    made = mapped("Koblenz", km=5, columns=24, rows=24, shape=shape, towns=80)
    rhine = {frozenset(s) for r in made.geography.rivers if r.name == "Rhine" for s in r.links}
    west = reached(made, "Koblenz", lambda a, b: frozenset((a, b)) not in rhine)
    banks = [at(made, town) in west for town in ("Bonn", "Mayen", "Limburg an der Lahn")]
    assert banks == [True, True, False]


def test_port_said_stays_dry_and_the_canal_runs_from_sea_to_sea():
    made = mapped("Ismailia")
    assert at(made, "Suez") in reached(made, "Port Said", lambda a, b: True)
    canal = {frozenset(s) for r in made.geography.rivers if r.name == "Suez Canal" for s in r.links}
    assert Hex(28, 15) not in reached(made, "Cairo", lambda *step: frozenset(step) not in canal)
    assert made.geography.terrain_types["desert"].like == "open"


@pytest.mark.parametrize(
    ("place", "terrain"),
    [
        ("Fulda", "forested_hills"),
        ("Innsbruck", "mountains"),
        ("Manaus", "jungle"),
        ("Nuuk", "ice"),
    ],
)
def test_a_place_has_its_own_terrain(place, terrain):
    assert terrains(mapped(place)).count(terrain) > 20


def test_a_plain_has_no_hills():
    assert not {"hills", "mountains"} & set(terrains(mapped("Pinsk")))


def test_roads_join_the_towns_and_bear_their_numbers():
    made = mapped("Fulda")
    board = made.opening.board
    assert set(made.geography.town_in) <= reached(made, "Fulda", board.joined_by_road)
    assert "A7" in made.geography.highways
    assert any(" – " in name for name in board.roads)


@pytest.mark.parametrize(
    ("slider", "count"),
    [
        ("towns", lambda made: len(made.geography.towns)),
        ("roads", lambda made: sum(map(len, made.opening.board.roads.values()))),
        ("hills", lambda made: sum("hills" in t or t == "mountains" for t in terrains(made))),
    ],
)
def test_each_slider_gives_more_as_it_rises(slider, count):
    few, some, many = (count(mapped("Fulda", **{slider: value})) for value in (0, 50, 100))
    assert few < some < many


@pytest.mark.parametrize("place", ["Fulda", "Tamanrasset"])
def test_an_area_covers_about_three_and_a_half_hexes_with_towns_or_without(place):
    assert 2.8 < 30 * 24 / len(mapped(place, shape=Shape.AREAS).opening.board.graph) < 4.4


def test_areas_are_named_for_their_towns_and_seas():
    made = mapped("Ismailia", shape=Shape.AREAS)
    assert at(made, "Cairo") == "Cairo"
    assert "Mediterranean Sea" in made.opening.board.water


@pytest.mark.parametrize("sides", [{}, {"red": ("DE",)}, {"red": ("DE",), "blue": ("DE",)}])
def test_one_country_is_split_through_the_middle(sides):
    made = mapped("Fulda", **sides)
    assert (holder(made, "Erfurt"), holder(made, "Koblenz")) == (Side.RED, Side.BLUE)
    assert list(made.opening.control.values()).count(Side.RED) == 30 * 24 / 2
    assert made.side_names[Side.RED] == "Eastern Germany"


@EVERY_SHAPE
def test_an_atoll_is_enlarged_and_the_summary_says_so(shape):
    made = mapped("Funafuti", shape=shape)
    assert set(made.opening.control.values()) == set(Side)
    assert "larger than it is" in made.summary
    assert "larger" not in mapped("Fulda", shape=shape).summary


def test_sides_are_chosen_when_none_are_given():
    made = generate(MapRequest(find_place("Seoul"), km=15))
    assert made.armies == {Side.RED: ("KP",), Side.BLUE: ("KR",)}
    assert made.countries == countries_on(MapRequest(find_place("Seoul"), km=15))


@pytest.mark.parametrize("red_on_left", [True, False])
def test_a_drawn_front_runs_on_to_the_edges_and_any_army_may_hold_it(red_on_left):
    front = Front(((0.4, 0.5), (0.5, 0.45), (0.5, 0.45), (0.6, 0.45)), red_on_left)
    made = mapped("Fulda", front=front, red=("RU",))
    north = Side.RED if red_on_left else Side.BLUE
    holders = [holder(made, town) for town in ("Dortmund", "Erfurt", "Würzburg")]
    assert holders == [north, north, north.enemy]
    assert made.side_names == {Side.RED: "Russia", Side.BLUE: "Germany"}


@pytest.mark.parametrize(
    ("place", "settings", "words"),
    [
        ("30,-40", {}, "only open sea"),
        ("30,-40", {"shape": Shape.AREAS}, "only open sea"),
        ("-16.6,-5.7", {}, "too little land"),
        ("Fulda", {"red": ("QQ",)}, r"QQ is not a country's code. This map has DE \(Germany\)"),
        ("Fulda", {"red": ("RU",)}, r"Russia \(RU\) is not on this map, which has DE \(Germany\)"),
        ("Dover, GB", {"red": ("FR",), "blue": ("GB",)}, "do not meet by land"),
        ("Fulda", {"front": Front(((0, 0), (1, 0)))}, "must cross the land"),
        ("Fulda", {"front": Front(((0, 0), (0, 0)))}, "2 to 200 points"),
        ("Longyearbyen", {"km": 100}, "too near the pole"),
        ("Fulda", {"km": float("nan")}, "from 5 to 100"),
        ("Fulda", {"columns": 10**9}, "from 8 to 100"),
        ("Fulda", {"km": 100, "columns": 51}, "limit is 5,000 km"),
    ],
)
def test_what_cannot_be_mapped_says_why(place, settings, words):
    with pytest.raises(AtlasError, match=words):
        mapped(place, **settings)


@EVERY_SHAPE
def test_a_request_always_gives_the_same_map(shape):
    request = MapRequest(Location(-33.9, 151.2), shape=shape)
    assert generate(request) == generate(request)


@EVERY_SHAPE
def test_a_coast_road_is_not_broken_by_the_sea(shape):
    made = mapped("Tobruk", km=15, shape=shape)
    assert at(made, "Darnah") in reached(made, "Tobruk", made.opening.board.joined_by_road)


def test_a_coarse_map_keeps_its_lakes_and_their_ports():
    made = mapped("Chicago", km=100)
    assert "Lake Michigan" in {region.name for region in made.geography.regions}
    assert made.opening.board.is_land(at(made, "Chicago"))


def test_a_map_of_several_small_islands_has_smaller_areas():
    assert set(mapped("Piggotts", shape=Shape.AREAS).opening.control.values()) == set(Side)
