import re
from random import Random

import pytest

from campaign.refusal import Refused
from scenarios import drafts
from scenarios.checks.problems import findings_in
from scenarios.editing.catalog import OPERATIONS
from scenarios.editing.map_tools.hexes import places_in
from scenarios.editing.operations import grid_of
from scenarios.unfinished import blank
from tests.scenarios.authors import Author, picture
from wargame.rulebook.map.area_map import AreaMap
from wargame.rulebook.map.places import Hex, _column, hex_named


def hexes(author, areas):
    return places_in(grid_of(author.document), " ".join(areas))


def faults(author):
    leads = findings_in(author.draft).leads
    unmade = ("victory", "units")
    found = (lead.problem for lead in leads if not lead.problem.place.startswith(unmade))
    return [problem for problem in found if not problem.warning]


def test_a_brush_covers_every_hex_within_its_reach(beginner):
    board = grid_of(beginner.document)
    terrain = beginner.do("terrain", paint="forest", brush="2", where="b3")["geography"]["terrain"]
    near = {hex for hex in board.graph if board.distance(hex, Hex(2, 3)) <= 2}
    assert hexes(beginner, terrain["forest"]) == near


def test_one_paint_replaces_another_and_open_ground_erases(beginner):
    beginner.do("terrain", paint="forest", where="A1:D1")
    beginner.do("terrain", paint="water", where="B1, C1")
    document = beginner.do("terrain", paint="open", where="C1 D1")
    assert document["geography"]["terrain"] == {"forest": ["A1"]}
    assert document["map"]["water"] == ["B1"]


def test_a_fill_stops_at_the_front_line_and_at_water(beginner):
    beginner.do("control", paint="red", where="D1:D3")
    beginner.do("terrain", paint="water", where="D4:D6")
    control = beginner.do("control", paint="blue", brush="fill", where="A1")["control"]
    assert hexes(beginner, control["blue"]) == hexes(beginner, ["A1:C6"])
    assert control["red"] == ["D1", "D2", "D3"]


def test_a_road_closes_its_gaps_continues_from_its_end_and_is_cut_by_the_eraser(beginner):
    beginner.do("road", name="Pike", highway="on", where="A2 D2")
    roads = beginner.do("road", highway="on", where="D2 E2 F2 G2 F2")["map"]["roads"]
    assert roads == {"Pike": ["A2", "B2", "C2", "D2", "E2", "F2"]}
    document = beginner.do("road", mode="erase", where="C2")
    assert document["map"]["roads"] == {"Pike": ["A2", "B2"], "Pike (2)": ["D2", "E2", "F2"]}
    assert document["geography"]["highways"] == ["Pike", "Pike (2)"]
    document = beginner.do("road", mode="name", name="Lane", where="E2")
    assert list(document["map"]["roads"]) == ["Pike", "Lane"]
    assert document["geography"]["highways"] == ["Pike", "Lane"]
    assert beginner.do("road", mode="kind", where="E2")["geography"]["highways"] == ["Pike"]


def test_renaming_a_city_or_a_wide_river_leaves_it_one(beginner):
    beginner.do("town", mode="place", size="city", name="Ulm", where="B2")
    beginner.do("town", mode="place", name="Aalen", where="C2")
    usual = beginner.client.get(beginner.url("operation", "town")).context["form"]["size"].value()
    document = beginner.do("town", mode="place", size=usual, name="Neu-Ulm", where="B2")
    assert document["geography"]["towns"][0] == {"name": "Neu-Ulm", "hex": "B2", "size": "city"}
    beginner.do("river", name="Lech", major="on", where="C2/D2 E5/F5")
    [river] = beginner.do("river", mode="name", name="Inn", where="C2/D2")["geography"]["rivers"]
    assert (river["name"], river["major"]) == ("Inn", True)
    [river] = beginner.do("river", mode="kind", where="C2/D2")["geography"]["rivers"]
    assert (river["name"], river["major"]) == ("Inn", False)


