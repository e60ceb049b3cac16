"""Delaying actions (DL)."""

from collections import Counter

import pytest

from tests.wargame.boards import go, play, shown, turn_file, unit
from wargame.formats.faults import BadFile
from wargame.rulebook.combat.reports import Basis, reconcile
from wargame.rulebook.map.places import hex_named
from wargame.rulebook.options.battles.delay import delaying_goal, prospects
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Result
from wargame.rulebook.state.events import What, Why

RED, BLUE = Side.RED, Side.BLUE
ON = {"options": {"delay": {}}}
LOSSES = {"red": {"T80": 3}, "blue": {"M1A1": 3}}


def assault(tanks=300, winner="delay", rules=ON, units=None, orders=None, **more):
    """Blue's 60 M1A1 are worth 100 T80."""
    both = {"b1": unit("brigade", "D4", {"M1A1": 60}), "r1": unit("division", "E4", {"T80": tanks})}
    results = [{"hex": "D4", "winner": winner, "losses": LOSSES}] if winner else []
    orders = {"r1": go("W")} | (orders or {})
    return turn_file(units=both | (units or {}), orders=orders, rules=rules, results=results) | more


def goal_in(document):
    turn = play(document)
    return delaying_goal(turn.rules, turn.moved.battles[0])


def ending(turn):
    decided = next(event for event in turn.events if event.what is What.BATTLE_DECIDED)
    return Result(decided.side, delayed=decided.cause == Why.DELAYED).verdict


@pytest.mark.parametrize(
    ("tanks", "minutes"), [(299, None), (300, 54), (600, 38), (999, 30), (1000, None)]
)
def test_a_defender_at_one_to_three_has_a_goal_that_gets_nearer_as_the_odds_worsen(tanks, minutes):
    goal = goal_in(assault(tanks, None))
    assert (goal and (goal.side, goal.until(90))) == (minutes and (BLUE, minutes))


def test_no_one_has_it_without_the_option_or_in_a_mutual_attack_or_as_a_weak_attacker():
    assert goal_in(assault(winner=None, rules={})) is None
    assert goal_in(assault(winner=None, orders={"b1": go("E")})) is None
    assert goal_in(assault(20, None)) is None


def test_the_defender_falls_back_with_half_its_losses_and_the_attacker_stays():
    beaten = play(assault(winner="red")).after.units
    with shown(play(assault())) as turn:
        red, blue = turn.after.units["r1"], turn.after.units["b1"]
        assert (str(blue.hex), str(red.hex), red.repulsed) == ("C4", "E4", False)
        assert turn.after.control[hex_named("D4")] is BLUE
        assert red.equipment == beaten["r1"].equipment
        assert (blue.equipment, beaten["b1"].equipment) == ({"M1A1": 50}, {"M1A1": 45})


def test_a_defender_with_nowhere_to_go_stays_at_no_further_cost():
    ring = {"water": ["C4", "D3", "E3", "D5", "E5"]}
    document = assault()
    with shown(play(document | {"map": document["map"] | ring})) as turn:
        assert str(turn.after.units["b1"].hex) == "D4"
        assert turn.after.units["b1"].equipment == {"M1A1": 50}
        assert not any(event.assets < 0 for event in turn.finish_events)


def test_a_defender_that_is_wiped_out_has_lost():
    results = [{"hex": "D4", "winner": "delay", "losses": {"blue": {"M1A1": 60}}}]
    with shown(play(assault(results=results))) as turn:
        assert (ending(turn), str(turn.after.units["r1"].hex)) == ("red", "D4")


@pytest.mark.parametrize("document", [assault(299), assault(rules={})])
def test_a_turn_file_may_give_a_delay_only_where_there_is_a_goal(document):
    with pytest.raises(BadFile, match=r"results\[0\].winner: .* cannot end in a delay"):
        play(document)


def test_the_auto_resolver_turns_only_defeats_into_delays_and_as_often_as_pages_say():
    endings = Counter(
        tuple(ending(play(assault(400, None, rules, seed=str(seed)))) for rules in ({}, ON))
        for seed in range(200)
    )
    assert {pair for pair in endings if pair[0] != pair[1]} == {("red", "delay")}
    turn = play(assault(400, None))
    red, blue = (prospects(turn.rules, turn.moved.position, turn.moved.battles[0], s) for s in Side)
    assert endings["red", "delay"] / 200 == pytest.approx(red.delay, abs=0.07)
    assert (sum(red), red.win, red.delay) == pytest.approx((1, blue.loss, blue.delay))


def test_a_defender_that_did_not_take_part_gains_no_time():
    absent = [{"hex": "D4", "side": "blue"}]
    turns = (play(assault(winner=None, no_shows=absent, seed=str(seed))) for seed in range(20))
    assert set(map(ending, turns)) == {"red"}


def test_reports_of_a_delay_agree_only_with_each_other():
    delay, costly = Result.of("delay", {}), Result.of("delay", {RED: {"T80": 4}})
    assert reconcile([delay, delay]).basis is Basis.AGREED
    assert reconcile([delay, Result(None)]).basis is Basis.DEADLOCK
    assert reconcile([delay, costly]).result == Result.of("delay", {RED: {"T80": 2}, BLUE: {}})
