from itertools import combinations, product
from math import dist

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.wargame.formats.imports.drawings import (
    ENCODINGS,
    SHORT,
    as_json,
    as_tmx,
    drawing,
    layer,
    pixel_center,
)
from tests.wargame.formats.imports.spreadsheets import KNOWN, reading_of, refusal, result
from wargame.formats.fields import validated
from wargame.formats.imports.reading import read
from wargame.formats.imports.summary import understood
from wargame.formats.sections.board import MapSection
from wargame.rulebook.map.places import hex_named

STAGGERS = list(product("xy", ("odd", "even")))
SIZE = (3, 2)
TILES = {(0, 0): 1, (1, 0): 2, (2, 0): 2, (0, 1): 3, (2, 1): 1}
SMALL = drawing(layer(TILES, size=SIZE), size=SIZE)
TILESET = b"""<tileset name="ground">
  <tile id="0" type="DeepWater"/>
  <tile id="1"><image source="art/wooded_hills_2.png"/></tile>
  <tile id="2"><properties><property name="terrain" value="Swamp"/></properties></tile>
</tileset>"""


@pytest.mark.parametrize(("axis", "index"), STAGGERS)
@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(
    cells=st.sets(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=4),
    corner=st.none() | st.tuples(st.integers(-9, 9), st.integers(-9, 9)),
    encoding=st.sampled_from(ENCODINGS),
    save=st.sampled_from([as_json, as_tmx]),
)
def test_hexes_are_neighbors_here_exactly_when_they_touch_in_tiled(
    axis, index, cells, corner, encoding, save
):
    (left, top), size = corner or (0, 0), None if corner else (5, 5)
    tiles = {(x + left, y + top): number for number, (x, y) in enumerate(sorted(cells), 1)}
    found = result(save(drawing(layer(tiles, encoding, size), size=size, axis=axis, index=index)))
    board = validated(MapSection, found["map"]).board()
    hexes = {each["tile"]: hex_named(each["hexes"][0]) for each in found["tiles"] if each["tile"]}
    assert set(hexes.values()) == set(filter(board.is_land, board.graph))
    for one, other in combinations(tiles, 2):
        here, there = hexes[tiles[one]], hexes[tiles[other]]
        start, end = pixel_center(*one, axis, index), pixel_center(*other, axis, index)
        touching = dist(start, end) < SHORT * 1.1
        assert (there in board.neighbors(here)) == touching
        if touching:
            across, down = end[0] - start[0], end[1] - start[1]
            way = "N" * (down < 0) + "S" * (down > 0) + "W" * (across < 0) + "E" * (across > 0)
            assert board.graph.leg(here, there) == way


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("size", [SIZE, None])
@pytest.mark.parametrize("save", [as_json, as_tmx])
def test_every_encoding_gives_the_same_map_however_its_tiles_are_flipped(encoding, size, save):
    flipped = {at: number | (0x80000000 >> n % 4) for n, (at, number) in enumerate(TILES.items())}
    found = result(save(drawing(layer(flipped, encoding, size), size=size)))
    assert (found["map"]["columns"], found["map"]["rows"], found["map"]["water"]) == (3, 2, ["B2"])
    tiles = {each["tile"]: each["hexes"] for each in found["tiles"]}
    assert tiles == {0: ["B2"], 1: ["A1", "C2"], 2: ["B1:C1"], 3: ["A2"]}


def test_tiles_become_the_terrain_that_is_chosen_without_any_tileset():
    tiled = reading_of(as_tmx(SMALL))
    assert "the tileset 'ground.tsx' is not at hand" in tiled.notes[0]
    found = understood(tiled, KNOWN, {0: "open", 1: "water", 2: "forest"})
    assert (found["map"]["water"], found["terrain"]) == (["A1", "C2"], {"forest": ["B1:C1"]})


def test_a_tileset_is_asked_for_by_name_alone_and_suggests_terrain():
    tiled = read(as_tmx(SMALL), "map.tmx", KNOWN, tilesets={"ground.tsx": TILESET}.__getitem__)
    assert [tile.ground for tile in tiled.tiles[1:]] == ["water", "forested_hills", "marsh"]


def test_a_second_tileset_within_the_map_counts_from_its_own_first_tile():
    inside = {"firstgid": 3, "tiles": [{"id": 0, "class": "Town"}]}
    found = result(as_json(SMALL | {"tilesets": [*SMALL["tilesets"], inside]}))
    assert found["terrain"] == {"city": ["A2"]}


@pytest.mark.parametrize("save", [as_json, as_tmx])
def test_the_highest_visible_tile_that_is_not_ignored_gives_the_terrain(save):
    above = layer({(0, 0): 7, (1, 0): 8}, size=SIZE)
    hidden = layer({(2, 0): 7}, size=SIZE)
    groups = [
        {"type": "group", "name": "Features", "layers": [{"type": "group", "layers": [above]}]},
        {"type": "group", "name": "Sketches", "visible": False, "layers": [hidden]},
    ]
    tiled = reading_of(save(drawing(*SMALL["layers"], *groups, size=SIZE)))
    found = understood(tiled, KNOWN, {2: "hills", 7: "city"})
    assert found["terrain"] == {"hills": ["B1:C1"], "city": ["A1"]}
    assert "the layer 'Sketches' is hidden, and was left out" in tiled.notes


