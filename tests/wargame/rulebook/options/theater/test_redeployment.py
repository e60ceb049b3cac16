"""On a board of 16 by 7. Blue has columns A to M, with a city in L4."""

import pytest

from tests.war import SCENARIO
from tests.wargame.area_maps import area_for, on_areas
from tests.wargame.boards import go, play, turn_file, unit
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.forces.orders import Action, Order, Orders
from wargame.rulebook.map.places import hex_named, place_named
from wargame.rulebook.options.theater.overrun import DriveOn
from wargame.rulebook.options.theater.redeployment.option import OperationalMove, ReserveMove
from wargame.rulebook.planning.legal_orders import options_for
from wargame.rulebook.rules.standard import STANDARD
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Result
from wargame.rulebook.state.dice import NO_DICE
from wargame.rulebook.turn import finish, move

GROUND = {
    "map": {"columns": 16, "sources": {"blue": ["A4"], "red": ["P4"]}},
    "control": {"blue": ["A1:M7"], "red": ["N1:P7"]},
    "geography": {"terrain": {"city": ["L4"], "mountains": ["C1:C7"]}},
    "turn": 3,
}


def operational(target):
    return {"do": "task", "task": {"operational_move": {"target": target}}}


def reserve(target):
    return {"do": "task", "task": {"reserve_move": {"target": target}}}


def played(orders, units=None, also=None, **keys):
    units = {"b1": unit("brigade", "A4")} | (units or {})
    rules = {"options": {"redeployment": {}} | (also or {})}
    return play(turn_file(units=units, orders=orders, rules=rules, **GROUND | keys))


def fate(turn, id="b1"):
    """Where it ended, and why it did not go."""
    own = (e for e in turn.events if e.unit == id and e.rule.startswith("RD"))
    causes = [(e.cause or e.what).removeprefix("redeployment.") for e in own]
    return str(turn.after.units[id].hex), *(cause for cause in causes if cause != "moved")


def test_an_operational_move_goes_ten_hexes_whatever_the_terrain_and_no_more():
    assert fate(played({"b1": operational("K4")})) == ("K4",)
    assert fate(played({"b1": operational("L4")})) == ("A4", "too_far")


def test_it_goes_only_through_friendly_ground():
    wall = {"blue": ["A1:C7", "E1:M7"], "red": ["D1:D7", "N1:P7"]}
    assert fate(played({"b1": operational("E4")}, control=wall)) == ("A4", "too_far")
    assert fate(played({"b1": reserve("L4")}, control=wall)) == ("A4", "no_city")


def test_a_side_makes_one_a_turn_and_the_first_in_the_roster_has_it():
    orders = {"b2": operational("F2"), "b1": operational("F4"), "r1": operational("N1")}
    turn = played(orders, {"b2": unit("brigade", "A2"), "r1": unit("brigade", "P7")})
    assert [fate(turn, id) for id in orders] == [("A2", "none_left"), ("F4",), ("N1",)]


def test_each_major_nation_has_its_own_quota():
    nations = [
        {"id": id, "name": id, "side": "blue", "government": f"b-{id}", "formations": [own]}
        for id, own in (("north", "blue"), ("south", "b-army"))
    ]
    turn = played(
        {"b1": operational("F4"), "b2": operational("F2")},
        {"b2": unit("brigade", "A2", formation="b-army")},
        {"nations": {"nations": nations}},
        formations={"b-army": {}, "b-north": {}, "b-south": {}},
    )
    assert (fate(turn), fate(turn, "b2")) == (("F4",), ("F2",))


def test_a_reserve_move_goes_any_distance_but_only_to_a_city():
    assert fate(played({"b1": reserve("L4")})) == ("L4",)
    assert fate(played({"b1": reserve("J4")})) == ("A4", "no_city")


def test_each_reserve_move_costs_a_transport_point_and_there_are_none_on_other_turns():
    units = {"b2": unit("brigade", "A2"), "b3": unit("brigade", "A3")}
    orders = dict.fromkeys(("b1", "b2", "b3"), reserve("L4"))
    turn = played(orders, units)
    assert [fate(turn, id)[1:] for id in orders] == [(), (), ("none_left",)]
    assert fate(played({"b1": reserve("L4")}, turn=4)) == ("A4", "out_of_season")


