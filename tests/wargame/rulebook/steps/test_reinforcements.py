"""Reinforcements (L7). It is turn 2; Blue has columns A to D, and a source in A4."""

import pytest

from tests.wargame.another_era import ERA
from tests.wargame.boards import go, play, turn_file, unit
from wargame.computer.commander import joint_orders
from wargame.computer.simulation.games import turns
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.formats.turn.turn_file import adjudicate
from wargame.rulebook.sides import Side


def late(hex, turn=3, kind="division"):
    return unit(kind, hex, arrives=turn)


def arrivals(units, **keys):
    events = play(turn_file(units=units, **keys)).events
    return [(e.unit, e.what, str(e.to or ""), e.cause) for e in events if e.rule == "L7"]


def test_a_reinforcement_comes_at_the_end_of_the_turn_before_it_is_due_and_no_sooner():
    first = adjudicate(turn_file(units={"b1": late("B2", 4)}, orders={"b1": go("E")}))
    assert (first["refused"], first["after_movement"]) == ({"b1": "not_on_map"}, {"b1": None})
    assert first["next"]["units"][0]["arrives"] == 4
    second = adjudicate(first["next"])
    assert second["after_movement"] == {"b1": None}
    (arrived,) = second["next"]["units"]
    assert (arrived["hex"], arrived["equipment"], "arrives" in arrived) == (
        "B2",
        {"T80": 300},
        False,
    )
    assert adjudicate(second["next"] | {"orders": {"b1": go("E")}})["after_movement"]["b1"] == "C2"


def test_one_whose_turn_has_come_is_on_the_map_already():
    assert str(play(turn_file(units={"b1": late("B2", 2)})).before.units["b1"].hex) == "B2"


def test_it_takes_a_neutral_hex_but_not_before_it_arrives():
    played = play(turn_file(units={"b1": late("B2")}, control={}))
    assert (played.before.control, list(played.after.control.values())) == ({}, [Side.BLUE])


def test_in_roster_order_those_that_do_not_fit_go_next_door_clockwise():
    assert arrivals({id: late("B3") for id in ("b1", "b2", "b3")}) == [
        ("b1", "arrived", "B3", None),
        ("b2", "arrived", "B3", None),
        ("b3", "arrived", "B2", "entry_full"),
    ]


@pytest.mark.parametrize(("entry", "comes_to"), [("E3", "D4"), ("H2", "C1")])
def test_with_its_hex_in_enemy_hands_it_comes_to_friendly_ground_or_a_source(entry, comes_to):
    found = arrivals({"b1": late(entry)}, map={"sources": {"blue": ["A4", "C1", "H1"]}})
    assert found == [("b1", "arrived", comes_to, "entry_taken")]


def test_a_hex_lost_in_this_very_turn_counts_as_taken():
    units = {"b1": late("D4"), "r1": unit("division", "E4")}
    assert arrivals(units, orders={"r1": go("W")}) == [("b1", "arrived", "D5", "entry_taken")]


def test_with_nowhere_to_come_it_waits_and_is_due_a_turn_later():
    document = turn_file(units={"b1": late("H2")}, map={"sources": {}})
    assert [e.what for e in play(document).events if e.unit] == ["arrival_delayed"]
    waiting = adjudicate(document)["next"]
    assert waiting["units"][0]["arrives"] == 4
    freed = adjudicate(waiting | {"control": {}})["next"]["units"][0]
    assert (freed["hex"], "arrives" in freed) == ("H2", False)


def test_an_hq_that_arrives_brings_income_only_from_the_next_turn():
    formations = {"blue": {"income": 100}}
    first = adjudicate(turn_file(units={"b1": late("B4", kind="hq")}, formations=formations))[
        "next"
    ]
    second = adjudicate(first)["next"]
    assert [each["formations"][0]["logistics"] for each in (first, second)] == [0, 100]


def test_the_computer_plays_a_flat_map_and_leads_its_reinforcements_with_no_order_refused():
    scenario = read_scenario(ERA | {"victory": ERA["victory"] | {"last_turn": 6}})
    played = turns(scenario, dict.fromkeys(Side, joint_orders), "seed")
    events = [event for turn in played for event in turn.events]
    assert {e.unit for e in events if e.what == "arrived"} == {"levy", "hired"}
    assert {e.unit for e in events if e.what == "moved"} >= {"levy", "hired"}
    assert {e.what for e in events} >= {"battle_declared"}
    assert [e for e in events if e.what == "order_refused"] == []
