"""The special rules of Clash of Steel, each written as a scenario would write it."""

from collections import Counter
from dataclasses import replace

import pytest

from tests.war import SCENARIO
from tests.wargame.area_maps import area_for, on_areas
from tests.wargame.boards import go, play, turn_file, unit
from wargame.formats.faults import BadFile
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.combat.modifiers import modified_strength
from wargame.rulebook.forces.orders import Orders
from wargame.rulebook.map.places import hex_named
from wargame.rulebook.narration.sentences import tell
from wargame.rulebook.options.condition import Condition
from wargame.rulebook.options.supply_value import Supplies
from wargame.rulebook.options.theater.events.option import ScenarioEvents
from wargame.rulebook.options.theater.events.records import History
from wargame.rulebook.options.theater.redeployment.option import OperationalMove, Redeployment
from wargame.rulebook.planning.routes import Movement
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved, Thrust
from wargame.rulebook.state.dice import NO_DICE, Dice
from wargame.rulebook.state.table import Table
from wargame.rulebook.turn import finish, move
from wargame.rulebook.visibility.secrets import known_to

UNITS = {"b1": unit("brigade", "C4"), "r1": unit("brigade", "G4"), "r2": unit("hq", "H4")}
EAST = [f"{column}{row}" for column in "EFGHI" for row in range(1, 8)]
POINTS = {"action_points": {}}
NATIONS = {
    "nations": {
        "nations": [
            {
                "id": "east",
                "name": "East",
                "ground": EAST,
                "side": "red",
                "formations": ["red"],
            }
        ]
    }
}
TRIALS = 600


def played(events, effects, also=None, units=None, **keys):
    """Unless they say otherwise, events are called E."""
    given = {
        "events": [{"name": "E"} | each for each in events],
        "effects": [{"event": "E"} | each for each in effects],
    }
    rules = {"options": {"events": given} | (also or {})}
    return play(turn_file(units=UNITS | (units or {}), rules=rules, **keys))


def again(turn, seed):
    """The same turn with other dice."""
    moved, moves = move(turn.rules, turn.before, turn.orders, Dice(str(seed)))
    after, endings = finish(turn.rules, moved, {}, Dice(str(seed)))
    return replace(turn, moved=moved, move_events=moves, after=after, finish_events=endings)


def share(turn, test):
    return sum(bool(test(again(turn, seed))) for seed in range(TRIALS)) / TRIALS


def onward(turn, last):
    """The position at the start of each turn, with no more orders."""
    positions = {turn.before.turn: turn.before, turn.after.turn: turn.after}
    for n in range(turn.after.turn, last):
        moved, _ = move(turn.rules, positions[n], Orders(), turn.dice)
        positions[n + 1] = finish(turn.rules, moved, {}, turn.dice)[0]
    return positions


def points(turn, id, position=None):
    position = position or turn.after
    return turn.rules.option(Movement).allowance(Table(turn.rules, position), position.units[id])


def began(turn):
    return [each.name for each in turn.after.state(History).happened]


def test_chaos_leaves_half_the_army_groups_one_action_point():
    chaos = {"does": "most_points", "amount": 1, "side": "red", "kinds": ["hq"], "chance": 50}
    turn = played([{}], [chaos], POINTS)
    assert share(turn, lambda t: points(t, "r2") == 1) == pytest.approx(0.5, abs=0.06)
    assert {(points(t, "r1"), points(t, "r2")) for t in (again(turn, n) for n in range(20))} == {
        (4, 1),
        (4, 3),
    }


def test_stand_and_die_hinders_a_third_of_the_moves_west_by_one_to_all_points():
    order = {"does": "stand_fast", "amount": 270, "side": "blue", "chance": 33}
    keys = {"turn": 1, "control": {"blue": ["A1:F7"], "red": ["G1:I7"]}}
    units = {"b1": unit("brigade", "E4")}
    west = played([{}], [order], POINTS, units, orders={"b1": go(*"WWWW")}, **keys)
    ends = Counter(str(again(west, n).after.units["b1"].hex) for n in range(TRIALS))
    assert set(ends) == {"A4", "B4", "C4", "D4", "E4"}
    assert 1 - ends["A4"] / TRIALS == pytest.approx(0.33, abs=0.06)
    east = played([{}], [order | {"chance": 100}], POINTS, units, orders={"b1": go("E")}, **keys)
    assert str(east.after.units["b1"].hex) == "F4"


