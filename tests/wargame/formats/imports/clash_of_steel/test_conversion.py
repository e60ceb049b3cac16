import json

import pytest

from fulda.cli import main
from tests.wargame.formats.areas.polygons import QUARTERS, collection
from tests.wargame.formats.imports.clash_of_steel.game_files import (
    CITIES,
    CONTROL,
    ENGLAND,
    FILES,
    RUSSIA,
    UNITS,
    USA,
    game_files,
    reading,
    zipped,
)
from tests.wargame.formats.imports.drawings import as_tmx, drawing, layer
from wargame.formats.scenario.checking import check
from wargame.formats.scenario.scenario_file import read_playable
from wargame.rulebook.map.places import hex_named
from wargame.rulebook.options.theater.sea.option import Sea
from wargame.rulebook.options.theater.weather import Weather


@pytest.fixture(scope="module")
def war():
    return reading(FILES)


def units(document):
    return {unit["name"]: unit for unit in document["units"]}


def nations(document):
    return {each["id"]: each for each in document["rules"]["options"]["nations"]["nations"]}


def hexsides(courses):
    return {frozenset(side.split("/")) for each in courses for side in each["course"]}


def test_the_map_is_read_down_each_column(war):
    scenario = read_playable(war.document)
    board, terrain = scenario.opening.board, scenario.geography.terrain
    assert (board.graph.columns, board.graph.rows) == (50, 46)
    assert len(board.water) == 2300 - 46 * 27 - 10 + 1
    assert [terrain[hex_named(name)] for name in ("T15", "U15", "V15", "W15", "P10", "U4")] == [
        *("marsh", "forest", "mountains", "resource", "city", "city")
    ]
    control = scenario.opening.control
    assert [control.get(hex_named(name)) for name in ("AF4", "AG4", "P22")] == ["red", "blue", None]
    assert war.document["geography"]["towns"][:2] == [
        {"name": "Köln", "hex": "P10", "size": "town"},
        {"name": "Berlin", "hex": "W10", "size": "city"},
    ]


def test_each_river_code_is_on_its_hexsides_and_those_that_meet_are_one_river():
    across = {21: "J8", 22: "K8", 23: "J10", 24: "K10", 25: "L9 K8", 27: "J8 K8", 28: "K10 J10"}
    for code, names in (across | {29: "L9", 30: "J9"}).items():
        rivers = reading(game_files(terrain={(11, 9): code})).document["geography"]["rivers"]
        assert hexsides(rivers) == {frozenset(("K9", name)) for name in names.split()}
        assert len(rivers) == 1


def test_a_unit_keeps_its_place_strength_speed_and_condition(war):
    hoth, kluge = (units(war.document)[name] for name in ("Hoth", "Kluge"))
    assert (hoth["hex"], hoth["formation"], hoth["arm"]) == ("AF10", "germany-army", "armor")
    assert (hoth["equipment"], hoth["authorized"]) == tuple({"Tank battalion": n} for n in (16, 24))
    assert kluge["equipment"] == {"Rifle battalion": 80}
    assert war.document["rules"]["options"]["action_points"]["units"][hoth["id"]] == 7
    condition = war.document["states"]["condition"]
    assert (condition["efficiency"][hoth["id"]], condition["morale"][hoth["id"]]) == (99, 93)


def test_reserves_and_production_arrive_at_the_capital_and_the_rest_is_said_to_be_left_out(war):
    found = units(war.document)
    assert (found["Konev"]["hex"], found["Konev"]["arrives"]) == ("AJ10", 2)
    assert (found["Model"]["hex"], found["Model"]["arrives"]) == ("W10", 6)
    assert "Left out, since they are unbought or eliminated: Wenck, Kutrzeba." in war.notes


def test_countries_are_nations_at_war_conquered_or_neutral(war):
    found = nations(war.document)
    assert {id: (each.get("side"), each.get("capital")) for id, each in found.items()} == {
        "germany": ("red", "W10"),
        "england": ("blue", "C10"),
        "russia": ("blue", "AJ10"),
        "france": ("blue", "K14"),
        "poland": ("red", None),
        "switzerland": (None, "P22"),
    }
    assert found["russia"]["strongholds"] == ["AR9"]
    assert len(found["switzerland"]["ground"]) == 24
    (levy,) = war.document["rules"]["options"]["nations"]["armies"]
    assert (levy["nation"], levy["name"], levy["hex"]) == ("switzerland", "Guisan", "P22")
    assert "politics" in war.document["rules"]["options"]
    assert war.document["victory"]["red_needs"] == 2 + 2