def test_a_road_that_is_a_highway_by_its_name_stays_one(author):
    assert author.do("road", where="A1 C1")["geography"]["highways"] == ["A4"]


def test_a_river_runs_from_one_hexside_to_another_and_is_cut_by_the_eraser(beginner):
    [river] = beginner.do("river", name="Lech", where="C2/D2 E5/F5")["geography"]["rivers"]
    course = river["course"]
    assert (course[0], course[-1]) == ("C2/D2", "E5/F5")
    beginner.do("river", mode="erase", where=course[2])
    rivers = beginner.do("river", mode="name", name="Inn", where="C2/D2")["geography"]["rivers"]
    assert [(each["name"], each["course"]) for each in rivers] == [
        ("Inn", course[:2]),
        ("Inn", course[3:]),
    ]


def test_whatever_is_drawn_erased_and_resized_the_checker_finds_no_broken_line(beginner):
    random = Random(6)
    names = [str(hex) for hex in grid_of(beginner.document).graph]
    for turn in range(18):
        mode, stops = "erase" if turn % 3 == 2 else "draw", random.sample(names, 3)
        beginner.refusal("road", mode=mode, where=" ".join(stops))
        corners = " ".join(f"{stop}.{random.randrange(6)}" for stop in stops)
        beginner.refusal("river", mode=mode, where=corners)
    assert faults(beginner) == []
    layout = beginner.document["map"]["hexes"]
    document = beginner.do("resize", columns=5, rows=7, east=-2, south=2, hexes=layout)
    assert min(len(document["map"]["roads"]), len(document["geography"]["rivers"])) > 5
    assert faults(beginner) == []


def test_towns_sources_objectives_and_works_are_placed_and_removed(author):
    author.do("town", mode="place", name="Neudorf", size="city", where="D4")
    author.do("town", mode="place", name="The Moor", size="region", where="D4")
    author.do("source", mode="place", side="red", where="A4 I5")
    author.do("objective", mode="erase", where="B4")
    author.do("works", level=2, where="D4 E4")
    document = author.do("works", level=0, where="E4")
    assert document["geography"]["towns"] == [{"name": "Neudorf", "hex": "D4", "size": "city"}]
    assert document["geography"]["regions"] == [{"name": "The Moor", "hex": "D4"}]
    assert document["map"]["sources"] == {"red": ["I4", "A4", "I5"], "blue": []}
    assert (document["victory"]["objectives"], document["works"]) == (["D4"], {"D4": 2})
    assert author.do("town", mode="erase", where="D4")["geography"]["towns"] == []


def test_resizing_moves_everything_and_sends_units_that_fall_off_to_the_tray(author):
    author.do("picture", picture=picture())
    left = author.draft.current.placement["x"]
    document = author.do("resize", columns=8, rows=9, east=1, south=2, hexes="pointy")
    assert (author.unit("a1")["hex"], author.unit("ghq")["hex"]) == ("E6", None)
    assert document["map"]["roads"]["A4"] == [f"{column}6" for column in "BCDEFGH"]
    assert document["map"]["sources"] == {"blue": ["B6"], "red": []}
    assert document["victory"]["objectives"] == ["E6", "C6"]
    assert hexes(author, document["control"]["red"]) == hexes(author, ["F3:H9"])
    assert author.draft.current.placement["x"] == left + 100
    assert 'data-unit="ghq"' in author.get("drawing").json()["tray"]


SIZE = {"columns": 9, "rows": 7, "east": 0, "south": 0, "hexes": "pointy"}