def test_the_sheet_warns_of_standing_fast_but_does_not_foresee_it():
    order = {"does": "stand_fast", "amount": 270}
    turn = played([{}], [order], orders={"b1": go("W")}, turn=1)
    assert str(turn.after.units["b1"].hex) == "C4"
    moved, _ = move(turn.rules, turn.before, turn.orders, NO_DICE)
    assert str(moved.position.units["b1"].hex) == "B4"
    cautions = turn.rules.option(ScenarioEvents).cautions(turn.before, turn.orders, moved)
    assert [(event.unit, event.number) for event in cautions] == [("b1", 100)]


def test_partisans_grow_with_empty_cities_and_with_time_and_lower_supply_in_the_country():
    rising = {"side": "blue", "cities_of": "east", "at_least": 1, "lasts": 1, "repeats": True}
    rising |= {"chance": 0, "chance_per_empty": 20, "chance_per_turn": 5}
    loss = {"does": "lose_supply", "amount": 4, "side": "blue", "country": "east"}
    turn = played(
        [rising],
        [loss],
        NATIONS | {"supply_value": {}},
        {"b2": unit("brigade", "E4")},
        control={"blue": ["A1:F7"], "red": ["G1:I7"]},
        geography={"terrain": {"city": ["B2", "E4", "E1", "F7", "I1"]}},
    )
    assert share(turn, began) == pytest.approx(2 * 0.2 + 2 * 0.05, abs=0.06)
    trials = (again(turn, n) for n in range(20))
    values = {bool(began(t)): t.after.state(Supplies).values for t in trials}
    assert [values[False][id] - values[True][id] for id in UNITS | {"b2": 0}] == [0, 0, 0, 4]


def test_a_liberated_city_brings_a_corps_two_turns_later():
    corps = {"b2": unit("brigade", "E4", arrives=99)}
    events = [{"side": "blue", "holds": ["E4"]}]
    effects = [{"does": "bring_on", "amount": 2, "units": ["b2"]}]
    units = corps | {"b1": unit("brigade", "D4")}
    taken = onward(played(events, effects, units=units, orders={"b1": go("E")}), 5)
    assert [bool(taken[n].units["b2"].hex) for n in (3, 4, 5)] == [False, False, True]
    assert not onward(played(events, effects, units=units), 5)[5].units["b2"].hex


@pytest.mark.parametrize(("chance", "come"), [(0, True), (100, False)])
def test_the_siberians_come_with_the_winter_unless_there_is_war_in_the_east(chance, come):
    units = {f"r{n}": unit("brigade", "I4", arrives=99) for n in (3, 4, 5)}
    events = [{"name": "War", "chance": chance}, {"name": "Winter"}]
    events += [{"after": "Winter", "until": "War"}]
    turn = played(events, [{"does": "bring_on", "units": list(units)}], units=units)
    assert [bool(turn.after.units[id].hex) for id in units] == [come] * 3


def test_a_winter_weakens_one_side_for_its_turns_alone():
    effects = [
        {"does": "attack", "amount": 50, "side": "blue"},
        {"does": "defense", "amount": 75, "side": "blue"},
    ]
    turn = played([{"from_turn": 4, "lasts": 2}], effects)
    thrust = Thrust(hex_named("C4"), (hex_named("D4"),))

    def strengths(position, id):
        table = Table(turn.rules, position)
        return [modified_strength(100, table, position.units[id], t) for t in (thrust, None)]

    positions = onward(turn, 6)
    assert [strengths(positions[n], "b1") for n in (3, 4, 5, 6)] == [
        [100, 100],
        [50, 75],
        [50, 75],
        [100, 100],
    ]
    assert strengths(positions[4], "r1") == [100, 100]


def test_limits_hold_from_turn_one_until_the_winter():
    events = [{"name": "Winter", "from_turn": 3}, {"until": "Winter"}]
    effects = [
        {"does": "no_operational_moves", "nation": "east"},
        {"does": "most_points", "amount": 2, "units": ["r2"], "country": "east"},
    ]
    turn = played(events, effects, POINTS | NATIONS | {"redeployment": {}}, turn=1)
    positions, option = onward(turn, 3), turn.rules.option(Redeployment)

    def may_go(position, id):
        tasks = option.tasks_for(Table(turn.rules, position), position.units[id])
        return OperationalMove in map(type, tasks)

    assert [points(turn, "r2", each) for each in positions.values()] == [2, 2, 3]
    assert [may_go(each, "r2") for each in positions.values()] == [False, False, True]