@pytest.mark.parametrize(("axis", "index"), STAGGERS)
@pytest.mark.parametrize("save", [as_json, as_tmx])
def test_a_named_point_becomes_a_town_on_the_tile_under_it(axis, index, save):
    tiles = {at: n for n, at in enumerate(product(range(-3, 2), repeat=2), 1)}
    centers = {number: pixel_center(*at, axis, index) for at, number in tiles.items()}
    points = [
        {"name": str(number), "x": x - 9, "y": y + 9 - 50, "point": True}
        for number, (x, y) in centers.items()
    ]
    objects = {"type": "objectgroup", "offsety": 50, "objects": [*points, {"name": "Zone"}]}
    found = result(save(drawing(layer(tiles), objects, axis=axis, index=index)))
    towns = {int(town["name"]): [town["hex"]] for town in found["towns"]}
    assert towns == {each["tile"]: each["hexes"] for each in found["tiles"]}


def test_an_old_map_that_names_its_dtd_is_read():
    old = as_tmx(SMALL).replace(b"<map", b'<!DOCTYPE map SYSTEM "map.dtd">\n<map')
    assert result(old) == result(as_json(SMALL))


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"orientation": "staggered"}, "only a map that Tiled calls Hexagonal"),
        ({"staggeraxis": "z"}, "staggeraxis: should be 'x' or 'y'"),
        ({"layers": [layer(TILES, size=SIZE, data=[1, 2])]}, "has 2 tiles, but 3 by 2 needs 6"),
        ({"layers": [layer(TILES, "zlib", SIZE, data="AAAA")]}, "its tiles are damaged"),
        ({"layers": [], "infinite": True}, "has no tiles on a visible layer"),
    ],
)
@pytest.mark.parametrize("save", [as_json, as_tmx])
def test_a_map_that_cannot_be_read_is_refused_with_the_cause(changes, words, save):
    assert words in refusal(save(SMALL | changes))


def towns_of(*objects, save=as_json, **more):
    size = (45, 45)
    ground, group = layer({(0, 0): 1}, size=size), {"type": "objectgroup", "objects": list(objects)}
    tiled = reading_of(save(drawing(ground, group, size=size, **more)))
    return {town.name: (str(town.hex), town.size) for town in tiled.towns}, " ".join(tiled.notes)


@pytest.mark.parametrize("save", [as_json, as_tmx])
def test_a_town_stays_on_its_hex_when_the_tiles_have_odd_sizes(save):
    along, across = 4 * 56 + 28, 38 * 49 + 32.5
    pointy = {"tilewidth": 57, "tileheight": 65, "hexsidelength": 33, "save": save}
    flat = pointy | {"tilewidth": 65, "tileheight": 57, "axis": "x"}
    assert towns_of({"name": "A", "x": along, "y": across, "point": True}, **pointy)[0] == {
        "A": ("E39", "town")
    }
    assert towns_of({"name": "A", "x": across, "y": along, "point": True}, **flat)[0] == {
        "A": ("AM5", "town")
    }


@pytest.mark.parametrize(
    ("alignment", "rotation", "offset"),
    [
        ("unspecified", 0, (-40, 40)),
        ("center", 0, (0, 0)),
        ("topright", 0, (40, -40)),
        ("unspecified", 90, (-40, -40)),
    ],
)
def test_a_tile_object_takes_its_tiles_class_and_stands_where_tiled_draws_it(
    alignment, rotation, offset
):
    x, y = pixel_center(4, 4, "y", "odd")
    shape = {"x": x + offset[0], "y": y + offset[1], "width": 80, "height": 80}
    tileset = {"firstgid": 1, "objectalignment": alignment, "tiles": [{"id": 4, "type": "City"}]}
    flipped = {"name": "Fulda", "gid": 5 | 0x80000000, "rotation": rotation} | shape
    assert towns_of(flipped, tilesets=[tileset]) == ({"Fulda": ("E5", "city")}, "")


def test_a_named_object_that_makes_no_town_is_noted():
    towns, notes = towns_of({"name": "Fulda", "gid": 5, "x": 50, "y": 50}, {"name": "Zone"})
    assert (towns, "no town was made of 'Fulda', 'Zone'" in notes) == ({}, True)


def test_a_town_with_no_name_is_noted_and_a_nameless_shape_is_not():
    tileset = {"firstgid": 1, "tiles": [{"id": 4, "type": "City"}]}
    towns, notes = towns_of({"gid": 5}, {"class": "village"}, {"gid": 2}, tilesets=[tileset])
    assert (towns, notes) == ({}, "2 towns had no name: name each in Tiled to keep it")
