"""On a board of 9 by 7. Blue has columns A to D and a source in A4; Red's source is in I4."""

import pytest

from tests.war import SCENARIO
from tests.wargame.boards import go, play, turn_file, unit
from wargame.formats.faults import BadFile
from wargame.formats.scenario.checking import check
from wargame.rulebook.map.places import hex_named
from wargame.rulebook.options.supply_value import Supplies
from wargame.rulebook.planning.routes import Movement
from wargame.rulebook.sides import Side
from wargame.rulebook.state.events import What
from wargame.rulebook.state.supply import lines_in
from wargame.rulebook.state.supply_routes import supply_state
from wargame.rulebook.state.table import Table

ALL_BLUE = {"blue": ["A1:H7"], "red": ["I1:I7"]}
POCKET = {"blue": ["A1:B7", "D1:H7"], "red": ["C1:C7", "I1:I7"]}
ROAD = {"roads": {"Road": ["D4", "E4", "F4", "G4"]}}


def supplied(units, settings=None, also=None, **keys):
    options = {"supply_value": settings or {}} | (also or {})
    return play(turn_file(units=units, rules={"options": options}, **keys))


def value_in(played, hex):
    return lines_in(played.rules, played.before).value(hex_named(hex))


def stated(**values):
    return {"supply_value": {"values": values}}


def causes(played, what):
    return [event.cause for event in played.events if event.what is what]


@pytest.mark.parametrize(
    ("place", "isolated", "value"),
    [
        ("home city", False, 10),
        ("home city", True, 5),
        ("enemy city", False, 5),
        ("enemy city", True, 0),
        ("hq", False, 10),
        ("hq", True, 5),
    ],
)
def test_each_source_has_the_value_of_the_manuals_table(place, isolated, value):
    played = supplied(
        {"b1": unit("hq", "G4")} if place == "hq" else {},
        {"source": 0, "full": 10, "homes": {"G4": "blue" if place == "home city" else "red"}},
        control=POCKET if isolated else ALL_BLUE,
        geography={"terrain": {} if place == "hq" else {"city": ["G4"]}},
    )
    assert (value_in(played, "G4"), value_in(played, "F4")) == (value, max(value - 1, 0))


def test_supply_loses_the_cost_of_each_hex_and_is_at_most_nine():
    played = supplied({}, control=ALL_BLUE, geography={"terrain": {"marsh": ["E1:E7"]}})
    assert [value_in(played, f"{column}4") for column in "ABCDEFGH"] == [9, 9, 8, 7, 5, 4, 3, 2]


def test_a_city_is_at_home_with_the_side_whose_source_is_nearer():
    played = supplied({}, control=POCKET, geography={"terrain": {"city": ["D1", "H7"]}})
    assert (value_in(played, "D1"), value_in(played, "H7")) == (5, 0)


def test_a_unit_that_is_surrounded_this_turn_suffers_from_the_next():
    control = {"blue": ["A1:B7", "C4", "D4"], "red": ["C1:I3", "C5:I7", "E4:I4"]}
    units = {"b1": unit("brigade", "D4"), "r1": unit("brigade", "C3")}
    played = supplied(units, control=control, orders={"r1": go("SE")})
    assert played.moved.position.state(Supplies).values["b1"] == 7
    assert played.after.state(Supplies).values["b1"] == 0
    assert "supply_value.out" in causes(played, What.OPTIONAL)
    state = supply_state(played.after, played.rules)
    assert ("b1" in state.cut_off, "r1" in state.cut_off) == (True, False)


@pytest.mark.parametrize(("value", "points"), [(9, 7), (5, 7), (4, 6), (1, 6), (0, 3)])
def test_action_points_fall_by_one_below_five_and_are_halved_at_zero(value, points):
    played = supplied({"b1": unit("acr", "D4")}, states=stated(b1=value))
    table = Table(played.rules, played.before, played.dice)
    (supply,) = played.rules.options
    assert supply.action_points(7, table, table.units["b1"]) == points
    assert supply.action_points(1, table, table.units["b1"]) == 1


