"""Every order leaves an event that says what came of it, even if nothing did."""

from collections import Counter
from dataclasses import replace

import pytest

from tests.war import SCENARIO
from tests.wargame.boards import go, play, shown, turn_file, unit
from tests.wargame.random_turns import played_turn, played_with_options
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.forces.orders import Action
from wargame.rulebook.forces.units import pooled
from wargame.rulebook.map.places import Hex
from wargame.rulebook.narration.sentences import tell
from wargame.rulebook.options.catalog import OPTIONS
from wargame.rulebook.sides import Side
from wargame.rulebook.state.events import SINCE_VERSION_2, Event, What, Why
from wargame.rulebook.visibility.secrets import known_to

MARCHES = {What.MOVED, What.ATTACKED, What.SUPPORTED, What.MET}
STOPS = {What.STOPPED_SHORT, What.TURNED_BACK, What.MARCH_CUT, What.MARCH_HALTED}
ANSWERS = {
    Action.MOVE: MARCHES | STOPS,
    Action.SUPPORT: MARCHES | STOPS,
    Action.DIG: {What.WORKS_DUG, What.NOT_DUG, "FT2"},
    Action.REPLACE: {
        What.REPLACED,
        What.REPLACEMENTS_CUT,
        What.REPLACEMENTS_REFUSED,
        What.NOT_REPLACED,
    },
    Action.TASK: {What.TASK_NOT_DONE, "EN3"},
}
"""The kinds of event, or the rules, that tell of an order itself. Its unit's losses do not."""
DIG, FULL = {"do": "dig"}, {"do": "replace", "buy": [["M1A1", 5]]}
HQ_CAUGHT = turn_file(
    units={"bhq": unit("hq", "D4"), "r1": unit("division", "E4")},
    orders={"bhq": go("W"), "r1": go("W")},
    geography={"terrain": {"mountains": ["C4"]}},
    rules={"options": {"action_points": {}, "terrain_costs": {}}},
)
"""The enemy reaches an HQ before its slow first step, which random turns seldom bring about."""


@pytest.fixture(scope="module")
def turns():
    return [*map(played_turn, range(150)), *map(played_with_options, range(400)), play(HQ_CAUGHT)]


def answers(turn, id):
    telling = ANSWERS[turn.orders.units[id].action] | {What.ORDER_REFUSED}
    return [e for e in turn.events if e.unit == id and not telling.isdisjoint((e.what, e.rule))]


def test_the_turns_try_every_option_and_every_way_of_having_no_effect(turns):
    assert {type(option) for turn in turns for option in turn.rules.options} == set(OPTIONS)
    assert {event.what for turn in turns for event in turn.events} >= SINCE_VERSION_2


def test_each_way_of_having_no_effect_is_told_in_a_whole_sentence(turns):
    war = read_scenario(SCENARIO)
    war = replace(war, formation_names={"guards": "It"})
    ways = {(e.what, e.cause): turn.rules for turn in turns for e in turn.events}
    too_rare = [(What.NOT_REPLACED, Why.NOTHING_ASKED), (What.TASK_NOT_DONE, Why.DRIVEN_BACK)]
    event = Event(What.NOT_DUG, "", formation="guards", hex=Hex(1, 1), tally={"M1A1": 2})
    told = {
        tell(replace(war, rules=rules), event._replace(what=what, cause=cause), just_named=True)
        for (what, cause), rules in (ways | dict.fromkeys(too_rare, war.rules)).items()
        if what in SINCE_VERSION_2 - {What.CUT_OFF}
    }
    assert told == {
        "It bought no assets, because it was taken by surprise",
        "It did not begin its task, because its hex was not attacked",
        "It got no replacements, because it asked for none",
        "It got no replacements, because it was no longer on the map",
        "It had its move ended in A1, because the enemy had entered its hex",
        "It was driven back before it began its task",
        "It was ordered to dig, but added nothing, because it was no longer on the map",
        "It was ordered to dig, but added nothing, because its works were already at the highest "
        "level",
        "It was ordered to dig, but added nothing, because another unit dug there, and a hex gains "
        "only one level a turn",
        "It was ordered to dig, but was driven from its hex",
        "It went without 2 M1A1, because that would have put it over its authorized strength",
    }


