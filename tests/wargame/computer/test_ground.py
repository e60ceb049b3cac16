"""What the computer makes of terrain, forts, morale, supply and victory centers."""

from dataclasses import replace

from tests.wargame.boards import unit
from tests.wargame.cartography.sketches import orders
from tests.wargame.computer.test_commander import after, board, sheet, where
from wargame.rulebook.options.forts import Fortified
from wargame.rulebook.options.supply_value import Supplies
from wargame.rulebook.sides import Side

STANDOFF = {"r1": unit("division", "E4"), "b1": unit("brigade", "D4", {"M1A1": 150})}


def using(units, options, geography=None, **keys):
    return board(units, rules={"options": options}, geography=geography or {}, **keys)


def test_it_does_not_make_across_a_river_the_attack_that_it_would_make_on_dry_ground():
    units = STANDOFF | {"b1": unit("brigade", "D4", {"M1A1": 70})}
    river = {"rivers": [{"name": "River", "course": ["D4/E4"]}]}
    assert sheet(using(units, {"terrain_defense": {}}), "red") == orders(r1="move W")
    assert sheet(using(units, {"terrain_defense": {}}, river), "red") == orders(r1="dig")


def test_it_attacks_a_larger_enemy_whose_morale_has_gone():
    units = STANDOFF | {"b1": unit("brigade", "D4", {"M1A1": 200})}
    scenario = using(units, {"condition": {}}, states={"condition": {"morale": {"b1": 20}}})
    assert sheet(scenario, "red") == orders(r1="move W")


def test_a_spare_defender_takes_the_best_ground_in_the_line():
    units = {"b1": unit("brigade", "B4"), "b2": unit("brigade", "B4"), "r1": unit("acr", "H4")}
    for city in ("C3", "C5"):
        ground = {"terrain": {"city": [city]}}
        scenario = using(units, {"terrain_defense": {}}, ground, objectives=["B4"])
        assert where(after(scenario, "blue", turns=2), "b2") == city


def test_a_garrison_digs_on_until_it_has_a_fort():
    scenario = using(STANDOFF, {"terrain_defense": {}, "forts": {}})
    position = after(scenario, "blue", turns=3)
    assert list(map(str, position.state(Fortified).hexes)) == ["D4"]
    assert sheet(scenario, "blue", position=position) == orders()


def test_it_halts_where_its_supply_would_end_and_goes_on_if_an_hq_follows():
    options, goal = {"supply_value": {"source": 6}}, {"objectives": ["B4"]}
    alone = after(using({"r1": unit("division", "E4")}, options, **goal), "red", turns=4)
    assert alone.state(Supplies).values["r1"] == 1
    led = using({"r1": unit("division", "E4"), "r0": unit("hq", "H4")}, options, **goal)
    assert where(after(led, "red", turns=4), "r1") == "B4"


def test_it_takes_a_longer_chance_on_the_center_that_would_win_the_war():
    scenario = using(STANDOFF, {"victory_centers": {}})
    assert scenario.victory.outright == {Side.RED: 1}
    assert sheet(scenario, "red") == orders(r1="move W")
    standard = replace(scenario, victory=replace(scenario.victory, outright={}))
    assert sheet(standard, "red") == orders(r1="dig")
