import pytest

from tests.wargame.formats.imports.triplea.games import (
    CENTERS,
    LINKS,
    attachment,
    centers,
    converted,
    game,
    options_of,
    placed,
    polygons,
    variable,
    zipped,
)
from wargame.formats.faults import BadFile
from wargame.formats.imports import bounds
from wargame.formats.scenario.scenario_file import read_playable
from wargame.formats.sections.areas import read_ring
from wargame.formats.spreadsheets.findings import Subject, Topic


def areas_of(reading):
    return {area["name"]: area for area in reading.document["map"]["areas"]}


def holds(area, point):
    """By the even-odd rule."""
    x, y = point
    edges = (
        edge
        for ring in map(read_ring, area["outline"])
        for edge in zip(ring, (*ring[1:], ring[0]), strict=True)
    )
    crossed = (
        (b > y) != (d > y) and x < a + (y - b) * (c - a) / (d - b) for (a, b), (c, d) in edges
    )
    return sum(crossed) % 2 == 1


@pytest.mark.parametrize(
    "beside",
    [
        {},
        {"centers.txt": centers()},
        {"polygons.txt": polygons()},
        {"centers.txt": centers(), "polygons.txt": polygons(dict(list(CENTERS.items())[1:]))},
        {"centers.txt": centers(dict(list(CENTERS.items())[1:]) | {"March": CENTERS["Ford"]})},
    ],
    ids=["alone", "centers", "polygons", "a polygon missing", "centers missing and doubled"],
)
def test_every_territory_gets_a_shape_of_its_own_and_keeps_its_connections(beside):
    reading = converted(zipped({"games/crowns.xml": game(), **beside}))
    areas = areas_of(reading)
    for name, area in areas.items():
        assert [each for each in areas if holds(areas[each], area["center"])] == [name]
    links = {frozenset((name, near)) for name in areas for near in areas[name]["links"]}
    assert links == {frozenset(link.split("/")) for link in LINKS.split(",")}
    assert read_playable(reading.document).opening.board.water == {"North Sea", "South Sea"}


@pytest.mark.parametrize("file", [{"centers.txt": centers()}, {"polygons.txt": polygons()}])
def test_the_map_keeps_its_north_and_east(file):
    areas = areas_of(converted(zipped({"games/crowns.xml": game(), **file})))
    assert areas["Hold"]["center"][0] < areas["Ford"]["center"][0] < areas["Peak"]["center"][0]
    assert areas["North Sea"]["center"][1] < areas["Ford"]["center"][1] < areas["Free"]["center"][1]


@pytest.mark.parametrize(("wrap", "wraps"), [("map.scrollWrapX=false ", False), ("", True)])
def test_a_map_with_a_connection_across_its_edge_wraps_unless_it_says_not(wrap, wraps):
    files = {"g.xml": game(map=['<connection t1="Hold" t2="Isle"/>']), "centers.txt": centers()}
    files["map.properties"] = f"color.Marl=AA5500\nmap.width=500\n{wrap}"
    reading = converted(zipped(files))
    assert bool(read_playable(reading.document).opening.board.graph.wraps_at) is wraps
    assert options_of(reading)["nations"]["nations"][0]["color"] == "#aa5500"


@pytest.mark.parametrize(
    ("xml", "beside"),
    [
        ("crowns-master/map/games/g.xml", "crowns-master/map/"),
        ("games/g.xml", "crowns/"),
        ("crowns\\games\\G.XML", "crowns\\"),
    ],
)
def test_old_and_new_layouts_are_read_among_many_pictures(xml, beside):
    tiles = {f"{beside}baseTiles/{number}.png": "" for number in range(1_200)}
    twin = {"__MACOSX/games/._g.xml": "\0"}
    reading = converted(zipped({xml: game(), f"{beside}centers.txt": centers()} | tiles | twin))
    assert "The map has no polygons, so each area is a cell around its center." in reading.notes


def test_of_several_games_the_maps_namesake_is_taken_unless_another_is_chosen():
    index = 'map_name: two_crowns\ngames:\n- {game_name: "A Variant", file_name: a.xml}\n'
    content = zipped({"map.yml": index, "map/games/a.xml": game(""), "map/games/b.xml": game()})
    assert converted(content).notes[0] == "Took the game Two Crowns. The zip also has A Variant."
    assert converted(content, {Subject(Topic.GAME): "A Variant"}).title == "A Variant"


def test_a_bad_game_gives_way_to_another_unless_it_was_chosen():
    content = zipped({"games/a.xml": game("Broken")[:-9], "games/b.xml": game()})
    reading = converted(content)
    assert reading.title == "Two Crowns"
    assert reading.notes[0].startswith("Broken cannot be imported: games/a.xml: is not valid XML")
    with pytest.raises(BadFile, match=r"a\.xml"):
        converted(content, {Subject(Topic.GAME): "Broken"})
    with pytest.raises(BadFile, match=r"a\.xml"):
        converted(zipped({"games/a.xml": game()[:-9], "games/b.xml": game("Other")[:-9]}))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
def test_older_spellings_any_case_and_windows_encodings_make_no_difference(encoding):
    xml = game().replace("Ford", "Förde")
    old = xml.replace("ttach", "ttatch").replace("isImpassable", "IsImpassible")
    old = old.replace('name="movement"', 'name="Movement"').replace("PUs", "IPCs")
    assert converted(old.encode(encoding)).document == converted(xml).document


