"""Ships that sail several zones in a turn, the straits that they pass, and stacking at sea."""

import pytest

from tests.wargame.narrow_sea import news, task
from tests.wargame.open_sea import army, fleet, on_the_open_sea, open_sea, warnings
from wargame.formats.scenario.checking import check
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.options.theater.sea.numbers import AtSea
from wargame.rulebook.options.theater.sea.option import Sea
from wargame.rulebook.state.events import What

SKIRMISH = {"rounds": 1, "hit_percent": 1}
CANAL = {"name": "The Cut", "between": ["D1", "I7"], "held": ["C1", "C2"]}


def where(turn, id):
    return str(turn.moved.position.units[id].hex)


def test_a_stack_sails_as_far_as_its_slowest_ship():
    units = {"b1": fleet("D2", Destroyer=2), "b2": fleet("D4", Destroyer=1, Convoy=1)}
    units["b3"] = fleet("D6", Destroyer=1, Convoy=1)
    orders = {"b1": task("sail", "G2"), "b2": task("sail", "G4"), "b3": task("sail", "F6")}
    turn = on_the_open_sea(units, orders)
    assert [where(turn, id) for id in units] == ["G2", "D4", "F6"]
    assert news(turn) == ["out_of_reach", "sailed", "sailed"]


def test_an_enemy_fleet_on_the_only_course_stops_a_ship_and_the_sheet_says_so():
    units = {"b1": fleet("D4", Destroyer=1), "r1": fleet("F4", Cruiser=1)}
    turn = on_the_open_sea(units, orders := {"b1": task("sail", "G4")}, sea=SKIRMISH)
    assert [(e.cause, str(e.to)) for e in turn.events[:1]] == [("sea.halted", "F4")]
    assert "Unit b1 will be stopped in F4" in warnings(units, orders)[0]


@pytest.mark.parametrize(("options", "outcome"), [({}, "sailed"), ({"fog": {}}, "halted")])
def test_a_ship_goes_around_a_fleet_unless_fog_might_hide_it(options, outcome):
    units = {"b1": fleet("D4", Destroyer=1), "r1": fleet("E4", Cruiser=1)}
    turn = on_the_open_sea(units, {"b1": task("sail", "F4")}, options=options)
    assert news(turn, "b1")[0] == outcome


@pytest.mark.parametrize(("there", "ends"), [("H4", "F4"), ("G4", "E4")])
def test_fleets_that_sail_at_each_other_meet_on_the_way(there, ends):
    """From an odd distance they would cross, and so one stays."""
    units = {"b1": fleet("D4", Destroyer=1), "r1": fleet(there, Destroyer=1)}
    orders = {"b1": task("sail", "G4"), "r1": task("sail", "E4" if there == "H4" else "D4")}
    turn = on_the_open_sea(units, orders, sea=SKIRMISH)
    assert [str(e.to) for e in turn.events[:2]] == [ends, ends]


@pytest.mark.parametrize(
    ("ship", "enemy", "outcome"),
    [
        ("Submarine", "Cruiser", "sailed"),
        ("Submarine", "Destroyer", "halted"),
        ("Battleship", "Submarine", "sailed"),
        ("Battleship", "Convoy", "sailed"),
    ],
)
def test_only_a_hunter_stops_a_submarine_and_only_a_fleet_a_surface_ship(ship, enemy, outcome):
    units = {"b1": fleet("D4", **{ship: 1}), "r1": fleet("E4", **{enemy: 1})}
    assert news(on_the_open_sea(units, {"b1": task("sail", "F4")}), "b1")[0] == outcome


def test_a_canal_is_open_only_to_the_side_that_holds_all_of_its_places():
    units = {"b1": fleet("D1", Convoy=1), "r1": fleet("I7", Convoy=1)}
    orders = {"b1": task("sail", "H7"), "r1": task("sail", "D1")}
    turn = on_the_open_sea(units, orders, sea={"straits": [CANAL]})
    assert (where(turn, "b1"), news(turn, "r1")) == ("H7", ["strait_shut"])
    control = {"blue": ["C1"], "red": ["C2"]}
    turn = on_the_open_sea(units, orders, sea={"straits": [CANAL]}, control=control)
    assert news(turn) == ["strait_shut", "strait_shut"]


def test_a_strait_can_be_open_to_some_types_whoever_holds_it():
    units = {"r1": fleet("I7", Submarine=1), "r2": fleet("I7", Submarine=1, Convoy=1)}
    orders = dict.fromkeys(units, task("sail", "D1"))
    turn = on_the_open_sea(units, orders, sea={"straits": [CANAL | {"open_to": ["Submarine"]}]})
    assert [where(turn, id) for id in units] == ["D1", "I7"]


@pytest.mark.parametrize(
    ("sea", "fault"),
    [
        ({"straits": [CANAL | {"between": ["D1"]}]}, "between water in two different sea zones"),
        ({"straits": [CANAL | {"held": ["E4"]}]}, "held from E4, which is not land"),
        ({"cargo": {"Mule": 1}}, "the cargo Mule is not on the price list"),
    ],
)
def test_a_file_is_told_what_is_wrong_with_its_straits_and_cargo(sea, fault):
    units = {"b1": army("B4", Rifles=1), "r1": army("K4", Rifles=1)}
    assert any(fault in str(problem) for problem in check(open_sea(units, sea=sea)))


def test_ships_over_a_limit_stay_where_they_were_and_so_turn_back_those_behind():
    units = {f"b{n}": fleet(at, Destroyer=3) for n, at in enumerate(("F4", "E4", "D4"))}
    orders = {"b1": task("sail", "F4"), "b2": task("sail", "E4")}
    turn = on_the_open_sea(units, orders)
    assert [(e.what, e.rule) for e in turn.move_events] == [(What.TURNED_BACK, "CS4")] * 2
    assert "Unit b1 will be turned back from F4" in warnings(units, orders)[0]
    turn = on_the_open_sea(units, orders | {"b0": task("sail", "G4")})
    assert [where(turn, id) for id in units] == ["G4", "F4", "E4"]


def test_types_share_a_limit_and_each_side_has_its_own():
    units = {"b1": fleet("E4", Battleship=2), "b2": fleet("D4", Carrier=2)}
    units["r1"] = fleet("F4", Carrier=3)
    turn = on_the_open_sea(units, dict.fromkeys(("b2", "r1"), task("sail", "E4")))
    assert [e.unit for e in turn.events if e.what is What.TURNED_BACK] == ["b2"]


@pytest.mark.parametrize(
    ("repair_at", "left"), [("port", ["b1", "b2"]), ("coast", ["b2"]), ("anywhere", [])]
)
def test_ships_repair_where_the_scenario_says(repair_at, left):
    units = {"b1": fleet("D4", Battleship=1), "b2": fleet("I4", Battleship=1)}
    states = {"sea": {"damage": {"b1": 1, "b2": 1}}}
    turn = on_the_open_sea(units, sea={"repair_at": repair_at}, states=states)
    assert list(turn.after.state(AtSea).damage) == left


def test_with_no_ports_a_ship_can_be_built_off_any_coast():
    scenario = read_scenario(open_sea({"b1": army("B4", Rifles=1), "r1": army("K4", Rifles=1)}))
    board = scenario.opening.board
    berths = scenario.rules.option(Sea).berths(board)
    assert {str(place) for place in berths} == {f"{c}{r}" for c in "CJ" for r in range(1, 8)}
    assert all(water in board.graph.adjacent(place) for place, water in berths.items())
