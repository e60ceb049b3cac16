from copy import deepcopy

import pytest

from wargame.catalogs.catalog import ERAS, catalog
from wargame.catalogs.proposals import Part, propose
from wargame.catalogs.theater import CannotPropose
from wargame.computer.commander import joint_orders
from wargame.computer.simulation.games import play
from wargame.formats.library import shipped_file
from wargame.formats.scenario.checking import check
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.map.places import Hex
from wargame.rulebook.sides import Side

MAPS = {
    "a plain front": "bbbbbrrr " * 6,
    "neutral ground between": "bbb.......rrr " * 5,
    "a strait": "bbbbb~~rr " * 6,
    "a toehold across a strait": "bbbbb~brrrr " + "bbbbb~~rrrr " * 6,
    "an enclave": "rrbbbbbrrr rrbbbbbrrr bbbbbbbrrr bbbbbbbrrr",
    "an island on each side": "bb~bbbrrr~rr " * 5,
    "no red": "bbbbbb " * 5,
    "no blue": "rrr... " * 5,
    "no control": "...... " * 5,
    "two places": "br",
    "two islets and some empty land": "b~r~..",
    "blue surrounded": "rrrrr rrbrr rrrrr",
}


def drawn(picture, shape="hexes", km=12):
    """Red, blue, neutral and water places, a row to a word. Areas are squares."""
    rows = picture.split()
    cells = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}

    def name(x, y):
        return str(Hex(x + 1, y + 1)) if shape == "hexes" else f"Field {x}-{y}"

    def marked(mark):
        return [name(*cell) for cell in cells if cells[cell] == mark]

    def area(x, y):
        corners = ((x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1))
        return {
            "name": name(x, y),
            "center": [190 * x + 95, 190 * y + 95],
            "outline": [" ".join(f"{190 * east},{190 * south}" for east, south in corners)],
            "links": [name(*near) for near in ((x + 1, y), (x, y + 1)) if near in cells],
        }

    grid = {"columns": len(rows[0]), "rows": len(rows)}
    ground = grid if shape == "hexes" else {"areas": [area(*cell) for cell in cells]}
    return {
        "format": 1,
        "id": "drawn",
        "title": "Drawn",
        "map": ground | {"water": marked("~")},
        "geography": {"km_per_hex": km},
        "control": {"red": marked("r"), "blue": marked("b")},
    }


def strengths(document):
    scenario = read_scenario(document)
    units = scenario.opening.units.values()
    return [
        sum(scenario.rules.worth(unit.equipment) for unit in units if unit.side is side)
        for side in (Side.RED, Side.BLUE)
    ]


@pytest.mark.parametrize("shape", ["hexes", "areas"])
@pytest.mark.parametrize("picture", MAPS.values(), ids=MAPS)
def test_any_map_becomes_a_scenario_with_no_warning_and_with_armies_in_touch(picture, shape):
    proposed = propose(drawn(picture, shape), "1988", {})
    assert check(proposed) == []
    opening = read_scenario(proposed).opening
    red, blue = ({u.hex for u in opening.units.values() if u.side is side} for side in Side)
    assert opening.board.around(red) & blue


@pytest.mark.parametrize("picture", ["~~ ~~", "b~r"])
def test_a_map_with_no_room_for_a_front_is_refused(picture):
    with pytest.raises(CannotPropose, match="two hexes of land that touch"):
        propose(drawn(picture), "1988", {})


@pytest.mark.parametrize("era", ERAS)
def test_every_army_can_face_the_best_equipped_at_the_same_odds(era):
    for army in catalog(era).armies:
        proposed = propose(drawn(MAPS["a plain front"]), era, {Side.RED: [army], Side.BLUE: ["US"]})
        red, blue = strengths(proposed)
        assert check(proposed) == []
        assert red / blue == pytest.approx(1.5, abs=0.15), army


def test_red_lands_on_the_shore_that_faces_it():
    control = read_scenario(propose(drawn(MAPS["a strait"]), "1944", {})).opening.control
    landed = {hex.column for hex, side in control.items() if side is Side.RED and hex.column < 6}
    assert 5 in landed
    assert landed <= {3, 4, 5}


def test_an_enclave_has_its_own_supply_and_formation():
    proposed = propose(drawn(MAPS["an enclave"]), "today", {})
    enclave = {"A1", "B1", "A2", "B2"}
    assert enclave & set(proposed["map"]["sources"]["red"])
    assert enclave & {unit["hex"] for unit in proposed["units"] if unit["kind"] == "hq"}


@pytest.mark.parametrize(("km", "kind"), [(5, "battalion"), (12, "brigade"), (50, "division")])
def test_the_size_of_units_suits_the_scale(km, kind):
    armies = {Side.RED: ["RU"], Side.BLUE: ["PL"]}
    proposed = propose(drawn(MAPS["a plain front"], km=km), "today", armies)
    assert {unit["kind"] for unit in proposed["units"]} == {kind, "hq"}
    assert check(proposed) == []


def test_the_price_list_has_only_what_is_used():
    proposed = propose(drawn(MAPS["a plain front"]), "1944", {})
    used = {item for unit in proposed["units"] for item in unit.get("equipment", ())}
    assert read_scenario(proposed).rules.equipment.keys() == used


def test_a_long_front_does_not_raise_ever_more_units():
    short, long = (propose(drawn("bbbbrrr " * rows), "1988", {}) for rows in (60, 300))
    assert len(short["units"]) == len(long["units"])


def test_one_part_can_be_proposed_alone_and_the_original_is_untouched():
    original = shipped_file("fulda-gap")
    before = deepcopy(original)
    proposed = propose(original, "1988", {}, [Part.OBJECTIVES])
    assert {key for key in proposed if proposed[key] != before[key]} == {"victory"}
    assert original == before


def test_computer_games_have_battles_and_either_side_can_win():
    document = shipped_file("fulda-gap")
    del document["surprised"]
    scenario = read_scenario(propose(document, "1988", {}))
    games = [play(scenario, dict.fromkeys(Side, joint_orders), str(seed)) for seed in range(6)]
    assert all(sum(game.battles.values()) >= 10 for game in games)
    assert {game.winner for game in games} == {"red", "blue"}


def test_each_ally_holds_the_front_in_its_own_country():
    document = drawn("rrrbbbbrrr " * 4)
    labels = {"Russia": "J2", "Belarus": "A2"}
    document["geography"]["regions"] = [{"name": name, "hex": at} for name, at in labels.items()]
    units = propose(document, "today", {Side.RED: ["RU", "BY"]})["units"]
    red = {(u["name"].split()[1], u["hex"] < "D") for u in units if u["id"].startswith("red")}
    assert red == {("Belarusian", True), ("Russian", False)}


def test_the_town_in_the_title_and_the_largest_city_are_objectives():
    document = drawn("bbbbbbrrr " * 9) | {"title": "The Battle of Hamlet"}
    cities = [{"name": at, "hex": at, "size": "city"} for at in ("C9", "E9", "E8", "D8", "E5")]
    document["geography"]["towns"] = [*cities, {"name": "Hamlet", "hex": "D1", "size": "village"}]
    assert {"C9", "D1"} <= set(propose(document, "today", {})["victory"]["objectives"])
