"""Editing a map of areas, and a scenario's own tables."""

import json
from random import Random

import pytest

from scenarios.editing.operations import grid_of
from tests.scenarios.authors import Author
from tests.war import SCENARIO
from tests.wargame.area_maps import area_for, on_areas
from wargame.formats.scenario.checking import check
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.map.outlines import holds, size_of
from wargame.rulebook.map.places import Area
from wargame.rulebook.sides import Side

C4, D3, D4, E4, F4 = map(area_for, ("C4", "D3", "D4", "E4", "F4"))


@pytest.fixture
def author(db):
    rivers = [{"name": "Alt", "course": ["D4/E4"]}]
    land = SCENARIO["geography"] | {
        "km_per_hex": 5,
        "rivers": rivers,
        "terrain": {"forest": ["D4"]},
    }
    globe = {"hex": "D4", "latitude": 47.6, "longitude": 18.4}
    document = on_areas(SCENARIO | {"geography": land, "globe": globe, "works": {"D4": 1}})
    document["map"]["roads"] = {"Highway": document["map"]["roads"].popitem()[1]}
    document["rules"] = {"options": {"forts": {}, "terrain_defense": {}}}
    return Author(document | {"states": {"forts": {"hexes": [D4]}}})


def sound(document):
    assert [str(problem) for problem in check(document) if not problem.warning] == []
    return read_scenario(document)


def across(author, area, way):
    x, y = grid_of(author.document).graph.shapes[area].center
    return " ".join(f"{x + round(n * way.real)},{y + round(n * way.imag)}" for n in (-30, 30))


def test_a_new_name_takes_the_old_ones_place_everywhere(author):
    before = json.dumps(author.document, ensure_ascii=False)
    document = author.do("area", mode="name", where=D4.upper(), name="Tata")
    assert D4 not in (after := json.dumps(document, ensure_ascii=False))
    assert after.count("Tata") == before.count(D4)
    assert sound(document).opening.units["a1"].hex == "Tata"


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"mode": "name", "name": C4.lower()}, f"already an area called {C4}"),
        ({"mode": "name", "name": "B52"}, "taken for a hex"),
        ({"mode": "name", "name": "<b>"}, "is not the name of an area"),
        ({"mode": "name"}, "Type a new name"),
        ({"mode": "name", "where": "Nowhere"}, "no area called 'Nowhere'"),
        ({"mode": "merge"}, "Drag from one area"),
        ({"mode": "merge", "where": f"{D4}, {F4}"}, "does not touch"),
        ({"mode": "split", "points": "1,1 2,2"}, "Drag a line across"),
        ({"mode": "center", "points": "1,1"}, "Click a spot inside"),
    ],
)
def test_what_cannot_be_done_is_refused_in_words(author, fields, words):
    assert words in author.refusal("area", **{"where": D4} | fields)


def test_a_merged_area_has_the_ground_links_and_units_of_both_and_the_map_stays_on_the_globe(
    author,
):
    before = sound(author.document)
    after = sound(author.do("area", mode="merge", where=f"{C4}, {D4}"))
    was, now = before.opening.board, after.opening.board
    assert D4 not in now.graph
    assert {*now.neighbors(C4)} == {*was.neighbors(C4), *was.neighbors(D4)} - {C4, D4}
    assert [*map(size_of, now.graph.rings[C4])] == [2 * size_of(was.graph.rings[C4][0])]
    assert [unit.id for unit in after.opening.stacks()[C4]] == ["a1", "a3"]
    assert (now.river_between(C4, E4), now.joined_by_road(C4, E4)) == (True, True)
    assert (after.geography.town_in[C4].name, after.geography.terrain_of(C4)) == ("Altdorf", "open")
    assert after.globe.locate(now, F4) == pytest.approx(before.globe.locate(was, F4), abs=2e-4)


def test_the_halves_of_an_area_share_its_links_and_a_road_runs_through_both(author):
    after = sound(
        author.do("area", mode="split", where=D4, name="Half", points=across(author, D4, 0.2 + 1j))
    )
    board, half = after.opening.board, Area("Half")
    east, west = sorted((D4, half), key=lambda area: -board.graph.center(area).real)
    assert board.roads["Highway"][2:6] == (C4, west, east, E4)
    assert (board.river_between(east, E4), E4 in board.neighbors(west)) == (True, False)
    assert (after.geography.terrain_of(half), after.opening.control[half]) == ("forest", Side.BLUE)


