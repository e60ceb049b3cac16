"""Each behavior on a board of 9 by 7. Blue holds columns A to D, and D4 is the objective."""

from dataclasses import replace

import pytest

from tests.wargame.boards import picture, unit
from tests.wargame.cartography.sketches import orders, sketch
from wargame.computer.commander import joint_orders
from wargame.computer.picture import Picture
from wargame.computer.tactics.supply_cuts import supply_cuts
from wargame.rulebook.forces.orders import Action, Order, Orders
from wargame.rulebook.map.places import hex_named
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.supply import SupplyLines
from wargame.rulebook.turn import finish, move
from wargame.rulebook.visibility.secrets import known_to

NO_ORDERS = Orders()
WORN = {"equipment": {"M1A1": 40}, "authorized": {"M1A1": 100}}


def board(units, *, objectives=("D4",), last_turn=10, **keys):
    scenario = sketch(units, **keys)
    victory = replace(
        scenario.victory, objectives=tuple(map(hex_named, objectives)), last_turn=last_turn
    )
    return replace(scenario, victory=victory)


def sheet(scenario, formation, friends=NO_ORDERS, position=None):
    position = position or scenario.opening
    known = known_to(
        scenario.rules, position.formations[formation].side, Moved(position), (), turn_is_over=True
    )
    return joint_orders(scenario, known, [formation], friends, "seed")


def after(scenario, formation, turns=1):
    """The position once the formation has had some turns against an enemy who holds."""
    position = scenario.opening
    for _ in range(turns):
        given = sheet(scenario, formation, position=position)
        moved, _ = move(scenario.rules, position, given, Dice("seed"))
        position, _ = finish(scenario.rules, moved, {}, Dice("seed"))
        print(picture(position), end="\n\n")
    return position


def where(position, id):
    return str(position.units[id].hex)


def test_it_garrisons_a_threatened_objective_and_digs_in():
    scenario = board({"b1": unit("brigade", "B4"), "r1": unit("division", "G4")})
    position = after(scenario, "blue", turns=4)
    assert (where(position, "b1"), position.works) == ("D4", {hex_named("D4"): 2})


def test_it_masses_on_the_objective_that_the_enemy_threatens():
    defenders = {f"b{n}": unit("brigade", "B4") for n in range(3)}
    attackers = {f"r{n}": unit("division", "F1") for n in range(2)}
    scenario = board(defenders | attackers, objectives=["C2", "A7"], last_turn=4)
    assert {where(after(scenario, "blue", turns=2), id) for id in defenders} == {"C2"}


def test_it_takes_an_objective_that_is_left_open():
    assert where(after(board({"r1": unit("division", "G2")}), "red", turns=4), "r1") == "D4"


def test_it_masses_several_units_on_one_hex():
    attackers = {"r1": unit("division", "E4"), "r2": unit("division", "E3")}
    scenario = board(attackers | {"b1": unit("brigade", "D4", {"M1A1": 150})})
    assert sheet(scenario, "red") == orders(r1="move W", r2="move SW")


def awaiting_help(**keys):
    """Red's one division in contact has a poor chance, and a second is two turns away."""
    units = {"r1": unit("division", "E4"), "r2": unit("division", "G4")}
    defender = {"b1": unit("brigade", "D4", {"M1A1": 120})}
    return board(units | defender, works={"D4": 2}, **keys)


def test_it_digs_and_waits_for_help_rather_than_attack_at_poor_odds():
    assert sheet(awaiting_help(), "red").units["r1"] == Order(Action.DIG)


def test_on_the_last_turn_it_takes_a_longer_chance_on_an_objective():
    assert sheet(awaiting_help(last_turn=1), "red").units["r1"] == orders(r1="move W").units["r1"]


def test_it_orders_no_attack_that_it_cannot_pay_for():
    units = {"r1": unit("division", "E4"), "b1": unit("brigade", "D4", {"M1A1": 10})}
    assert sheet(board(units, formations={"red": {"assets": 0}}), "red") == orders(r1="dig")


def test_it_joins_a_friends_attack_that_it_would_not_make_alone():
    units = {
        "r1": unit("division", "E4"),
        "r2": unit("division", "E3", formation="r-other"),
        "b1": unit("brigade", "D4", {"M1A1": 150}),
    }
    scenario = board(units, formations={"r-other": {}}, works={"D4": 2})
    assert sheet(scenario, "red") == orders(r1="dig")
    assert sheet(scenario, "red", orders(r2="move SW")) == orders(r1="move W")


def test_it_leaves_the_room_that_a_friend_has_been_ordered_into():
    others = {id: unit("division", "E3", formation="r-other") for id in ("r2", "r3")}
    scenario = board(others | {"r1": unit("division", "E4")}, formations={"r-other": {}})
    assert sheet(scenario, "red", orders(r2="move SW", r3="move SW")) != orders(r1="move W")