def test_an_air_unit_flies_with_its_air_strength_and_each_hex_has_its_climate(war):
    scenario, wing = read_playable(war.document), units(war.document)["Kesselring"]
    assert (wing["hex"], wing["equipment"]) == ("AD10", {"Aircraft": 50})
    assert scenario.opening.units[wing["id"]].domain == "air"
    assert "air" in war.document["rules"]["options"]
    weather = scenario.rules.option(Weather)
    assert [weather.zone_of(hex_named(f"K{row}")) for row in (5, 8, 9, 27)] == [
        *("arctic", "arctic_circle", "temperate", "mediterranean")
    ]


def test_a_major_nation_builds_as_many_of_an_arm_as_it_has_for_sale_at_the_commonest_price():
    tanks = [("Panzer", {"map": 4, "sp_max": 4, "ap_max": 7, "cost": n}) for n in (30, 18, 18)]
    production = reading(game_files([*UNITS, *tanks])).document["rules"]["options"]["production"]
    designs = {d["name"]: (d["most"], d["price"], d["equipment"]) for d in production["designs"]}
    assert designs["German Tank Corps"] == (3, 18, {"Tank battalion": 16})
    assert designs["German Corps"] == (1, 9, {"Rifle battalion": 50})
    assert designs["British Carrier"][0] == 0
    assert (len(production["cities"]), production["resources"]) == (len(CITIES), ["W15"])


def test_sea_zones_keep_their_water_and_harbors_are_their_ports(war):
    scenario = read_playable(war.document)
    waters = scenario.rules.option(Sea).waters(scenario.opening.board)
    zones = [waters.names[waters.zone_of[hex_named(name)]] for name in ("U3", "T3", "A30", "A31")]
    assert zones == ["Baltic Sea", "North Sea", "North Atlantic", "West Mediterranean"]
    assert sorted(map(str, waters.ports)) == ["C12", "E14", "J30", "U4"]


def test_zones_whose_coasts_meet_across_land_are_joined():
    isthmus = {(x, 2): 2 for x in (20, 21)} | {(x, y): 2 for x in (20, 21) for y in (1, 3)}
    document = reading(game_files(terrain=isthmus)).document
    baltic, north, *_ = document["rules"]["options"]["sea"]["zones"]
    assert (baltic["canals"], north["canals"]) == ([north["station"]], [])


def test_ships_keep_their_guns_and_raid_value_and_start_in_a_port_or_their_zone():
    hood = {"sea_sp": 8, "sea_type": 1, "type": 2, "land": ENGLAND}
    more = [("Hood", hood | {"x": 30, "y": 40}), ("Rodney", hood | {"x": 10, "y": 30})]
    document = reading(game_files([*UNITS, *more])).document
    found, sea = units(document), document["rules"]["options"]["sea"]
    ships = {name: sea["ships"][next(iter(found[name]["equipment"]))] for name, _ in UNITS[-4:]}
    assert [(s["guns"], s["raid"], s["submarine"], s["lift"]) for s in ships.values()] == [
        *((6, 3, False, 0), (2, 5, True, 0), (7, 0, False, 0), (0, 0, False, 1))
    ]
    in_port = document["states"]["sea"]["in_port"]
    ports = [in_port.get(found[name]["id"]) for name in ("Bismarck", "Convoy", "Rodney", "Hood")]
    assert ports == ["U4", "C12", "J30", None]
    assert (found["Hood"]["hex"], found["Hood"]["formation"]) == (
        sea["zones"][-1]["station"],
        "england-navy",
    )
    read_playable(document)


def test_without_sea_zones_the_ships_and_harbors_are_said_to_be_left_out():
    dry = reading(FILES | {"seezone.cos": bytes(2300)})
    assert "sea" not in dry.document["rules"]["options"]
    assert "Not ports, since they touch no sea zone: Kiel, Brest, Toulon, Dover." in dry.notes
    assert any(
        note.endswith("for them: Bismarck, U-Boats, Ark Royal, Convoy.") for note in dry.notes
    )
    read_playable(dry.document)


def test_a_neutral_major_keeps_its_army_behind_its_border():
    document = reading(game_files(control=CONTROL | {RUSSIA: 3})).document
    assert "side" not in nations(document)["russia"]
    assert units(document)["Zhukov"]["formation"] == "russia-army"
    assert document["victory"]["objectives"] == ["W10", "K14", "C10", "AD11"]
    read_playable(document)


