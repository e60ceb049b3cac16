"""Mud and snow by climate zone (WE)."""

from collections import Counter

import pytest

from tests.wargame.boards import go, play, turn_file, unit
from wargame.formats.faults import BadFile
from wargame.rulebook.options.movement.mud import Ground
from wargame.rulebook.options.theater.weather import Climate, Season, Weather
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.table import Table
from wargame.rulebook.turn import finish
from wargame.rulebook.visibility.secrets import known_to

ZONES = {"arctic": ["D4"], "mediterranean": ["A7"]}


def document(units=None, now=None, weather=None, options=None, **keys):
    rules = {"options": {"weather": {"zones": ZONES} | (weather or {})} | (options or {})}
    states = {"weather": {"now": now or {}}}
    return turn_file(units=units or {}, rules=rules, states=states, **{"seed": "a"} | keys)


def test_each_zone_has_its_own_chances_for_the_month():
    turn = play(document(weather={"first_month": 11}))
    afters = (finish(turn.rules, turn.moved, {}, Dice(str(n)))[0] for n in range(1000))
    seen = Counter(each for after in afters for each in after.state(Season).now.items())
    assert seen[Climate.ARCTIC, Ground.SNOW] == 1000
    assert seen[Climate.MEDITERRANEAN, Ground.SNOW] == 0
    assert seen[Climate.TEMPERATE, Ground.MUD] == pytest.approx(500, abs=50)
    assert seen[Climate.TEMPERATE, Ground.SNOW] == pytest.approx(200, abs=40)


def test_it_is_rolled_for_every_odd_turn_and_everyone_knows_it_beforehand():
    winter = {"weather": {"first_month": 1}, "options": {"fog": {}}}
    assert play(document(turn=1, **winter)).after.state(Season).now == {}
    turn = play(document(turn=2, **winter))
    known = known_to(turn.rules, Side.RED, Moved(turn.after), turn.finish_events, turn_is_over=True)
    assert known.position.state(Season).now[Climate.ARCTIC] is Ground.SNOW
    assert "weather.arctic_snow" in {event.cause for event in known.events}


def test_the_months_follow_the_turns():
    assert [Weather(days_per_turn=14).month_of(turn) + 1 for turn in (1, 3, 4, 17)] == [6, 6, 7, 1]


def test_mud_leaves_two_points_and_an_hq_one_only_in_its_zone():
    units = {"b1": unit("acr", "D4"), "b2": unit("hq", "D4"), "b3": unit("acr", "C4")}
    turn = play(document(units, {"arctic": "mud"}, options={"action_points": {}}))
    table, weather = Table(turn.rules, turn.before), turn.rules.option(Weather)
    assert [weather.action_points(7, table, each) for each in table.units.values()] == [2, 1, 7]


def test_mud_cuts_only_the_road_moves_that_start_in_it():
    units = {"b1": unit("acr", "D4"), "b2": unit("acr", "A4")}
    road = {"roads": {"A": ["A4", "B4", "C4", "D4"]}}
    orders = {"b1": go("W", "W"), "b2": go("E", "E")}
    turn = play(document(units, {"arctic": "mud"}, map=road, orders=orders))
    assert [str(each.hex) for each in turn.after.units.values()] == ["C4", "C4"]


def test_snow_weakens_an_attack_into_it():
    units = {"b1": unit("brigade", "D4"), "r1": unit("division", "E4")}
    (battle,) = play(document(units, {"arctic": "snow"}, orders={"r1": go("W")})).moved.battles
    assert [battle.forces[side].strength for side in (Side.RED, Side.BLUE)] == [14400, 10000]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"weather": {"mud": {"arctic": [1, 2]}}}, "12 chances"),
        ({"weather": {"mud": {"arctic": [50] * 12}}}, "more than 100"),
        ({"weather": {"zones": {"arctic": ["A1"], "temperate": ["A1"]}}}, "A1 is in both"),
        ({"options": {"mud": {}}}, "each a kind of weather"),
    ],
)
def test_numbers_that_cannot_hold_are_refused(keys, words):
    with pytest.raises(BadFile, match=words):
        play(document(**keys))