def test_a_mistake_is_named_and_changes_nothing(author):
    for operation, fields, words in [
        ("terrain", {"paint": "forest", "where": "J1"}, "off the map"),
        ("terrain", {"paint": "forest", "where": "C3:A1"}, "north-west"),
        ("terrain", {"paint": "forest", "where": "A1:B2:C3"}, "not a hex name"),
        ("terrain", {"paint": "forest", "where": ","}, "Name a hex"),
        ("terrain", {"paint": "lava", "where": "A1"}, "valid choice"),
        ("road", {"where": "A1"}, "two hexes"),
        ("road", {"mode": "erase", "where": "A1"}, "no road there"),
        ("road", {"mode": "name", "where": "A4"}, "name first"),
        ("river", {"where": "A1/C3"}, "not adjacent"),
        ("river", {"where": "A1"}, "not a hexside"),
        ("river", {"where": "A1.0 A1.5"}, "at least one hexside"),
        ("town", {"mode": "place", "name": "a\x00b", "where": "A1"}, "Null characters"),
        ("town", {"mode": "place", "name": "a\x02b", "where": "A1"}, "control code"),
        ("unit", {"unit": "ghost", "where": "A1"}, "no longer"),
        ("resize", SIZE | {"south": 1}, "even number"),
        ("resize", SIZE | {"hexes": "flat"}, "Erase the roads"),
        ("fade-picture", {"opacity": 5}, "Upload a picture"),
    ]:
        assert words in author.refusal(operation, **fields), (operation, fields)


def test_every_operation_has_a_plain_form_that_survives_being_sent_empty(author):
    for name in (name for name, kind in OPERATIONS.items() if kind.on_maps is not AreaMap):
        url = author.url("operation", name)
        assert f'action="{url}"' in author.client.get(url).text
        assert author.client.post(url, {"version": author.draft.version}).status_code in (200, 302)
    fields = {"paint": "hills", "brush": "0", "where": "A1", "version": author.draft.version}
    response = author.client.post(author.url("operation", "terrain"), fields)
    assert response.url == author.url("map") + "?tool=terrain"
    assert author.document["geography"]["terrain"] == {"hills": ["A1"]}


def test_a_large_map_is_drawn_in_outline_or_a_window_at_a_time(db):
    author = Author(blank("Vast", 200, 200))
    author.do("town", mode="place", name="Near", where="CA102")
    author.do("town", mode="place", name="Far", where="A1")
    window = author.get("drawing", window="BY100:CH109").json()["drawing"]
    names = {hex_named(name) for name in re.findall(r">([A-Z]+\d+)</text>", window)}
    assert names == hexes(author, ["BY100:CH109"])
    assert ("Near" in window, "Far" in window) == (True, False)
    for asked in ("", "A1:GR200", "C3:A1", "nonsense", "ZZ900:ZZZ999"):
        assert len(author.get("drawing", window=asked).json()["drawing"]) < 2000


def test_a_stroke_on_the_largest_map_and_its_drawing_do_not_go_over_every_hex(db):
    author = Author(blank("Vast", 500, 500) | {"control": {"red": ["A1:SF500"]}})
    before = _column.cache_info()
    author.do("terrain", paint="forest", brush="fill", where="C4")
    document = author.do("control", paint="blue", brush="1", where="C4")
    for window in ("", "A1:J10"):
        drawn = author.get("drawing", window=window).json()["drawing"]
        assert ('class="held blue" d="M' in drawn, len(drawn) < 100_000) == (True, True)
    after = _column.cache_info()
    assert after.hits + after.misses - before.hits - before.misses < 20_000
    assert len(document["geography"]["terrain"]["forest"]) == 500
    assert document["control"]["blue"] == ["C3:D3", "B4:D4", "C5:D5"]


def test_a_change_to_one_item_of_a_long_list_is_still_checked(author):
    for key, spoil, place in [
        ("units", lambda units: units[3].update(hex="?"), r"units\[3\]\.hex"),
        ("control", lambda control: control["red"].append("?"), r"control\.red\[1\]"),
        ("map", lambda ground: ground["roads"].update(New=["?"]), r"map\.roads\.New"),
    ]:
        spoil((document := author.document)[key])
        with pytest.raises(Refused, match=place):
            drafts.save(author.draft, document, "Spoil")