def test_a_large_army_is_split_and_a_nation_with_no_ground_enters_at_an_ally():
    line = [("corps", {"x": 34, "y": y, "sp": 2, "land": RUSSIA}) for y in range(4, 28)]
    overseas = ("Patton", {"map": 1, "sp": 4, "land": USA})
    document = reading(game_files([*UNITS, *line, overseas])).document
    assert nations(document)["russia"]["formations"] == [f"russia-army-{n}" for n in (1, 2, 3)]
    assert sum(unit["name"] == "Corps" for unit in document["units"]) == 24
    assert units(document)["Patton"]["hex"] == "C10"
    read_playable(document)


def test_positions_that_count_from_zero_give_the_same_scenario(war):
    from_zero = reading(game_files(origin=0))
    assert from_zero.document == war.document
    assert any(note.startswith("Positions count from 0") for note in from_zero.notes)


def test_a_map_whose_coasts_show_its_first_row_shifted_moves_down_a_row():
    document = reading(game_files(shifted=1)).document
    assert (document["map"]["rows"], units(document)["Hoth"]["hex"]) == (47, "AF11")
    read_playable(document)


@pytest.mark.parametrize(("far_bank", "rows"), [((11, 8), 46), ((12, 8), 47)])
def test_without_coasts_the_two_banks_of_a_river_tell_which_rows_are_shifted(far_bank, rows):
    files = game_files(terrain={(11, 9): 22, far_bank: 23}) | {"seezone.cos": bytes(2300)}
    document = reading(files).document
    assert (document["map"]["rows"], len(hexsides(document["geography"]["rivers"]))) == (rows, 1)


@pytest.mark.parametrize(
    "files",
    [
        {f"My War/{name.upper()}": content for name, content in FILES.items()}
        | {f"__MACOSX/My War/._{name.upper()}": b"\0\5\x16\7" for name in FILES}
        | {"My War/": b"", "My War/.DS_Store": b"x", "My War/PICTURES.COS": bytes(99_000)},
        {f"COS\\{name}": content for name, content in reversed(FILES.items())},
        FILES | {"copy/karte.cos": FILES["karte.cos"], "ob1.cos": b"other"},
        {name.replace("obn", "OB3"): content for name, content in FILES.items()},
        FILES | {"obn.cos": FILES["obn.cos"] + bytes(64)},
        FILES | {"cityname.cos": FILES["cityname.cos"] + b"\xff" * 28},
    ],
)  # fmt: skip
def test_a_zip_as_people_make_it_gives_the_same_scenario(war, files):
    assert reading(files) == war


def test_a_war_with_no_cities_still_has_sources_and_objectives():
    document = reading(game_files(cities=[(*CITIES[0][:3], 2)])).document
    assert [each for each in check(document) if not each.warning] == []


def test_the_converted_file_passes_the_check_and_plays(tmp_path, capsys):
    (tmp_path / "Our_war.zip").write_bytes(zipped(FILES))
    assert main(["scenario", "convert", str(tmp_path / "Our_war.zip")]) == 0
    printed = capsys.readouterr()
    assert "note: No original files of the game have been tried" in printed.err
    document = json.loads(printed.out)
    assert (document["id"], document["title"]) == ("our-war", "Our war")
    document["victory"]["last_turn"] = 6
    (file := tmp_path / "war.json").write_text(json.dumps(document))
    assert main(["scenario", "check", str(file)]) == 0
    assert main(["simulate", str(file), "--games", "1"]) == 0
    assert "Length: 6 turns" in capsys.readouterr().out


def test_maps_are_converted_too_and_a_spreadsheet_is_refused(tmp_path, capsys):
    def convert(name, content, *options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return main(["scenario", "convert", str(tmp_path / name), *options]), *capsys.readouterr()

    tiled = as_tmx(drawing(layer({(0, 0): 1, (1, 0): 2})))
    _, printed, _ = convert("isle.tmx", tiled, "--tile", "2=forest")
    assert list(json.loads(printed)["geography"]["terrain"]) == ["forest"]
    _, printed, _ = convert("shires.geojson", collection(*QUARTERS))
    assert len(json.loads(printed)["map"]["areas"]) == 4
    status, printed, complaint = convert("forces.csv", "Unit,M1A1\nFirst,10\n")
    assert (status, printed) == (2, "")
    assert "is a spreadsheet, which has no map" in complaint