def test_it_marches_by_road():
    assert sheet(board({"r1": unit("division", "H2")}), "red") == orders(r1="move W W")


def test_a_unit_makes_room_beside_an_objective_for_one_that_comes_up_behind():
    front = {f"r{n}": unit("division", "E4") for n in range(2)}
    units = front | {"r2": unit("division", "F4"), "b1": unit("brigade", "D4", {"M1A1": 900})}
    position = after(board(units, works={"D4": 2}), "red")
    assert {position.board.distance(position.units[id].hex, hex_named("D4")) for id in units} == {
        0,
        1,
    }


def test_it_takes_the_way_that_cuts_an_enemys_supply():
    units = {"b1": unit("brigade", "E5"), "r1": unit("recon", "C4")}
    corridor = {"blue": ["A1:G3", "A5:G7", "A4:B4"], "red": ["C4:G4", "H1:I7"]}
    scenario = board(units, objectives=["E2"], control=corridor)
    picture = Picture(scenario, scenario.opening, Side.BLUE, ["blue"])
    cuts = supply_cuts(picture, picture.pieces[Side.BLUE])
    assert cuts == dict.fromkeys(map(hex_named, ["D4", "E4"]), 300)
    position = after(scenario, "blue")
    assert not SupplyLines(position.board, position.control).reach_source(hex_named("C4"))


def test_its_hq_backs_away_from_the_enemy():
    scenario = board({"b-hq": unit("hq", "D2"), "r1": unit("division", "E2")})
    position = after(scenario, "blue", turns=3)
    assert position.board.distance(position.units["b-hq"].hex, hex_named("E2")) == 4


def test_its_hq_makes_its_way_back_into_supply():
    control = {"blue": ["A1:B7", "E2"], "red": ["C1:D7", "F1:I7"]}
    position = after(board({"b-hq": unit("hq", "E2")}, control=control), "blue", turns=3)
    assert SupplyLines(position.board, position.control).reach_source(position.units["b-hq"].hex)


def test_a_worn_unit_buys_the_replacements_that_its_formation_can_afford():
    units = {"b-hq": unit("hq", "A4"), "b1": unit("brigade", "B2", **WORN)}
    scenario = board(units, formations={"blue": {"logistics": 2550}})
    assert sheet(scenario, "blue").units["b1"] == Order(Action.REPLACE, buy=(("M1A1", 25),))


def test_it_asks_for_no_replacements_next_to_the_enemy():
    units = {"b-hq": unit("hq", "A4"), "b1": unit("brigade", "D4", **WORN)}
    scenario = board(
        units | {"r1": unit("division", "E4")}, formations={"blue": {"logistics": 9000}}
    )
    assert sheet(scenario, "blue").units["b1"] == Order(Action.DIG)


def test_it_buys_the_assets_that_two_turns_of_attacks_will_need():
    units = {f"r{n}": unit("division", "E4") for n in (1, 2)}
    units |= {"r-hq": unit("hq", "H4"), "b1": unit("brigade", "D4")}
    scenario = board(units, formations={"red": {"assets": 0, "logistics": 5000}})
    assert sheet(scenario, "red").buy_assets == {"red": 2 * 2 - 1}


def test_a_surprised_formation_gives_no_orders():
    assert sheet(board({"b1": unit("brigade", "B4")}, surprised="blue"), "blue") == NO_ORDERS


def test_enemy_orders_passed_to_it_by_mistake_change_nothing():
    scenario = board({"r1": unit("division", "E4"), "b1": unit("brigade", "D4", {"M1A1": 150})})
    assert sheet(scenario, "red", orders(b1="move W")) == sheet(scenario, "red")


def test_it_will_not_plan_for_both_sides_at_once():
    scenario = sketch()
    known = known_to(scenario.rules, Side.RED, Moved(scenario.opening), (), turn_is_over=True)
    with pytest.raises(ValueError, match="both sides"):
        joint_orders(scenario, known, ["red", "blue"], NO_ORDERS, "seed")


def test_it_leaves_a_unit_that_has_an_order_alone_and_counts_what_that_order_spends():
    worn = {id: unit("brigade", hex, **WORN) for id, hex in (("b1", "A4"), ("b2", "A4"))}
    scenario = board(worn | {"bhq": unit("hq", "A4")}, objectives=("A4",))
    (formation,) = {each.formation for each in scenario.opening.units.values()}
    price = scenario.rules.equipment["M1A1"].price
    stores = scenario.opening.formations[formation]._replace(logistics=60 * price, income=0)
    position = replace(scenario.opening, formations={formation: stores})
    refit = Order(Action.REPLACE, buy=(("M1A1", 60),))
    assert sheet(scenario, formation, position=position).units["b1"] == refit
    rest = sheet(scenario, formation, Orders({"b2": refit}), position).units
    assert "b2" not in rest
    assert rest["b1"].action is Action.DIG
