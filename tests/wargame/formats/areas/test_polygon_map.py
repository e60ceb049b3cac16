import pytest

from tests.wargame.formats.areas.polygons import QUARTERS, box, collection, feature
from tests.wargame.formats.imports.spreadsheets import reading_of, refusal, result
from wargame.formats.fields import validated
from wargame.formats.sections.board import MapSection
from wargame.formats.spreadsheets.findings import Answers, Subject, Topic
from wargame.rulebook.map.globe import Globe, wrapped
from wargame.rulebook.map.places import Area


def board_of(found):
    section = validated(MapSection, found["map"])
    assert not list(section.faults())
    return section.board()


def links_in(*features, **more):
    areas = result(collection(*features), **more)["map"]["areas"]
    return {area["name"]: set(area["links"]) for area in areas}


def notes_on(*features, **more):
    return "\n".join(reading_of(collection(*features), **more).notes)


def test_polygons_become_areas_with_their_sides_terrain_and_water():
    found = result(collection(*QUARTERS))
    assert found["map"]["water"] == ["Southwest"]
    assert found["terrain"] == {"forest": ["Northwest"], "hills": ["Southeast"]}
    assert found["control"] == {"blue": ["Northwest"], "red": ["Northeast", "Southeast"]}
    graph = board_of(found).graph
    assert graph.adjacent(Area("Northwest")) == ("Northeast", "Southwest")
    assert graph.borders["Northwest", "Northeast"]
    west, north, east, south = graph.bounds["Northwest"]
    assert 170**2 < (east - west) * (south - north) < 210**2


@pytest.mark.parametrize(("west", "south"), [(9, 50), (177, -18), (-75, 66), (300, 0)])
def test_the_globe_puts_each_corner_where_the_file_had_it(west, south):
    cells = {f"Cell {x}-{y}": (west + x, south + y) for x in range(6) for y in range(4)}
    wrap = wrapped if west < 180 else float
    found = result(collection(*(feature(n, box(wrap(x), y)) for n, (x, y) in cells.items())))
    board, tie = board_of(found), found["globe"]
    globe = Globe(Area(tie["hex"]), tie["latitude"], tie["longitude"], found["km_per_hex"])
    for name, (x, y) in cells.items():
        ring = board.graph.shapes[name].outline[0]
        at = [globe.away(complex(e, -s) / 100 - board.graph.center(globe.hex)) for e, s in ring]
        for east, north in box(x, y):
            assert min(abs(complex(wrapped(lon - east), lat - north)) for lat, lon in at) < 0.08
    assert board.distance(Area("Cell 0-0"), Area("Cell 5-0")) == 5


def test_a_polygon_may_run_across_the_date_line():
    across = [[179.5, 0], [-179.5, 0], [-179.5, 1], [179.5, 1]]
    links = links_in(
        feature("West", box(178.5, 0)), feature("Both", across), feature("East", box(-179.5, 0))
    )
    assert links == {"West": {"Both"}, "Both": {"West", "East"}, "East": {"Both"}}


def test_meters_make_a_map_that_is_not_tied_and_has_north_up():
    boxes = [
        feature(name, box(5e5, y, 9e3, 9e3)) for name, y in (("South", 4e6), ("North", 4.009e6))
    ]
    found = result(collection(*boxes))
    assert (found["globe"], found["km_per_hex"]) == (None, None)
    assert board_of(found).graph.bearing(Area("South"), Area("North")) == 0
    assert "not degrees" in notes_on(*boxes)
    assert (
        result(collection(*QUARTERS), answers=Answers({Subject(Topic.GLOBE): "untied"}))["globe"]
        is None
    )


@pytest.mark.parametrize("gap", [0.02, -0.02])
def test_neighbors_share_their_border_despite_a_sliver_or_an_overlap(gap):
    found = result(collection(feature("One", box(0, 0)), feature("Two", box(1 + gap, 0))))
    edges = board_of(found).graph.borders["One", "Two"]
    assert sum(abs(a[1] - b[1]) for a, b in edges) > 160