def test_names_that_an_area_may_not_have_are_changed_everywhere():
    xml = game().replace("Ford", "B52").replace("March", "A/B &amp; C").replace("Isle", "hold")
    reading = converted(xml)
    control = read_playable(reading.document).opening.control
    assert control == {"Hold": "red", "A B and C": "red"} | dict.fromkeys(
        ("B 52", "Keep", "hold (2)"), "blue"
    )
    assert any("'B52' to B 52" in note for note in reading.notes)


def test_a_repeated_connection_is_counted_and_one_to_itself_is_listed():
    again = ['<connection t1="March" t2="hold"/>', '<connection t1="Isle" t2="Isle"/>']
    reading = converted(game(map=again))
    assert reading.notes[0] == (
        "Read 7 land and 2 sea territories, 12 connections (10 different ones), "
        "2 players and 8 unit types."
    )
    assert reading.not_taken["Connections"] == ["Isle to itself"]


def test_a_grid_makes_territories_and_their_connections():
    grid = (
        '<grid type="square" name="g" x="3" y="2" horizontal-connections="implicit" '
        'vertical-connections="implicit" diagonal-connections="explicit">'
        '<water x="2" y="1"/></grid>'
    )
    reading = converted(game(map=[grid]))
    assert sorted(areas_of(reading)["g 1 0"]["links"]) == ["g 0 0", "g 1 1", "g 2 0"]
    assert "g 2 1" in reading.document["map"]["water"]


def test_variables_nest_and_foreach_goes_in_step_or_crosses():
    lists = [
        variable("Land", "$Light$", "tank"),
        variable("Light", "foot", "gun"),
        variable("Hits", "2", "3", "4"),
        variable("Role", "attack", "defense"),
        variable("Roll", "5"),
    ]
    repeated = [
        attachment("Unit", "@Land@", "hitPoints=@Hits@", foreach="$Land$:$Hits$"),
        attachment("Unit", "@Light@", "attackRolls=@Roll@", foreach="$Light$^$Roll$"),
        attachment("Unit", "plane", "canNotTarget=$Land$"),
    ]
    units = options_of(converted(game(variableList=lists, attachmentList=repeated)))["dice_battle"][
        "units"
    ]
    assert [units[each]["hits"] for each in ("foot", "gun", "tank")] == [2, 3, 4]
    assert [units[each].get("attack_dice") for each in ("foot", "gun", "tank")] == [5, 5, None]
    assert units["plane"]["cannot_hit"] == ["foot", "gun", "tank"]


DOUBLING = [variable("v0", "x"), *(variable(f"v{n + 1}", *[f"$v{n}$"] * 9) for n in range(30))]
WIDE = [variable("a", *map(str, range(100)))]
REFUSALS = {
    "<connection t1=\"Hold\" t2=\"Forde\">: unknown territory 'Forde'; did you mean 'Ford'?": game(
        map=['<connection t1="Hold" t2="Forde"/>']
    ),
    "unknown player 'Nobody'": game(unitInitialize=[placed("Hold", "Nobody", "foot")]),
    "its quantity should be a whole number": game(unitInitialize=[placed("Hold", "", "foot", -1)]),
    "limit of 1,000,000 units placed": game(unitInitialize=[placed("Hold", "", "foot", 10**7)]),
    "<territory>: has no name": game(map=["<territory/>"]),
    '<variable name="v7">: takes the game past the limit of 8,000,000': game(variableList=DOUBLING),
    "holds itself": game(variableList=[variable("a", "$b$"), variable("b", "$a$")]),
    "limit of 50 variables": game(variableList=[variable(n, f"${n + 1}$") for n in range(99)]),
    "limit of 200,000 attachments and options": game(
        variableList=WIDE, attachmentList=[attachment("Unit", "foot", foreach="$a$^$a$^$a$")]
    ),
    "unknown variable 'b'": game(attachmentList=[attachment("Unit", "foot", foreach="$b$")]),
    "differ in length": game(
        variableList=[*WIDE, variable("b", "x")],
        attachmentList=[attachment("Unit", "foot", foreach="$a$:$b$")],
    ),
    "limit of 3,000 territories": game(map=['<grid name="g" x="99999" y="99999"/>']),
    "defines XML entities": game().replace('"game.dtd"', '"game.dtd" [<!ENTITY a "b">]'),
    "needs two players, not allied": game().replace("Crown", "League"),
    "<map>: has no territory on land": "<game/>",
    "games/g.xml: is not valid XML": zipped({"games/g.xml": game()[:-9]}),
    "centers.txt, line 2: should be": zipped({"g.xml": game(), "centers.txt": "Hold (1,2)\nFord"}),
    "polygons.txt: has more than the limit of 20,000 polygons": zipped(
        {"g.xml": game(), "polygons.txt": "<" * 20_001}
    ),
    "but no game; add its games folder": zipped({"centers.txt": centers()}),
    "is a damaged zip archive": zipped({"games/g.xml": game()})[:-30],
    "bytes when unpacked": zipped({"g.xml": "<game>" + " " * bounds.LARGEST_UNPACKED}),
    "32 MB; zip only its games folder": zipped({"centers.txt": ""}) + bytes(32 * 2**20),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_bad_game_is_refused_with_its_place_and_cause(cause):
    with pytest.raises(BadFile) as refusal:
        converted(REFUSALS[cause])
    assert cause in str(refusal.value)