def test_any_splits_and_merges_leave_a_map_whose_links_are_its_borders(author):
    random, whole = (
        Random(1),
        sum(size_of(r) for (r,) in grid_of(author.document).graph.rings.values()),
    )
    author.do("area", mode="name", where=D4, name="Tata")
    for _ in range(25):
        areas = grid_of(author.document).graph
        area = random.choice(list(areas))
        if random.random() < 0.6:
            author.refusal(
                "area",
                mode="split",
                where=area,
                points=across(author, area, 1j ** (4 * random.random())),
            )
        else:
            author.do("area", mode="merge", where=f"{area}, {random.choice(areas.adjacent(area))}")
    areas = grid_of(author.document).graph
    assert {(a, b) for a in areas for b in areas.adjacent(a)} == {
        pair for pair in areas.borders if pair[1]
    }
    assert sum(size_of(r) for rings in areas.rings.values() for r in rings) == pytest.approx(
        whole, 1e-3
    )
    assert all(holds(areas.rings[area], *shape.center) for area, shape in areas.shapes.items())
    assert [each for each in check(author.document) if "adjacent" in each.cause] == []


def test_unlinking_cuts_the_road_and_the_river_and_far_areas_can_be_linked(author):
    board = sound(author.do("link", line="links", mode="erase", where=f"{D4}, {E4}")).opening.board
    assert (E4 in board.neighbors(D4), board.geography.rivers) == (False, ())
    assert [len(road) for road in board.roads.values()] == [4, 5]
    assert "are not linked" in author.refusal("link", line="rivers", where=f"{D4}/{E4}")
    author.do("link", line="links", where=f"{D4}, {F4}")
    board = sound(author.do("link", line="rivers", name="Sound", where=f"{F4}, {D4}")).opening.board
    assert (board.distance(C4, F4), board.river_between(D4, F4)) == (2, True)


def test_the_other_tools_take_the_names_of_areas(author):
    assert author.do("terrain", paint="hills", brush="1", where=C4)["geography"]["terrain"][
        "hills"
    ][0] == area_for("B4")
    assert len(author.do("control", paint="none", brush="fill", where=F4)["control"]) == 1
    assert author.do("road", where=f"{area_for('A1')}, {area_for('C1')}")["map"]["roads"]["Road 1"][
        1
    ] == area_for("B1")
    author.do("unit", unit="a3", where=D3.lower())
    assert author.unit("a3")["hex"] == D3
    assert [
        author.client.get(author.url("operation", name)).status_code for name in ("river", "resize")
    ] == [404, 404]
    for page in ("map", "drawing", "forces", "missions", "review"):
        author.get(page)
    assert author.fill("option", "forts", states__forts__hexes=f"{C4}, {D3}")["errors"] == {}
    assert author.document["states"]["forts"]["hexes"] == [C4, D3]


def test_a_draft_that_names_areas_which_it_lacks_is_still_drawn(author):
    document = author.document
    document["map"]["areas"] = [area for area in document["map"]["areas"] if area["name"] != D4]
    assert C4 in Author(document).get("map").text


def test_a_terrain_that_is_added_can_be_painted_drawn_and_given_numbers_and_then_removed(db):
    author = Author(SCENARIO | {"rules": {"options": {"terrain_defense": {}}}})
    author.do("add-word", table="geography.terrain_types", name="Salzwüste")
    author.do("terrain", paint="salzwuste", where="B2")
    assert 'class="terrain-salzwuste"' in author.get("map").text
    changes = {"rules__options__terrain_defense__bonuses__salzwuste": "3"}
    assert author.fill("option", "terrain_defense", **changes)["errors"] == {}
    assert sound(author.document).names.terrain["salzwuste"] == "Salzwüste"
    word = "geography.terrain_types.salzwuste"
    assert "still on the map" in author.refusal("remove-word", word=word)
    author.do("terrain", paint="open", where="B2")
    assert "salzwuste" not in json.dumps(author.do("remove-word", word=word))


def test_a_kind_and_an_arm_that_are_added_can_be_given_to_a_unit(db):
    author = Author()
    author.do("add-word", table="rules.kinds", name="Battery")
    author.do("add-word", table="symbols.arms", name="Rockets")
    assert author.fill("rules", rules__kinds__battery__assaults=None)["errors"] == {}
    assert author.fill("unit", "a2", kind="battery", arm="rockets")["errors"] == {}
    assert not sound(author.document).rules.kinds["battery"].assaults
    assert ">ROC</text>" in author.get("map").text
    assert "Unit A2 still has that kind" in author.refusal(
        "remove-word", word="rules.kinds.battery"
    )
