"""What the computer does with sectors, guns, and units that do not move."""

import pytest

from tests.wargame.boards import unit
from tests.wargame.computer.test_commander import after, board, sheet, where
from tests.wargame.computer.test_ground import using
from wargame.rulebook.sides import Side

GUNS, FIXED = {"acr": {"assaults": False}}, {"acr": {"moves": False}}
SECTORS = {"condition": {}, "sectors": {}, "set_up": {"chosen_places": True}}
MOVEMENTS = pytest.mark.parametrize("options", [{}, {"action_points": {}}])


def with_kinds(units, kinds, options):
    return board(units, rules={"options": options, "kinds": kinds})


@MOVEMENTS
def test_guns_support_an_attack_from_the_rear(options):
    units = {
        "r1": unit("division", "E4", {"T80": 200}),
        "r2": unit("acr", "E4", {"T80": 150}),
        "b1": unit("brigade", "D4"),
    }
    orders = sheet(with_kinds(units, GUNS, SECTORS | options), "red")
    assert {id: each.action for id, each in orders.units.items()} == {"r1": "move", "r2": "support"}
    assert orders.dispositions == {"r2": {"place": "rear"}}


def test_guns_do_not_march_up_to_the_enemy_alone():
    units = {"r1": unit("acr", "F4"), "b1": unit("division", "D4")}
    position = after(with_kinds(units, GUNS, {}), "red")
    assert position.units["r1"].hex not in position.surroundings[Side.BLUE]


@MOVEMENTS
def test_a_unit_that_does_not_move_digs_in_and_is_given_no_order_that_fails(options):
    units = {"r1": unit("acr", "H4"), "r2": unit("division", "H4"), "b1": unit("brigade", "D4")}
    assert sheet(with_kinds(units, FIXED, options), "red").units["r1"].action == "dig"


def test_it_attacks_from_day_to_day_until_the_defender_breaks():
    units = {"r1": unit("division", "E4"), "b1": unit("brigade", "D4")}
    assert where(after(using(units, SECTORS), "red", turns=3), "r1") == "D4"