def test_it_is_put_down_beside_a_city_that_is_full_or_next_to_the_enemy():
    full = {f"b{n}": unit("brigade", "L4") for n in range(2, 2 + STANDARD.stacking_limit)}
    near = {"r1": unit("brigade", "M4")}
    control = {"blue": ["A1:L7"], "red": ["M1:P7"]}
    for turn in (
        played({"b1": reserve("L4")}, full),
        played({"b1": reserve("L4")}, near, control=control),
    ):
        end = turn.after.units["b1"].hex
        assert end in turn.after.board.neighbors(hex_named("L4"))
        assert end not in turn.after.surroundings[Side.RED]


@pytest.mark.parametrize(
    ("option", "state", "result"),
    [
        ("supply_value", {"values": {"b1": 4}}, ("L4",)),
        ("supply_value", {"values": {"b1": 3}}, ("A4", "supply")),
        ("condition", {"morale": {"b1": 25}}, ("L4",)),
        ("condition", {"morale": {"b1": 24}}, ("A4", "morale")),
    ],
)
def test_it_needs_supply_above_three_and_a_morale_of_25(option, state, result):
    assert fate(played({"b1": reserve("L4")}, also={option: {}}, states={option: state})) == result


def test_it_needs_an_action_point():
    for points, result in ((1, ("L4",)), (0, ("A4", "no_points"))):
        also = {"action_points": {"units": {"b1": points}}}
        assert fate(played({"b1": reserve("L4")}, also=also)) == result


def test_a_unit_that_is_attacked_stays_to_fight():
    units = {"b1": unit("division", "M4"), "r1": unit("recon", "N4")}
    turn = played({"b1": operational("F4"), "r1": go("W")}, units)
    assert fate(turn) == ("M4", "attacked")


def test_it_does_not_go_where_the_enemy_has_got_first():
    turn = played(
        {"b1": operational("M4"), "r1": go("W")},
        {"b1": unit("brigade", "F4"), "r1": unit("brigade", "N4")},
    )
    assert fate(turn) == ("F4", "cut")


def test_a_target_in_the_water_is_refused_and_the_sheet_offers_only_what_would_stand():
    water = GROUND["map"] | {"water": ["E1"]}
    control = {"blue": ["A2:M7"], "red": ["N1:P7"]}
    turn = played({"b1": operational("E1")}, map=water, control=control)
    assert fate(turn) == ("A4", "too_far")
    offered = options_for(turn.rules, turn.before, [turn.before.units["b1"]])["b1"]
    tasks = {(type(o.order.task), str(o.order.task.target)) for o in offered if o.order.task}
    assert {(OperationalMove, "J2"), (ReserveMove, "L4")} <= tasks
    assert not {place for kind, place in tasks if kind is OperationalMove} & {
        "B4",
        "E1",
        "L4",
        "H6",
    }


def test_the_long_moves_and_contested_ground_are_the_same_on_areas():
    options = {
        name: {} for name in ("action_points", "overrun", "redeployment", "contested_ground")
    }
    document, ends = SCENARIO | {"rules": {"options": options}}, []
    for given, name in ((document, str), (on_areas(document), area_for)):
        scenario = read_scenario(given)
        far, beyond = (place_named(name(hex)) for hex in ("I1", "C2"))
        tasks = {"g3": OperationalMove(far), "g2": DriveOn("a2", beyond)}
        orders = Orders({id: Order(Action.TASK, task=task) for id, task in tasks.items()})
        moved, _ = move(scenario.rules, scenario.opening, orders, NO_DICE)
        won = Result(Side.RED, {Side.BLUE: {"M1A1": 10}})
        after, _ = finish(scenario.rules, moved, {moved.battles[0].hex: won}, NO_DICE)
        assert (after.units["g3"].hex, after.units["g2"].hex) == (far, beyond)
        ends.append({str(place): side for place, side in after.control.items()})
    assert {area_for(hex): side for hex, side in ends[0].items()} == ends[1]