def test_every_order_of_a_unit_is_answered(turns):
    for turn in turns:
        with shown(turn):
            given = (
                id for id, order in turn.orders.units.items() if order.action is not Action.HOLD
            )
            assert [id for id in given if not answers(turn, id)] == []


def test_every_order_for_assets_is_answered(turns):
    kinds = (What.ASSETS_BOUGHT, What.ASSETS_CUT, What.ASSETS_REFUSED)
    for turn in turns:
        told = {event.formation for event in turn.events if event.what in kinds}
        assert told == {id for id, count in turn.orders.buy_assets.items() if count}, turn


def test_each_piece_on_a_list_that_is_served_is_delivered_or_said_not_to_be(turns):
    for turn in turns:
        for id, order in turn.moved.pending.units.items():
            events = answers(turn, id) if order.buy else []
            if events and all(event.rule == "L3" for event in events):
                told = pooled(event.equipment or event.tally for event in events)
                assert Counter(told) == Counter(pooled({i: n} for i, n in order.buy)), turn


def test_an_order_with_no_effect_is_told_to_its_side_and_under_fog_to_no_other(turns):
    for turn in turns[::3]:
        idle = [event for event in turn.events if event.what in SINCE_VERSION_2]
        fog = any(option.name == "fog" for option in turn.rules.options)
        events = turn.events if fog else turn.move_events
        for side in (*Side, None):
            seen = known_to(turn.rules, side, turn.moved, events, turn_is_over=False).events
            own = [event for event in idle if event.side is side and event in events]
            assert [event for event in seen if event.what in SINCE_VERSION_2] == own


@pytest.mark.parametrize(
    ("orders", "keys", "told"),
    [
        ({"b1": DIG, "b2": DIG}, {}, (What.NOT_DUG, Why.ANOTHER_DIGGER)),
        ({"b2": DIG}, {"works": {"D4": 2}}, (What.NOT_DUG, Why.WORKS_FINISHED)),
        (
            {"b2": DIG, "r1": go("W")},
            {"results": [{"hex": "D4", "winner": "red"}]},
            (What.NOT_DUG, Why.DRIVEN_BACK),
        ),
        (
            {"b2": DIG, "r1": go("W")},
            {"results": [{"hex": "D4", "winner": "red", "losses": {"blue": {"M1A1": 200}}}]},
            (What.NOT_DUG, Why.LEFT_THE_MAP),
        ),
        ({"b2": FULL, "r1": go("E")}, {}, (What.NOT_REPLACED, Why.NOT_LACKING)),
        ({"b2": FULL | {"buy": []}, "r1": go("E")}, {}, (What.NOT_REPLACED, Why.NOTHING_ASKED)),
    ],
)
def test_an_order_with_no_effect_gives_the_reason(orders, keys, told):
    units = {"bhq": unit("hq", "A4"), "r1": unit("division", "E4")}
    units |= {"b1": unit("brigade", "D4"), "b2": unit("brigade", "D4")}
    with shown(play(turn_file(units=units, orders=orders, **keys))) as turn:
        assert [(event.what, event.cause) for event in answers(turn, "b2")] == [told]


def test_a_digger_that_builds_a_fort_is_not_said_to_have_added_nothing():
    rules = {"options": {"terrain_defense": {}, "forts": {}}}
    units = {"b1": unit("brigade", "D4")}
    turn = play(turn_file(units=units, orders={"b1": DIG}, works={"D4": 2}, rules=rules))
    assert [event.cause for event in answers(turn, "b1")] == ["forts.built"]