def test_a_lost_capital_wears_down_efficiency_turn_after_turn():
    events = [{"side": "blue", "holds": ["D4"], "lasts": 1, "repeats": True}]
    effects = [{"does": "lose_efficiency", "amount": 40, "side": "red"}]
    positions = onward(played(events, effects, {"condition": {}}), 5)
    assert [positions[n].state(Condition).efficiency for n in (3, 4, 5)] == [
        {"r1": 60},
        {"r1": 20},
        {"r1": 1},
    ]


def test_points_are_paid_once_and_never_owed():
    effects = [
        {"does": "gain_points", "amount": 30, "formation": "blue"},
        {"does": "lose_points", "amount": 30, "formation": "red"},
    ]
    turn = played([{}], effects, formations={"red": {"logistics": 10}})
    assert [(e.formation, e.points) for e in turn.events if e.points] == [
        ("blue", 30),
        ("red", -10),
    ]
    assert [f.logistics for f in onward(turn, 5)[5].formations.values()] == [30, 0]


def test_an_event_can_wait_for_a_nation_to_be_at_war_or_conquered():
    events = [{"name": "War", "at_war": "east"}, {"name": "Fall", "conquered": "east"}]
    assert began(played(events, [], NATIONS)) == ["War"]
    fallen = {"nations": {"conquered": ["east"]}}
    assert began(played(events, [], NATIONS, states=fallen)) == ["Fall"]


def test_under_fog_everyone_hears_of_an_event_but_not_which_enemies_are_under_it():
    effects = [{"event": "{x} & y", "does": "attack", "amount": 50}]
    turn = played([{"name": "{x} & y"}], effects, {"fog": {}})
    known = known_to(
        turn.rules, Side.BLUE, Moved(turn.after), turn.finish_events, turn_is_over=True
    )
    scenario = replace(read_scenario(SCENARIO), rules=turn.rules)
    assert [tell(scenario, e) for e in known.events if e.rule == "EV1"] == [
        "“{x} & y” begins on turn 3"
    ]
    assert known.position.state(History).under == {"b1": (0,)}


@pytest.mark.parametrize(
    ("event", "effect", "words"),
    [
        ({"after": "F"}, {}, "not the name of another event"),
        ({"from_turn": 5, "to_turn": 4}, {}, "could never begin"),
        ({"holds": ["A1"]}, {}, "both a side and places"),
        ({"side": "red", "holds": ["Z99"]}, {}, "Z99"),
        ({"side": "red", "holds": ["A1"], "at_least": 2}, {}, "more places held than it names"),
        ({"repeats": True}, {}, "must last a number of turns"),
        ({"at_war": "east"}, {}, "the option nations is off"),
        ({}, {"event": "F"}, "names no event"),
        ({}, {"amount": 0}, "an amount from 1 to 1,000"),
        ({}, {"units": ["x"]}, "no unit's id"),
        ({}, {"does": "gain_points"}, "needs the formation"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(event, effect, words):
    with pytest.raises(BadFile, match=words):
        played([event], [{"does": "attack", "amount": 50} | effect])


@pytest.mark.parametrize(("step", "ends_in"), [("W", "G4"), ("NW", "G4"), ("E", "H4")])
def test_events_are_the_same_on_areas(step, ends_in):
    """An order to stand fast goes by the compass, and a condition and an effect by their places."""
    for convert, name in ((dict, str), (on_areas, area_for)):
        events = [{"name": "Halt"}, {"name": "Unrest", "side": "red", "holds": [name("I4")]}]
        events.append({"name": "Never", "side": "blue", "holds": [name("I4")]})
        effects = [
            {"event": "Halt", "does": "stand_fast", "amount": 270, "side": "red"},
            {"event": "Unrest", "does": "attack", "amount": 50, "places": [name(ends_in)]},
        ]
        rules = {"options": {"events": {"events": events, "effects": effects}}}
        file = turn_file(units=UNITS, rules=rules, orders={"r1": go(step)}, seed="a", turn=1)
        turn = play(convert(file))
        history = turn.after.state(History)
        assert str(turn.after.units["r1"].hex) == name(ends_in)
        assert [each.name for each in history.happened] == ["Halt", "Unrest"]
        assert (history.under["r1"], history.under.get("b1")) == ((0, 1), None)
