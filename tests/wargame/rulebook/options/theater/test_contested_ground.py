"""On a board of 9 by 7, with sources in A4 and I4."""

from collections import Counter

from tests.wargame.boards import GROUND, go, play, turn_file, unit
from tests.wargame.rulebook.options.theater.realms import with_a_pact
from wargame.rulebook.map.places import hex_named
from wargame.rulebook.options.supply_value import Supplies
from wargame.rulebook.sides import Side


def played(units=None, also=None, **keys):
    options = {"contested_ground": {}} | (also or {})
    return play(turn_file(units=units or {}, rules={"options": options}, **keys))


def row(turn, number=4):
    """Blue is a dot, Red a plus and contested ground a question mark."""
    return "".join(GROUND[turn.after.control.get(hex_named(f"{c}{number}"))] for c in "ABCDEFGHI")


def test_ground_goes_to_the_nearer_base_and_a_tie_is_contested():
    assert row(played()) == "....?++++"
    assert row(played({"b1": unit("brigade", "C4")})) == ".....?+++"
    assert row(played({"b1": unit("hq", "D4")})) == "......+++"


def test_a_city_is_a_base_and_changes_hands_only_when_entered():
    turn = played({"b1": unit("brigade", "D4")}, geography={"terrain": {"city": ["E4"]}})
    assert row(turn) == "....+++++"


def test_nearness_is_counted_in_action_points():
    also = {"action_points": {}, "terrain_costs": {}}
    assert row(played(None, also, geography={"terrain": {"marsh": ["B1:C7"]}})) == "...?+++++"


def test_a_raider_keeps_no_trail_and_is_cut_off_by_ground_alone():
    units = {"b1": unit("acr", "D1"), "r1": unit("brigade", "F3")}
    also = {"action_points": {}, "supply_value": {}}
    turn = played(units, also, orders={"b1": go(*"EEEEE")})
    assert turn.moved.position.control[hex_named("F1")] is Side.BLUE
    assert turn.after.control[hex_named("F1")] is Side.RED
    assert turn.after.state(Supplies).values["b1"] == 0


def test_an_island_with_no_base_stays_as_it_was():
    water = {"water": ["B1", "A2", "B2"]}
    turn = played(map=water, control={"red": ["A1", "I4"], "blue": ["A4"]})
    assert turn.after.control[hex_named("A1")] is Side.RED


def test_the_events_count_the_places_that_changed():
    turn = played({"b1": unit("brigade", "C4")})
    before, after = turn.before.control, turn.after.control
    changed = Counter(after.get(hex) for hex in before if after.get(hex) is not before[hex])
    assert {e.side: e.number for e in turn.events if e.rule == "CG2"} == changed
    assert changed[None]


def test_no_unit_retreats_into_enemy_ground():
    keys = {
        "control": {"blue": ["A4", "E4"], "red": ["C1:D7", "F1:I7", "E1:E3", "E5:E7"]},
        "orders": {"r1": go("W")},
        "results": [{"hex": "E4", "winner": "red"}],
    }
    units = {"b1": unit("brigade", "E4"), "r1": unit("division", "F4")}
    assert str(played(units, **keys).after.units["b1"].hex) == "E4"
    lenient = played(units, {"contested_ground": {"bars_retreat": False}}, **keys)
    assert str(lenient.after.units["b1"].hex) == "D4"


def test_a_nation_with_a_pact_loses_no_home_ground_by_nearness():
    assert row(played({"b1": unit("hq", "D4")}, **with_a_pact(["F4"]))) == ".....++++"


def test_a_pact_with_one_nation_shields_no_ground_from_another():
    keys = with_a_pact(["F4"])
    nations = keys["also"]["nations"]["nations"]
    nations.append({"id": "ally", "name": "Ally", "side": "blue"})
    nations[-1]["formations"] = nations[0].pop("formations")
    assert row(played({"b1": unit("hq", "D4")}, **keys)) == "......+++"
