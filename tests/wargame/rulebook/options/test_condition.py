"""Efficiency and morale. Red's r1 in E4 attacks Blue's b1 in D4."""

import pytest

from tests.wargame.boards import go, play, turn_file, unit
from wargame.rulebook.combat.tactical import tactical_forces
from wargame.rulebook.options.condition import morale_of, shake
from wargame.rulebook.sides import Side
from wargame.rulebook.state.table import Table

UNITS = {"b1": unit("brigade", "D4"), "r1": unit("brigade", "E4")}
ATTACK = {"r1": go("W")}


def turn(state, also=None, **keys):
    rules = {"options": {"condition": {}} | (also or {})}
    states = {"condition": state} | keys.pop("states", {})
    return play(turn_file(units=UNITS, rules=rules, states=states, **keys))


def morale(played, position, id):
    return morale_of(Table(played.rules, position, played.dice), position.units[id])


def test_efficiency_99_with_supply_8_gives_morale_93_as_in_the_manual():
    states = {"supply_value": {"values": {"b1": 8}}}
    played = turn({"efficiency": {"b1": 99}}, {"supply_value": {}}, states=states)
    assert morale(played, played.before, "b1") == 93


@pytest.mark.parametrize(("was", "left"), [(63, 7), (70, 7), (1, 1)])
def test_a_tenth_of_morale_is_rounded_up_as_in_the_tables(was, left):
    played = turn({"morale": {"b1": was}})
    table = Table(played.rules, played.before, played.dice)
    shake(table, "b1", 10, "CN3")
    assert morale_of(table, table.units["b1"]) == left


def test_morale_sets_the_odds_and_the_forces_that_people_field():
    played = turn({"morale": {"b1": 50}}, orders=ATTACK)
    (battle,) = played.moved.battles
    assert str(battle.forces[Side.RED].odds) == "2:1"
    forces = tactical_forces(played.rules, played.moved.position, battle)
    assert (forces[Side.RED].scale, forces[Side.RED].fielded) == (8, {"M1A1": 12})
    assert (forces[Side.BLUE].scale, forces[Side.BLUE].fielded) == (16, {"M1A1": 6})


def test_the_auto_resolver_feels_morale():
    def red_wins(state):
        games = (turn(state, orders=ATTACK, seed=str(seed)) for seed in range(10))
        return sum(str(played.after.units["r1"].hex) == "D4" for played in games)

    assert red_wins({"morale": {"b1": 10}}) == 10
    assert red_wins({"morale": {"r1": 10}}) == 0


@pytest.mark.parametrize(
    ("winner", "red", "blue"), [("red", 90, 60), ("draw", 80, 80), ("blue", 60, 90)]
)
def test_a_battle_costs_morale_by_how_it_ended(winner, red, blue):
    played = turn({}, orders=ATTACK, results=[{"hex": "D4", "winner": winner}])
    assert (morale(played, played.after, "r1"), morale(played, played.after, "b1")) == (red, blue)


@pytest.mark.parametrize(("was", "now"), [(20, 50), (79, 80), (95, 80)])
def test_rest_gives_back_half_of_what_is_lacking_and_never_passes_efficiency(was, now):
    played = turn({"morale": {"b1": was}, "efficiency": {"b1": 80}})
    assert morale(played, played.after, "b1") == now