@pytest.mark.parametrize(("value", "end"), [(5, "F4"), (4, "E4"), (0, "E4")])
def test_under_the_standard_movement_a_unit_short_of_supply_makes_no_road_move(value, end):
    keys = {"map": ROAD, "control": ALL_BLUE, "orders": {"b1": go("E", "E")}}
    played = supplied({"b1": unit("brigade", "D4")}, states=stated(b1=value), **keys)
    assert str(played.after.units["b1"].hex) == end


@pytest.mark.parametrize(("value", "end"), [(1, "C4"), (0, "D4")])
def test_under_the_standard_movement_a_unit_that_is_cut_off_keeps_out_of_mountains(value, end):
    keys = {"geography": {"terrain": {"mountains": ["C4"]}}, "orders": {"b1": go("W")}}
    played = supplied({"b1": unit("brigade", "D4")}, states=stated(b1=value), **keys)
    assert str(played.after.units["b1"].hex) == end


@pytest.mark.parametrize("also", [{}, {"condition": {}}])
@pytest.mark.parametrize(("value", "strength"), [(9, 10_000), (8, 9400), (0, 4600)])
def test_lack_of_supply_counts_once_in_battle_with_or_without_morale(value, strength, also):
    units = {"b1": unit("brigade", "D4"), "r1": unit("brigade", "E4")}
    played = supplied(units, also=also, states=stated(b1=value), orders={"r1": go("W")})
    assert played.moved.battles[0].forces[Side.BLUE].strength == strength


@pytest.mark.parametrize(("source", "refusals"), [(8, []), (7, ["supply_value.hq"])])
def test_an_hq_beyond_the_reach_of_supply_brings_no_income_or_replacements(source, refusals):
    units = {"b1": unit("hq", "H4"), "b2": unit("brigade", "G4")}
    orders = {"b2": {"do": "replace", "buy": []}}
    played = supplied(units, {"source": source}, control=ALL_BLUE, orders=orders)
    assert causes(played, What.REPLACEMENTS_REFUSED) == refusals
    assert causes(played, What.NO_INCOME) == [*refusals, "no_hq"]


def test_numbers_that_would_leave_a_unit_no_strength_are_refused():
    with pytest.raises(BadFile, match="percent_lost is too high"):
        supplied({}, {"percent_lost": 12})


@pytest.mark.parametrize(("options", "warned"), [({}, True), ({"supply_value": {}}, False)])
def test_the_check_calls_an_hq_unsupplied_only_if_the_rules_in_use_would(options, warned):
    in_a_pocket = {
        "control": {"blue": ["A1:D7", "I1"], "red": ["E1:H7", "I2:I7"]},
        "geography": {"terrain": {"city": ["I1"]}},
        "units": [u | {"hex": "I1"} if u["id"] == "phq" else u for u in SCENARIO["units"]],
    }
    homes = {name: {"homes": {"I1": "blue"}} for name in options}
    problems = check(SCENARIO | in_a_pocket | {"rules": {"options": homes}})
    assert all(problem.warning for problem in problems)
    assert any("starts unsupplied" in str(problem) for problem in problems) is warned


@pytest.mark.parametrize(("control", "value"), [(ALL_BLUE, 10), (POCKET, 5)])
def test_an_army_group_gives_supply_as_an_hq_does_and_is_as_slow_in_mud(control, value):
    settings = {"source": 0, "full": 10, "army_groups": ["division"]}
    units = {"b1": unit("division", "G4"), "b2": unit("brigade", "G5")}
    played = supplied(
        units, settings, {"action_points": {}, "mud": {"first_turn": 2}}, control=control
    )
    assert (value_in(played, "G4"), value_in(played, "G5")) == (value, value - 1)
    table, movement = Table(played.rules, played.before), played.rules.option(Movement)
    assert [movement.allowance(table, each) for each in table.units.values()] == [1, 2]
