"""What the computer makes of terrain, forts, morale, supply, support and fog."""

from dataclasses import replace
from random import Random

from tests.wargame.boards import unit
from tests.wargame.cartography.sketches import orders
from tests.wargame.computer.test_commander import after, board, sheet, where
from wargame.computer.levels import EFFORTS, Level
from wargame.computer.picture import Picture
from wargame.computer.plan import Plan
from wargame.rulebook.forces.orders import Orders, SupportType
from wargame.rulebook.map.places import hex_named
from wargame.rulebook.options.battles.forts import Fortified
from wargame.rulebook.options.supply_value import Supplies
from wargame.rulebook.sides import Side

STANDOFF = {"r1": unit("division", "E4"), "b1": unit("brigade", "D4", {"M1A1": 150})}


def using(units, options, geography=None, **keys):
    return board(units, rules={"options": options}, geography=geography or {}, **keys)


def test_it_does_not_make_across_a_river_the_attack_that_it_would_make_on_dry_ground():
    units = STANDOFF | {"b1": unit("brigade", "D4", {"M1A1": 140})}
    river = {"rivers": [{"name": "River", "course": ["D4/E4"]}]}
    assert sheet(using(units, {"terrain_defense": {}}), "red") == orders(r1="move W")
    assert sheet(using(units, {"terrain_defense": {}}, river), "red") != orders(r1="move W")


def test_it_attacks_a_larger_enemy_whose_morale_has_gone():
    units = STANDOFF | {"b1": unit("brigade", "D4", {"M1A1": 200})}
    scenario = using(units, {"condition": {}}, states={"condition": {"morale": {"b1": 20}}})
    assert sheet(scenario, "red") == orders(r1="move W")


def test_it_comes_up_to_an_objective_on_the_side_with_no_river():
    units = STANDOFF | {"r1": unit("division", "F3")}
    for barred, dry in (("E3", "E4"), ("E4", "E3")):
        river = {"rivers": [{"name": "River", "course": [f"D4/{barred}"]}]}
        assert where(after(using(units, {"terrain_defense": {}}, river), "red"), "r1") == dry


def test_a_garrison_digs_on_until_it_has_a_fort():
    units = STANDOFF | {"r1": unit("division", "G4")}
    scenario = using(units, {"terrain_defense": {}, "forts": {}})
    position = after(scenario, "blue", turns=3)
    assert list(map(str, position.state(Fortified).hexes)) == ["D4"]
    assert sheet(scenario, "blue", position=position) == orders()


def test_it_halts_where_its_supply_would_end_and_goes_on_if_an_hq_follows():
    options, goal = {"supply_value": {"source": 6}}, {"objectives": ["B4"]}
    alone = after(using({"r1": unit("division", "E4")}, options, **goal), "red", turns=4)
    assert alone.state(Supplies).values["r1"] == 1
    led = using({"r1": unit("division", "E4"), "r0": unit("hq", "H4")}, options, **goal)
    assert where(after(led, "red", turns=4), "r1") == "B4"


def test_it_allots_support_that_suits_the_battle_and_none_where_there_is_no_battle():
    units = STANDOFF | {
        "r2": unit("division", "I1"),
        "r0": unit("hq", "H4"),
        "b0": unit("hq", "A4"),
    }
    purses = {side: {"logistics": 1400} for side in Side}
    scenario = using(units, {"support": {}}, formations=purses)
    assert sheet(scenario, "red").allotments == {"r1": {SupportType.AIR_STRIKES: 2}}
    assert sheet(scenario, "blue").allotments["b1"][SupportType.MINES] == 2


def test_under_fog_a_spare_scout_makes_for_an_objective_out_of_sight():
    units = {"b1": unit("brigade", "A1", {"M1A1": 900}), "b2": unit("recon", "A1")}
    scenario = using(units, {"fog": {}}, objectives=["A1", "B7"])
    position = after(scenario, "blue", turns=2)
    assert position.board.distance(position.units["b2"].hex, hex_named("B7")) <= 4


def test_it_is_cautious_when_it_is_ahead_on_the_score_and_gambles_when_it_is_behind():
    def reds_caution(points):
        scenario = using(STANDOFF, {"scoring": {}}, states={"scoring": {"points": points}})
        scenario = replace(scenario, victory=replace(scenario.victory, points_needed=12))
        picture = Picture(scenario, scenario.opening, Side.RED, ["red"])
        return Plan(picture, Orders(), EFFORTS[Level.EASY], Random(0)).outlook.caution[Side.RED]

    assert reds_caution(0) < 0 < reds_caution(12)
