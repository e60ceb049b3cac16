from collections import Counter
from dataclasses import replace

import pytest

from tests.wargame.boards import go, play, turn_file, unit
from wargame.rulebook.map.places import hex_named
from wargame.rulebook.scenario.victory import Victory
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.events import What
from wargame.rulebook.visibility.secrets import known_to

B2, C3, D4 = map(hex_named, ["B2", "C3", "D4"])
VICTORY = Victory(last_turn=10, objectives=(B2, C3, D4), red_needs=2)


def after(turn, red, blue=(), **keys):
    keys["units"] = {"r9": unit("recon", "I7"), "b9": unit("recon", "A7")} | keys.get("units", {})
    return play(turn_file(turn=turn, control={"red": red, "blue": list(blue)}, **keys)).after


def test_no_one_wins_before_the_last_turn_is_over():
    assert VICTORY.winner(after(9, red=["A1:I7"])) is None


@pytest.mark.parametrize(
    ("red", "winner"),
    [(["E1:I7"], Side.BLUE), (["D4"], Side.BLUE), (["C3", "D4"], Side.RED), (["A1:I7"], Side.RED)],
)
def test_red_wins_with_enough_objectives_and_otherwise_blue_even_holding_none(red, winner):
    assert VICTORY.winner(after(10, red)) is winner


def test_an_objective_taken_on_the_last_turn_counts():
    taken = after(10, ["C3"], ["D4"], units={"r1": unit("division", "E4")}, orders={"r1": go("W")})
    assert VICTORY.winner(taken) is Side.RED


def test_an_objective_that_no_one_controls_counts_for_neither_side():
    position = after(3, red=["D4"], blue=["B2"])
    assert [VICTORY.held_by(side, position) for side in (Side.RED, Side.BLUE)] == [[D4], [B2]]


def with_objective(units, orders, **keys):
    return play(turn_file(units=units, orders=orders, objectives=["D4"], **keys))


@pytest.mark.parametrize("options", [{}, {"action_points": {}}])
def test_an_hq_stops_short_of_an_objective_that_its_side_does_not_hold(options):
    turn = with_objective({"r0": unit("hq", "E4")}, {"r0": go("W")}, rules={"options": options})
    assert (turn.after.control[D4], str(turn.after.units["r0"].hex)) == (Side.BLUE, "E4")
    assert [(e.what, e.to) for e in turn.events if e.rule == "V2"] == [(What.STOPPED_SHORT, D4)]


def test_an_hq_enters_its_own_objective_and_took_any_under_an_earlier_version():
    assert with_objective({"b0": unit("hq", "C4")}, {"b0": go("E")}).after.units["b0"].hex == D4
    earlier = with_objective({"r0": unit("hq", "E4")}, {"r0": go("W")}, rules_version=2)
    assert earlier.after.control[D4] is Side.RED


def test_an_hq_is_not_driven_into_an_objective_nor_does_it_arrive_in_one():
    units = {"r0": unit("hq", "E4"), "b1": unit("brigade", "F4")}
    assert play(turn_file(units=units, orders={"b1": go("W")})).after.units["r0"].hex == D4
    assert with_objective(units, {"b1": go("W")}).after.control[D4] is Side.BLUE
    due = with_objective({"r0": unit("hq", "D4", arrives=3)}, {}, control={"red": ["E1:I7"]})
    assert (D4 in due.after.control, bool(due.after.units["r0"].hex)) == (False, True)


@pytest.mark.parametrize(
    ("blue", "winner"),
    [
        (unit("hq", "A7"), Side.RED),
        (unit("brigade", "A7"), None),
        (unit("brigade", "A7", arrives=10), None),
        (unit("brigade", "A7", arrives=11), Side.RED),
    ],
)
def test_a_side_with_no_combat_unit_left_and_none_to_come_has_lost_at_once(blue, winner):
    assert VICTORY.winner(after(2, ["I7"], ["A1:D7"], units={"b9": blue})) is winner


def test_a_campaign_that_ended_under_an_earlier_version_is_still_decided_by_its_objectives():
    end = after(10, ["I7"], ["A1:D7"], units={"b9": unit("hq", "A7")})
    assert (VICTORY.decision(end).winner, VICTORY.decision(end, 2).winner) == (Side.RED, Side.BLUE)


def test_an_enemy_that_fog_hides_is_not_taken_to_be_wiped_out():
    rules = {"options": {"fog": {}}}
    turn = play(
        turn_file(units={"r9": unit("brigade", "I7"), "b9": unit("brigade", "A1")}, rules=rules)
    )
    known = known_to(turn.rules, Side.RED, Moved(turn.after), (), turn_is_over=True).position
    assert ("b9" in known.units, VICTORY.winner(known)) == (False, None)


def test_each_turn_that_may_be_the_hidden_last_one_is_about_as_likely():
    victory = replace(VICTORY, earliest_end=8)
    positions = {turn: after(turn, ["I7"]) for turn in range(7, 11)}
    ends = Counter(
        next(turn for turn, each in positions.items() if victory.winner(each, Dice(str(seed))))
        for seed in range(900)
    )
    assert ends.keys() == {8, 9, 10}
    assert all(255 < count < 345 for count in ends.values())
    assert victory.winner(positions[9]) is None