def test_a_hole_is_empty_unless_an_enclave_fills_it():
    ring, inner = feature("Ring", box(0, 0, 3, 3), box(1, 1)), feature("Enclave", box(1, 1))
    assert len(result(collection(ring))["map"]["areas"][0]["outline"]) == 2
    assert links_in(inner, ring) == links_in(inner, feature("Ring", box(0, 0, 3, 3)))
    assert links_in(inner, ring)["Enclave"] == {"Ring"}


def test_the_tied_area_keeps_its_center_out_of_an_enclave():
    found = result(collection(feature("Ring", box(0, 0, 3, 3)), feature("Enclave", box(1, 1))))
    assert found["globe"]["hex"] == "Ring"
    assert not 1 < found["globe"]["latitude"] < 2


def test_a_tiny_area_is_enlarged_and_a_hidden_one_is_named():
    tiny = [feature(f"Dot {n}", box(10.5 + n / 9, 51.5, 1e-4, 1e-4)) for n in (1, 2)]
    features = [feature("Under", box(9, 51)), *QUARTERS, *tiny]
    assert links_in(*features)["Dot 1"] == {"Northeast", "Dot 2"}
    assert "too small to pick: Dot 1, Dot 2" in notes_on(*features)
    assert "wholly under others: Under" in notes_on(*features)


def test_a_near_island_is_linked_and_a_far_one_is_said_not_to_be():
    features = [*QUARTERS, feature("Near", box(11.5, 50)), feature("Far", box(19, 50))]
    assert (
        links_in(*features)["Near"] <= {"Southeast", "Northeast"},
        links_in(*features)["Far"],
    ) == (True, set())
    assert "linked across a gap: Near to " in notes_on(*features)
    assert "joins the mainland to Far;" in notes_on(*features)
    assert "to Near, Far;" in notes_on(
        *features, answers=Answers({Subject(Topic.ISLANDS): "apart"})
    )


def test_names_are_made_legal_and_distinct_from_the_property_chosen():
    names = ["<b>A/B", "C4", "Tata", "TATA", None]
    features = [feature(name, box(x, 0), code=f"K-{x}") for x, name in enumerate(names)]
    assert list(links_in(*features)) == ["b A B", "C 4", "Tata", "TATA (2)", "Area 5"]
    assert next(iter(links_in(*features, answers=Answers({Subject(Topic.NAMES): "code"})))) == "K-0"


def test_the_name_that_tells_areas_apart_is_preferred():
    features = [
        feature(None, box(x, 0), NAME_0="Hungary", NAME_1=n) for x, n in enumerate(["Vas", "Zala"])
    ]
    assert list(links_in(*features)) == ["Vas", "Zala"]


def test_a_multipolygon_is_one_area_and_other_shapes_are_noted():
    pair = feature("Pair") | {
        "geometry": {"type": "MultiPolygon", "coordinates": [[box(0, 0)], [box(2, 0)]]}
    }
    town = feature("Town") | {"geometry": {"type": "Point", "coordinates": [0, 0]}}
    assert len(result(collection(pair, town))["map"]["areas"][0]["outline"]) == 2
    assert "left out 1 point, 1 shapeless feature" in notes_on(pair, town, {"type": "Feature"})


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (collection(), "has no polygons"),
        (b'{"type": "Point", "coordinates": [1, 2]}', "has no polygons, only 1 point"),
        (b'{"type": "Topology"}', "is TopoJSON"),
        (
            collection(feature("Bad", [[0, 0], [1, "x"]])),
            "features[0].geometry.coordinates: should",
        ),
        (collection(feature("Bad", box(float("nan"), 0))), "each with two numbers"),
        (collection(QUARTERS[2]), "has only water"),
        (collection(*[QUARTERS[0]] * 3001), "limit of 3,000 areas"),
        (collection(feature("Long", [[0, 0]] * 300_001)), "limit of 300,000 points"),
        (collection(feature("Longer", [[0, 0]] * 600_000)), "limit of 300,000 points"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_makes_no_map_is_refused_with_the_cause(content, words):
    assert words in refusal(content)
